"""The die game, as the table sees it."""

from collections.abc import Sequence

from tablekeeper.api.game import Change, Command, Correctable, Fields, Game, Row, Standing
from tablekeeper.api.gestures import LARGEST_ENTRY, Button, Gesture, Key, Press, Senses, World
from tablekeeper.api.places import Seat
from tablekeeper.api.questions import Question
from tablekeeper.games.die import prompts, rules
from tablekeeper.games.die.scene import Scene, fields_of, scene_of
from tablekeeper.games.die.settings import read_settings
from tablekeeper.games.die.state import FACES, SIT_OUT, Guess, Roll, State
from tablekeeper.settings.section import Section

_ANSWERS = {str(answer): answer for answer in (*FACES, SIT_OUT)}


class Die(Game[State]):
    key = "die"
    title = "The Die"
    players = range(1, 6)
    starter = "Any player"
    state_type = State

    def __init__(self, settings: Section) -> None:
        self.settings = read_settings(settings)

    def start(self, seats: tuple[Seat, ...], starter: Seat, world: World) -> State:
        return rules.start(seats)

    def interpret(self, state: State, gesture: Gesture, world: World) -> Command | None:
        match gesture:
            case Key(seat, key) if key in _ANSWERS:
                return Guess(seat, _ANSWERS[key])
            case Press() | Button("roll"):
                rules.check_can_roll(state)  # so that a refused press uses up no seeded roll
                return Roll(FACES[world.chance(len(FACES))])
        return None

    def apply(self, state: State, command: Command) -> Change[State]:
        return rules.apply(self.settings, state, command)

    def standing(self, state: State) -> Standing:
        return Standing(state.phase, state.round, state.scores, rules.winners(state))

    def question(self, state: State, seat: Seat, senses: Senses) -> Question:
        return prompts.question(state, seat)

    def headline(self, state: State, senses: Senses) -> str:
        return prompts.headline(state)

    def scene(self, state: State, senses: Senses) -> Scene:
        return scene_of(self.settings, state)

    def fields(self, state: State, sheet: Sequence[Row]) -> Fields:
        return fields_of(state, sheet)

    def correctables(self, state: State) -> tuple[Correctable, ...]:
        return (Correctable("score", 0, LARGEST_ENTRY),)
