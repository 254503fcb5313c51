"""What the screens and pages of The Mediums draw, and its part of the report."""

from msgspec import Struct

from tablekeeper.api.game import Fields
from tablekeeper.api.gestures import Senses
from tablekeeper.api.places import Seat
from tablekeeper.games.mediums import rounds, score_entry, scoring, sensed, turns
from tablekeeper.games.mediums.scoring import Score
from tablekeeper.games.mediums.settings import CARDS, CENTRE, Board, Settings
from tablekeeper.games.mediums.state import Card, Entry, State, Stray


class SpaceScene(Struct, frozen=True):
    number: int
    bonus: int
    """0, 1 for a single bonus, or 2 for a double one."""
    seat: Seat | None
    """Whose token the game has there."""
    covered: bool | None
    """What its sensor says. None if it has none, or that is down."""


class BoardScene(Struct, frozen=True):
    colour: str
    cards: int
    """How many of this colour the deck has."""
    played: int
    spaces: tuple[SpaceScene, ...]
    centre: tuple[Seat, ...]
    scores: tuple[Score, ...]
    """One for each seat, once the round has been scored."""
    counts: tuple[int, int]
    """The fewest and the most cards that could be entered for it."""


class PlayerScene(Struct, frozen=True):
    seat: Seat
    hand: int
    passes_to: Seat
    tokens: dict[str, int]
    points: int | None
    """For this round, once it has been scored."""
    asked: score_entry.Blank | None
    """What this seat's next number means, in the tally."""


class MoveScene(Struct, frozen=True):
    seat: Seat
    colour: str
    open: tuple[int, ...]
    """The spaces that it may go to."""
    reading: sensed.SensedMove


class Scene(Struct, frozen=True):
    first: Seat
    turn: Seat | None
    next_to_play: Seat | None
    move: MoveScene | None
    to_pass: int | None
    cards: tuple[Card, ...]
    """Played in this round, oldest first."""
    boards: tuple[BoardScene, ...]
    players: tuple[PlayerScene, ...]
    strays: tuple[Stray, ...]
    light: bool
    """Turns are not tracked."""
    passes: tuple[tuple[int, int], ...]
    """For each pass of a round: the cards that all hold, and how many they give."""
    entries: tuple[Entry, ...]
    last_points: dict[Seat, int]
    """What the round before came to, until this one has its first card or entry."""


def scene_of(settings: Settings, state: State, senses: Senses) -> Scene:
    turn = turns.whose(settings, state)
    moving = settings.boards[state.moving] if turn and state.moving else None
    return Scene(
        first=state.first,
        turn=turn,
        next_to_play=state.next_to_play if turn else None,
        move=_move(moving, state, senses) if moving else None,
        to_pass=rounds.to_pass(settings, state),
        cards=state.cards,
        boards=tuple(_board(board, state, senses) for board in settings.boards.values()),
        players=_players(settings, state),
        strays=sensed.all_strays(settings, state, senses),
        light=not settings.track_turns,
        passes=rounds.passes(settings, state),
        entries=state.entries,
        last_points=state.last_points if state.phase == "play" and not state.cards else {},
    )


def fields_of(settings: Settings, state: State) -> Fields:
    return Fields(
        game={
            "turn": turns.whose(settings, state),
            "played": state.played,
            "pass": rounds.to_pass(settings, state),
        },
        seats={seat: {"tokens": state.tokens_of(seat)} for seat in state.seats},
    )


def _move(board: Board, state: State, senses: Senses) -> MoveScene:
    reading = sensed.read(state, board.colour, sensed.look(board, state, senses))
    return MoveScene(state.turn, board.colour, turns.open_spaces(board, state), reading)


def _board(board: Board, state: State, senses: Senses) -> BoardScene:
    colour, occupants = board.colour, state.occupants(board.colour)

    def space(number: int) -> SpaceScene:
        things = senses.on(board.place(number))
        covered = None if things is None else bool(things)
        return SpaceScene(number, board.bonus(number), occupants.get(number), covered)

    counts = score_entry.possible_counts(state, colour)
    return BoardScene(
        colour=colour,
        cards=CARDS[colour],
        played=state.played[colour],
        spaces=tuple(map(space, board.spaces)),
        centre=tuple(seat for seat in state.seats if state.tokens[colour][seat] == CENTRE),
        scores=scoring.board_scores(board, state) if state.round_is_done else (),
        counts=(counts[0], counts[-1]),
    )


def _players(settings: Settings, state: State) -> tuple[PlayerScene, ...]:
    points = scoring.round_points(settings, state) if state.round_is_done else {}
    return tuple(
        PlayerScene(
            seat=seat,
            hand=state.hand(seat),
            passes_to=state.right_of(seat),
            tokens=state.tokens_of(seat),
            points=points.get(seat),
            asked=score_entry.asked_of(state, seat) if state.phase == "tally" else None,
        )
        for seat in state.seats
    )
