"""The die game as the table sees it: its keys, its one house rule, and what it asks."""

from collections.abc import Sequence

from msgspec import Struct

from tablekeeper.api.game import Change, Command, Correctable, Fields, Game, Row, Standing
from tablekeeper.api.gestures import LARGEST_ENTRY, Button, Gesture, Key, Press, Senses, World
from tablekeeper.api.places import Seat
from tablekeeper.api.questions import BIG, Action, Question
from tablekeeper.api.section import Section
from tablekeeper.api.signals import Light
from tablekeeper.api.text import Text, _, sentences, who, whom
from tablekeeper.games.die import rules
from tablekeeper.games.die.rules import ALL_SAT_OUT
from tablekeeper.games.die.scene import Scene, fields_of, scene_of
from tablekeeper.games.die.state import FACES, SIT_OUT, Guess, Reason, Roll, State

MOST_ROUNDS = 1_000_000

_MOST_NAMED = 4
_KEYS = {str(answer): answer for answer in (*FACES, SIT_OUT)}
_ANSWERS = (
    *(
        Action(str(face), _("Guess {face}", face=face), f"face-{face}", steady=True)
        for face in FACES
    ),
    Action(str(SIT_OUT), _("Sit this roll out"), "sit-out", steady=True),
)


class Settings(Struct, frozen=True):
    rounds: int
    """How many rolls a game lasts. 0 is no limit."""


class Die(Game[State]):
    key = "die"
    title = _("The Die")
    state_type = State
    refusals = Reason
    ends_itself = True

    def __init__(self, settings: Section) -> None:
        label, hint = _("Rolls in a game"), _("With 0, the game goes on until you end it.")
        self.settings = Settings(
            settings.integer("rounds", 0, 0, MOST_ROUNDS, label=label, hint=hint)
        )

    def start(self, seats: tuple[Seat, ...], starter: Seat, world: World) -> State:
        return rules.start(seats, starter)

    def interpret(self, state: State, gesture: Gesture, world: World) -> Command | None:
        match gesture:
            case Key(seat, key) if key in _KEYS:
                return Guess(seat, _KEYS[key])
            case Press() | Button("roll") | Key(key="#", shared=True):
                rules.check_can_roll(state)  # so that a refused press uses up no seeded roll
                return Roll(FACES[world.chance(len(FACES))])
        return None

    def apply(self, state: State, command: Command) -> Change[State]:
        return rules.apply(self.settings.rounds, state, command)

    def standing(self, state: State) -> Standing:
        return Standing(state.phase, state.round, state.scores, rules.winners(state))

    def question(self, state: State, seat: Seat, senses: Senses) -> Question:
        return _question(state, seat)

    def headline(self, state: State, senses: Senses) -> Text:
        return _headline(state)

    def scene(self, state: State, senses: Senses) -> Scene:
        return scene_of(self.settings.rounds, state)

    def fields(self, state: State, sheet: Sequence[Row]) -> Fields:
        return fields_of(state, sheet)

    def asking(self, state: State) -> Seat | None:
        if state.phase == "over":
            return None
        return min(state.waited_for, default=state.starter or state.seats[0])

    def correctables(self, state: State) -> tuple[Correctable, ...]:
        return (Correctable("score", 0, LARGEST_ENTRY),)


def _waited_for(state: State) -> Text:
    """A few by name. More would bury the instruction."""
    first, *others = state.waited_for
    if len(others) < _MOST_NAMED:
        return whom(state.waited_for)
    return _("{player} and {count} others", player=who(first), count=len(others))


def _headline(state: State) -> Text:
    if state.can_roll:
        return _("Press a big button to roll.").on_pages(_("Anybody can roll now."))
    if not state.waited_for:
        return ALL_SAT_OUT
    if not state.answers:
        return _("Guess the roll: press 1 to 6, or 0 to sit out.").on_pages(_("Guess the roll."))
    players = _waited_for(state)
    task = _("{players}: guess 1 to 6, or 0 to sit out.", players=players)
    return task.on_pages(_("{players}: guess the roll.", players=players))


def _question(state: State, seat: Seat) -> Question:
    if seat in state.waited_for:
        hit = _("You guessed right!") if state.last and seat in state.last.right else ""
        prompt = sentences(hit, _("What will the die show?"))
        return Question(prompt, _ANSWERS, light=Light.WAITED_FOR)
    if state.waited_for:
        wait = _("Waiting for {players}.", players=_waited_for(state))
        return Question(sentences(_("Your answer is in."), wait), _ANSWERS, light=Light.READY)
    if not state.can_roll:
        return Question(ALL_SAT_OUT, _ANSWERS, light=Light.WAITED_FOR)
    roll = Action(BIG, _("Roll the die"), "roll")
    return Question(_("Roll the die, or change your answer."), (roll, *_ANSWERS), light=Light.READY)
