"""The Mediums, as the table sees it."""

from collections.abc import Sequence

from tablekeeper.api.game import Change, Command, Correctable, Fields, Game, Preset, Row, Standing
from tablekeeper.api.gestures import LARGEST_ENTRY, Gesture, Senses, World
from tablekeeper.api.places import Kind, Seat
from tablekeeper.api.questions import Question
from tablekeeper.api.section import Section
from tablekeeper.api.text import Text, _
from tablekeeper.games.mediums import prompts, rounds, rules, score_entry, sensed, turns
from tablekeeper.games.mediums.scene import Scene, fields_of, scene_of
from tablekeeper.games.mediums.settings import CARDS, COLOUR_NAMES, read_settings
from tablekeeper.games.mediums.state import Reason, State


def _cards(colour: str) -> Kind:
    name = COLOUR_NAMES[colour]
    one, many = _("{colour} card", colour=name), _("{colour} cards", colour=name)
    return Kind(colour, CARDS[colour], one, many, pack=_("cards"))


class Mediums(Game[State]):
    key = "mediums"
    title = _("The Mediums")
    players = range(2, 5)
    starter = _("The oldest player")
    state_type = State
    refusals = Reason
    ends_itself = True
    light_way = Preset(
        _("Light Mediums"),
        {"track_turns": False},
        _("Play as on paper. Tell the table the cards and tokens only at the end of a round."),
    )
    kinds = tuple(_cards(colour) for colour in CARDS)

    def __init__(self, settings: Section) -> None:
        self.settings = read_settings(settings)
        boards = self.settings.boards.values()
        self.spaces = tuple(board.place(space) for board in boards for space in board.spaces)

    def start(self, seats: tuple[Seat, ...], starter: Seat, world: World) -> State:
        return rounds.start(seats, starter, world.senses.arrivals)

    def interpret(self, state: State, gesture: Gesture, world: World) -> Command | None:
        return rules.interpret(self.settings, state, gesture, world.senses)

    def apply(self, state: State, command: Command) -> Change[State]:
        return rules.apply(self.settings, state, command)

    def standing(self, state: State) -> Standing:
        secret = rounds.totals_are_secret(self.settings, state)
        turn = turns.whose(self.settings, state)
        return Standing(state.phase, state.round, state.scores, rounds.winners(state), secret, turn)

    def asking(self, state: State) -> Seat | None:
        if state.phase == "tally":
            return score_entry.blanks(state)[0].seat or state.first
        return None if state.phase == "over" else turns.whose(self.settings, state) or state.first

    def misplaced(self, state: State, senses: Senses) -> Text:
        return sensed.misplaced(self.settings, state, senses)

    def question(self, state: State, seat: Seat, senses: Senses) -> Question:
        return prompts.question(self.settings, state, seat, senses)

    def headline(self, state: State, senses: Senses) -> Text:
        return prompts.headline(self.settings, state, senses)

    def scene(self, state: State, senses: Senses) -> Scene:
        return scene_of(self.settings, state, senses)

    def fields(self, state: State, sheet: Sequence[Row]) -> Fields:
        return fields_of(self.settings, state)

    def correctables(self, state: State) -> tuple[Correctable, ...]:
        return (Correctable("score", -LARGEST_ENTRY, LARGEST_ENTRY),)
