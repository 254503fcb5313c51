"""The table's score sheet, held to `sheet_model` after every act of random games."""

import random

import pytest

from tablekeeper.api.toml_text import toml_value
from tablekeeper.engine.commands.match import EndGame, RedoStep, ResumePlay, UndoSteps
from tests.any.sheet_model import Scorer
from tests.any.table import cells, each, playing, rule, tap

WEIGHTS = {
    "enter": 14,
    "edit": 4,
    "end_turn": 6,
    "undo": 4,
    "redo": 2,
    "power cut": 1,
    "drop_out": 0.5,
    "end": 0.3,
    "say_who_won": 0.3,
}
ROWS = [
    {"name": "Birds"},
    {"name": "Food", "tiebreak": "highest"},
    {"name": "Loans", "times": -1},
    {"name": "Bonus", "bonus": 2, "needs": 1},
    {"name": "Money", "per": 2},
    {"name": "Age", "tiebreak": "lowest"},
]
ACTS = 45


def act(rig, model, name, seat, row, points):
    match name:
        case "enter":
            # The wait keeps a negative score from being taken for the mending of the last one.
            rig.play(f"wait {20 * (points < 0)}; keys {seat} {'*' * (points < 0)}{abs(points)}#")
            model.enter(seat, points)
        case "edit":
            rig.play(f"cell {seat} {row} {points}")
            model.edit(seat, row, points)
        case "end_turn" if not model.paper.over:
            rig.play("press glass")
            model.end_turn()
        case "drop_out":
            tap(rig, seat, "drop-out")
            model.drop_out(seat)
        case "say_who_won":
            rule(rig, "winners", str(seat))
            model.say_who_won([seat])
        case "power cut":
            rig.play("power-cut")
        case "undo" | "redo" | "end":
            rig.table.submit({"undo": UndoSteps, "redo": RedoStep, "end": EndGame}[name]())
            getattr(model, name)()
    rig.table.submit(ResumePlay())
    rig.play("wait 0.3")


@pytest.mark.slow
@pytest.mark.parametrize("rows", [[], ROWS], ids=["rounds", "named"])
@pytest.mark.parametrize("order", ["clockwise", "together"])
@pytest.mark.parametrize("seed", range(3))
def test_the_sheet_agrees_with_the_model(order, rows, seed):
    chance = random.Random(f"{seed} {order} {len(rows)}")
    seats = sorted(chance.sample(range(1, 9), chance.choice([1, 2, 2, 3, 3, 8])))
    wins = chance.choice(["highest", "lowest"])
    settings = f"order = '{order}'; clock = 'off'; wins = '{wins}'; rows = {toml_value(rows)}"
    rig, model, done = playing(settings, seats), Scorer(seats, order, wins, rows), []
    for name in chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=ACTS):
        if name == "enter" and model.paper.over:  # the keys of a number mean other things then
            name = "undo"
        done.append((name, chance.choice(seats), chance.randint(1, 6), chance.randint(-1, 2)))
        act(rig, model, *done[-1])
        report = rig.report
        assert cells(rig) == model.sheet, done
        assert each(rig, "score") == [model.score(seat) for seat in seats], done
        assert (report["phase"] == "over", report["winners"]) == (model.paper.over, model.winners)
        assert rows or report["round"] == model.last_round, done
    rig.close()
