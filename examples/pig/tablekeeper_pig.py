"""Pig: roll as often as you dare. A 1 loses what you rolled this turn, and holding keeps it."""

from msgspec import Struct

from tablekeeper import api
from tablekeeper.api import Button, Change, Cue, Event, Key, Press, Seat, who


class State(Struct, frozen=True):
    scores: dict[Seat, int]
    turn: Seat
    pot: int = 0


class Roll(api.Command, frozen=True):
    face: int


class Hold(api.Command, frozen=True):
    pass


class Pig(api.Game[State]):
    key = "pig"
    title = "Pig"
    players = range(2, 9)
    state_type = State

    def __init__(self, settings: api.Section) -> None:
        self.target = settings.integer("target", 100, 1, 1000, label="Points to win")

    def start(self, seats: tuple[Seat, ...], starter: Seat, world: api.World) -> State:
        return State(dict.fromkeys(seats, 0), starter)

    def interpret(self, state: State, gesture: api.Gesture, world: api.World) -> api.Command | None:
        match gesture:
            case Press(seat) | Key(seat) if seat != state.turn:
                raise api.Refused(api.Code.NOT_YOUR_TURN)
            case Press() | Button("roll"):
                return Roll(world.chance(6) + 1)
            case Key(key="#") if state.pot:
                return Hold()
        return None

    def apply(self, state: State, command: api.Command) -> Change[State]:
        player, next_seat = who(state.turn), api.clockwise(tuple(state.scores), state.turn)
        if isinstance(command, Roll):
            face, after = command.face, State(state.scores, next_seat)
            if face != 1:
                after = State(state.scores, state.turn, state.pot + face)
            rolled = Event("rolled", f"{player} rolls {face}.", cue=Cue.ROLL)
            return Change(after, (rolled,), step=f"{player}'s roll", final=True, rolled=face)
        scores = {**state.scores, state.turn: state.scores[state.turn] + state.pot}
        cue = Cue.WIN if scores[state.turn] >= self.target else Cue.ACCEPTED
        held = Event("held", f"{player} keeps {state.pot}.", cue=cue, announce=True)
        return Change(State(scores, next_seat), (held,), step=f"{player}'s hold")

    def standing(self, state: State) -> api.Standing:
        if max(state.scores.values()) >= self.target:
            return api.Standing(api.OVER, 1, state.scores, winners=api.best(state.scores))
        return api.Standing("play", 1, state.scores, turn=state.turn)

    def headline(self, state: State, senses: api.Senses) -> str:
        if state.pot:
            return f"{who(state.turn)} has {state.pot} at stake. Roll again, or hold."
        return f"{who(state.turn)} rolls."
