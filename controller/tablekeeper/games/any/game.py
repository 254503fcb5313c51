"""Any game, as the table sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from tablekeeper.api.game import (
    Change,
    Command,
    Correct,
    Correctable,
    End,
    Event,
    Fields,
    Game,
    Glass,
    Row,
    SeatClock,
    Standing,
    TimeUp,
)
from tablekeeper.api.gestures import Gesture, Senses, World
from tablekeeper.api.places import Seat
from tablekeeper.api.questions import Question
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.section import Section
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import Text, _, who
from tablekeeper.games.any import clocks, keys, prompts, rolling, scores, turns
from tablekeeper.games.any import state as commands
from tablekeeper.games.any.dice import parse
from tablekeeper.games.any.odds import Chart
from tablekeeper.games.any.scene import Scene, scene_of
from tablekeeper.games.any.settings import read_presets, read_settings
from tablekeeper.games.any.state import Refusal, State


class Companion(Game[State]):
    """A clock, dice and a score sheet for a game whose rules the table does not know."""

    key = "any"
    title = _("Any game")
    starter = _("The first player")
    state_type = State
    refusals = Refusal
    ends_itself = True

    def __init__(self, settings: Section) -> None:
        self.settings = read_settings(settings)
        self.presets = read_presets(settings)

    @cached_property
    def _chart(self) -> Chart:
        return Chart(rolling.own_dice(self.settings))

    def start(self, seats: tuple[Seat, ...], starter: Seat, world: World) -> State:
        return turns.start(self.settings, seats, starter)

    def interpret(self, state: State, gesture: Gesture, world: World) -> Command | None:
        return keys.interpret(self.settings, state, gesture, world)

    def apply(self, state: State, command: Command) -> Change[State]:
        change = (
            self._apply_to_turns(state, command)
            or self._apply_to_dice(state, command)
            or self._apply_to_scores(state, command)
        )
        if change is None:
            raise Refused(Code.WRONG_PHASE)
        return change

    def _apply_to_turns(self, state: State, command: Command) -> Change[State] | None:
        match command:
            case commands.EndTurn(seat):
                return turns.end_turn(self.settings, state, seat, command.elapsed)
            case commands.TakeTurn(seat):
                return turns.take_turn(self.settings, state, seat, command.elapsed)
            case commands.DropOut(seat):
                return turns.drop_out(self.settings, state, seat, command.elapsed)
            case commands.ComeBack(seat):
                return turns.come_back(state, seat)
            case commands.Reverse():
                return turns.reverse(state)
            case commands.DrawStarter(seat):
                return turns.draw_starter(self.settings, state, seat)
            case TimeUp() if state.turn:
                text = _("{player}'s time is up.", player=who(state.turn))
                return Change(state, (Event("time-up", text, state.turn, Cue.TIME_UP),))
        return None

    def _apply_to_dice(self, state: State, command: Command) -> Change[State] | None:
        match command:
            case commands.Roll(sides):
                return rolling.roll(self.settings, self._chart, state, sides)
            case commands.RollOther(seat, notation, sides):
                return rolling.roll_other(state, seat, notation, sides)
            case commands.Hold(place):
                return rolling.hold(self.settings, state, place)
            case commands.StopRolling(seat):
                return rolling.stop(state, seat)
        return None

    def _apply_to_scores(self, state: State, command: Command) -> Change[State] | None:
        match command:
            case commands.Score(seat, points):
                return scores.add(self.settings, state, seat, points, command.elapsed)
            case commands.AskScores():
                return scores.ask_everybody(self.settings, state, command.elapsed)
            case commands.SkipScore(seat):
                return scores.skip(self.settings, state, seat, command.elapsed)
            case commands.StopAsking():
                return scores.stop_asking(self.settings, state)
            case Correct(seat, _field, score):
                return scores.correct(self.settings, state, seat, score, command.elapsed)
            case End(elapsed):
                ended = Change(state, (Event("ended", _("The game is ended.")),), _("the ending"))
                return scores.finish(self.settings, ended, elapsed)
        return None

    def standing(self, state: State) -> Standing:
        winners = scores.winners(self.settings, state)
        lowest = self.settings.wins == "lowest"
        return Standing(
            state.phase, state.round, state.scores, winners, turn=state.turn, lowest_wins=lowest
        )

    def question(self, state: State, seat: Seat, senses: Senses) -> Question:
        return prompts.question(self.settings, state, seat)

    def headline(self, state: State, senses: Senses) -> Text:
        return prompts.headline(self.settings, state)

    def scene(self, state: State, senses: Senses) -> Scene:
        return scene_of(self.settings, self._chart if self.settings.dice else None, state)

    def fields(self, state: State, sheet: Sequence[Row]) -> Fields:
        throw, faces, total = state.shown_throw, None, None
        if throw:
            dice = parse(throw.notation) if throw.notation else rolling.own_dice(self.settings)
            faces, total = list(throw.faces), dice.total(throw.faces)
        held = [place + 1 for place in state.held]
        return Fields(
            game={"turn": state.turn, "dice": faces, "total": total, "held": held},
            seats={
                seat: {"turns": player.turns, "out": player.out, "longest_turn": player.longest}
                for seat, player in state.players.items()
            },
        )

    def correctables(self, state: State) -> tuple[Correctable, ...]:
        return (Correctable("score", -scores.LARGEST_SCORE, scores.LARGEST_SCORE),)

    def glass(self, state: State) -> Glass | None:
        return clocks.glass(self.settings, state)

    def clocks(self, state: State) -> Mapping[Seat, SeatClock]:
        return clocks.seat_clocks(state)

    def asking(self, state: State) -> Seat | None:
        return next(iter(scores.asked(self.settings, state)), state.turn)
