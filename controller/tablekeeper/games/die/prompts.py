"""What the die game asks of each seat, and of the table. No question depends on a guess's face."""

from tablekeeper.api.places import Seat
from tablekeeper.api.questions import BIG, Action, Question
from tablekeeper.api.signals import Light
from tablekeeper.api.text import whom
from tablekeeper.games.die.rules import ALL_SAT_OUT
from tablekeeper.games.die.state import FACES, SIT_OUT, State

_ANSWERS = (
    *(Action(str(face), f"Guess {face}", f"face-{face}") for face in FACES),
    Action(str(SIT_OUT), "Sit this roll out", "sit-out"),
)


def headline(state: State) -> str:
    if state.can_roll:
        return "Press a big button to roll."
    if not state.waited_for:
        return ALL_SAT_OUT
    if not state.answers:
        return "Guess the roll: press 1 to 6, or 0 to sit out."
    return f"{whom(state.waited_for)}: guess 1 to 6, or 0 to sit out."


def question(state: State, seat: Seat) -> Question:
    if seat in state.waited_for:
        return Question("What will the die show?", _ANSWERS, light=Light.WAITED_FOR)
    if state.waited_for:
        return Question("Your answer is in. You may still change it.", _ANSWERS, light=Light.READY)
    if not state.can_roll:
        return Question(ALL_SAT_OUT, _ANSWERS, light=Light.WAITED_FOR)
    roll = Action(BIG, "Roll the die", "roll")
    return Question("Roll the die, or change your answer.", (roll, *_ANSWERS), light=Light.READY)
