"""The cards of The Mediums, and its house rules: the boards, the passes and the secret totals."""

from msgspec import Struct

from tablekeeper.api.section import Section
from tablekeeper.api.text import Message, _

CARDS = {"red": 6, "blue": 8, "green": 10, "yellow": 12}
"""How many of each colour there are. The order is that of the keys 1 to 4."""
COLOURS = tuple(CARDS)
COLOUR_KEYS = {str(key): colour for key, colour in enumerate(COLOURS, start=1)}
# Translators: a colour fills {colour} in many sentences, so use it as a noun there.
COLOUR_NAMES = {"red": _("red"), "blue": _("blue"), "green": _("green"), "yellow": _("yellow")}
COLOUR_TITLES = {colour: name.capitalised() for colour, name in COLOUR_NAMES.items()}
DEALT = 24
CENTRE = 0
FEWEST_SPACES = 4
MOST_SPACES = 12

_BOARDS = _("Boards")


class Board(Struct, frozen=True):
    colour: str
    lowest: int
    highest: int
    single: tuple[int, ...]
    double: tuple[int, ...]

    @property
    def spaces(self) -> range:
        """The numbered ones: all but the centre."""
        return range(self.lowest, self.highest + 1)

    def bonus(self, space: int) -> int:
        """2 on a double bonus space, 1 on a single one, and else 0."""
        return 2 if space in self.double else int(space in self.single)

    def place(self, space: int) -> str:
        """The name of the space's sensor."""
        return f"{self.colour}-{space}"


STANDARD_BOARDS = (
    Board("red", 1, 6, single=(2, 6), double=(1,)),
    Board("blue", 2, 8, single=(3,), double=(2, 8)),
    Board("green", 3, 10, single=(4, 9), double=(3, 10)),
    Board("yellow", 5, 11, single=(6, 10), double=(5, 11)),
)
DEFAULT_PASSES = {2: (12, 8, 4), 3: (8, 4, 2), 4: (6, 4, 2)}


class Settings(Struct, frozen=True):
    show_totals: bool
    track_turns: bool
    """False is the light way: the table takes no card or move, and only scores."""
    passes: dict[int, tuple[int, ...]]
    """For each number of players, the sizes of hand at which they pass."""
    boards: dict[str, Board]
    """By colour, in the order of `COLOURS`."""


def read_settings(section: Section) -> Settings:
    show_totals = section.flag(
        "show_totals",
        False,
        label=_("Show the totals during the game"),
        hint=_("Otherwise they lie face down until the end."),
    )
    track_turns = section.flag(
        "track_turns",
        True,
        label=_("Follow every card and move"),
        hint=_("Without this, you play as on paper, and enter the boards once a round."),
    )
    passes, boards = section.section("passes"), section.section("boards")
    return Settings(
        show_totals,
        track_turns,
        {players: _passes(passes, players) for players in DEFAULT_PASSES},
        {board.colour: _board(boards.section(board.colour), board) for board in STANDARD_BOARDS},
    )


def _passes(section: Section, players: int) -> tuple[int, ...]:
    key, dealt = str(players), DEALT // players
    hands = section.integers(
        key,
        DEFAULT_PASSES[players],
        -999,
        999,
        label=_("Passes with {count} players", count=players),
        hint=_("The sizes of hand at which half is passed."),
    )
    for hand in hands:
        if not 2 <= hand <= dealt or hand % 2:
            reason = _(
                "lists {hand}, but {players} players start with {dealt} cards each, and pass half "
                "a hand. List even numbers from 2 to {dealt}.",
                hand=hand,
                players=players,
                dealt=dealt,
            )
            section.refuse(key, reason)
    return hands


def _board(section: Section, default: Board) -> Board:
    colour = COLOUR_TITLES[default.colour]
    lowest, highest = _ends(section, default)

    def bonuses(key: str, spaces: tuple[int, ...], label: Message) -> tuple[int, ...]:
        spaces = section.integers(key, spaces, -999, 999, label=label, under=_BOARDS)
        for space in spaces:
            if not lowest <= space <= highest:
                reason = _(
                    "has a bonus on {space}, which is off the board. "
                    "List spaces from {low} to {high}, or none.",
                    space=space,
                    low=lowest,
                    high=highest,
                )
                section.refuse(key, reason)
        return spaces

    single = bonuses("single", default.single, _("{colour}: single bonuses", colour=colour))
    double = bonuses("double", default.double, _("{colour}: double bonuses", colour=colour))
    for space in set(single) & set(double):
        reason = _("lists {space}, which has a single bonus too. Keep one of them.", space=space)
        section.refuse("double", reason)
    return Board(default.colour, lowest, highest, single, double)


def _ends(section: Section, default: Board) -> tuple[int, int]:
    label = _("{colour}: lowest and highest space", colour=COLOUR_TITLES[default.colour])
    usual = (default.lowest, default.highest)
    ends = section.integers("spaces", usual, 1, DEALT, label=label, under=_BOARDS)
    if len(ends) != 2 or ends[0] > ends[1]:
        reason = _(
            "must be the lowest space, then the highest, such as {low}, {high}.",
            low=default.lowest,
            high=default.highest,
        )
        section.refuse("spaces", reason)
    lowest, highest = ends
    count = highest - lowest + 1
    if count < FEWEST_SPACES:
        reason = _(
            "gives too few spaces: {count}. "
            "A board needs at least {fewest} spaces, so that every token can move.",
            count=count,
            fewest=FEWEST_SPACES,
        )
        section.refuse("spaces", reason)
    if count > MOST_SPACES:
        reason = _(
            "gives too many spaces: {count}. Use {most} at most.", count=count, most=MOST_SPACES
        )
        section.refuse("spaces", reason)
    return lowest, highest
