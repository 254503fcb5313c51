"""Any game, as the table sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import Any

from msgspec.structs import replace

from tablekeeper.api.game import (
    Admit,
    Change,
    Command,
    Correct,
    Correctable,
    Decide,
    End,
    Fields,
    Game,
    Glass,
    Row,
    SeatClock,
    SheetLine,
    Standing,
    TimeUp,
)
from tablekeeper.api.gestures import Gesture, Senses, World
from tablekeeper.api.places import Seat
from tablekeeper.api.questions import Action, Question
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.section import Section
from tablekeeper.api.steps import ended
from tablekeeper.api.text import Text, _
from tablekeeper.games.any import (
    clocks,
    ending,
    keys,
    order,
    prompts,
    quiz,
    rolling,
    scores,
    sheet,
    timeouts,
    turns,
    upgrade,
)
from tablekeeper.games.any import state as commands
from tablekeeper.games.any.notation import parse
from tablekeeper.games.any.odds import Chart
from tablekeeper.games.any.presets import describe, read_presets
from tablekeeper.games.any.rows import LARGEST_POINTS
from tablekeeper.games.any.scene import Scene, scene_of
from tablekeeper.games.any.settings import read_settings
from tablekeeper.games.any.state import Refusal, State

REPORTED_ROWS = 100


class Companion(Game[State]):
    """A clock, dice and a score sheet for a game whose rules the table does not know."""

    key = "any"
    title = _("Any game")
    starter = _("The first player")
    state_type = State
    refusals = Refusal
    state_version = 2
    templates = ("Points", "Lowest points", "Who won", "Co-op")
    ends_itself = asks_who_won = admits_latecomers = keeps_a_sheet = True

    def __init__(self, settings: Section) -> None:
        self.settings = read_settings(settings)
        self.about = describe(settings.applied())
        self.presets = read_presets(settings)

    @cached_property
    def _chart(self) -> Chart | None:
        """Only where the odds help: the dice fall once, and are not for a row of the sheet."""
        settings, dice = self.settings, self.settings.dice
        if dice is None or dice.explodes or settings.rolls > 1 or settings.scores_dice:
            return None
        return chart if (chart := Chart(dice)).expected else None

    def start(self, seats: tuple[Seat, ...], starter: Seat, world: World) -> State:
        return turns.start(self.settings, seats, starter)

    def interpret(self, state: State, gesture: Gesture, world: World) -> Command | None:
        return keys.interpret(self.settings, state, gesture, world)

    def apply(self, state: State, command: Command) -> Change[State]:
        if isinstance(command, TimeUp) and state.turn:
            return timeouts.time_up(self.settings, state, state.turn)
        state = replace(state, timeouts=0, closed_by=None)
        change = (
            self._apply_to_turns(state, command)
            or self._apply_to_order(state, command)
            or self._apply_to_dice(state, command)
            or self._apply_to_scores(state, command)
        )
        if change is None:
            raise Refused(Code.WRONG_PHASE)
        return change

    def _apply_to_turns(self, state: State, command: Command) -> Change[State] | None:
        settings = self.settings
        match command:
            case commands.EndTurn(seat):
                return turns.end_turn(settings, state, seat, command.elapsed)
            case commands.TakeTurn(seat) if settings.order == "buzzer":
                return quiz.buzz(settings, state, seat)
            case commands.TakeTurn(seat):
                return turns.take_turn(settings, state, seat, command.elapsed)
            case commands.Pass(seat):
                return turns.pass_turn(settings, state, seat, command.elapsed)
            case commands.NextQuestion():
                return quiz.next_question(settings, state, command.elapsed)
            case commands.JudgeAnswer(right) if state.turn:
                judged = quiz.right if right else quiz.wrong
                return judged(settings, state, state.turn, command.elapsed)
            case End(elapsed):
                return ending.finish(settings, ended(state), elapsed)
            case Decide(winners, elapsed):
                return ending.decide(settings, state, winners, elapsed)
        return None

    def _apply_to_order(self, state: State, command: Command) -> Change[State] | None:
        settings = self.settings
        match command:
            case commands.LineUp(seat):
                return order.line_up(settings, state, seat)
            case commands.StartRound():
                return order.set_order(settings, state, state.lined_up, 0.0)
            case commands.SetOrder(seats):
                return order.set_order(settings, state, seats, command.elapsed)
            case commands.RollOrder(rolls):
                return order.roll_order(settings, state, rolls, command.elapsed)
            case commands.DrawStarter(seat):
                return order.draw_starter(settings, state, seat)
            case commands.Reverse():
                return order.reverse(state)
            case commands.DropOut(seat):
                return order.drop_out(settings, state, seat, command.elapsed)
            case commands.ComeBack(seat):
                return order.come_back(settings, state, seat)
            case Admit(seat, score):
                return order.admit(settings, state, seat, score)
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
        settings = self.settings
        match command:
            case commands.Score():
                return scores.add(settings, state, command)
            case commands.TakeRow():
                return scores.take_row(settings, state, command)
            case commands.SetCell():
                return scores.set_cell(settings, state, command)
            case commands.AskScores():
                return scores.ask_everybody(settings, state, command.elapsed)
            case commands.SkipScore(seat):
                return scores.skip(settings, state, seat, command.elapsed)
            case commands.StopAsking():
                return scores.stop_asking(settings, state)
            case Correct(seat, "score", score, elapsed):
                return scores.correct(settings, state, seat, score, elapsed)
            case Correct(seat, "cell", value, elapsed, row):
                edit = commands.SetCell(seat, row, value, elapsed=elapsed)
                return scores.set_cell(settings, state, edit)
        return None

    def standing(self, state: State) -> Standing:
        return Standing(
            state.phase,
            state.round,
            sheet.scores(self.settings, state),
            ending.winners(self.settings, state),
            turn=state.turn,
            lowest_wins=self.settings.wins == "lowest",
            won_by=self.settings.wins,
            scored=sheet.has_scores(state),
            decided=state.chosen is not None,
        )

    def question(self, state: State, seat: Seat, senses: Senses) -> Question:
        return prompts.question(self.settings, state, seat)

    def rulings(self, state: State) -> tuple[Action, ...]:
        return tuple(prompts.rulings(self.settings, state))

    def headline(self, state: State, senses: Senses) -> Text:
        return prompts.headline(self.settings, state)

    def scene(self, state: State, senses: Senses) -> Scene:
        return scene_of(self.settings, self._chart, state)

    def score_sheet(self, state: State) -> tuple[SheetLine, ...]:
        return sheet.lines(self.settings, state)

    def fields(self, state: State, sheet: Sequence[Row]) -> Fields:
        throw, faces, total = state.shown_throw, None, None
        if throw:
            dice = parse(throw.notation) if throw.notation else rolling.own_dice(self.settings)
            faces, total = list(throw.faces), dice.total(throw.faces)
        held, rows = [place + 1 for place in state.held], self._reported_rows(state)
        return Fields(
            game={"turn": state.turn, "dice": faces, "total": total, "held": held, "sheet": rows},
            seats={
                seat: {"turns": player.turns, "out": player.out, "longest_turn": player.longest}
                for seat, player in state.players.items()
            },
        )

    def _reported_rows(self, state: State) -> list[dict[str, Any]]:
        columns = (sheet.column(self.settings, state, seat) for seat in state.players)
        seats, names = list(map(str, state.players)), [row.name for row in self.settings.rows]
        rows = zip(*(column[-REPORTED_ROWS:] for column in columns), strict=True)
        return [
            {"name": name, "cells": dict(zip(seats, cells, strict=True))}
            for name, cells in zip_longest(names, rows)
        ]

    def correctables(self, state: State) -> tuple[Correctable, ...]:
        rows = state.first_row, len(self.settings.rows) or state.round
        names = tuple(row.label for row in self.settings.rows)
        return (
            Correctable("score", -LARGEST_POINTS, LARGEST_POINTS),
            Correctable("cell", -LARGEST_POINTS, LARGEST_POINTS, _("One cell"), rows, names),
        )

    def glass(self, state: State) -> Glass | None:
        return clocks.glass(self.settings, state)

    def clocks(self, state: State) -> Mapping[Seat, SeatClock]:
        return clocks.seat_clocks(state)

    def asking(self, state: State) -> Seat | None:
        return next(iter(scores.asked(self.settings, state)), state.turn)

    def upgrade_with_sheet(self, state: Any, version: int, sheet: Sequence[Row]) -> State:
        return upgrade.from_version_1(state, sheet)
