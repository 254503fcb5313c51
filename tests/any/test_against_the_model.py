"""The table's clocks, held to `clock_model` after every act of random games."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablekeeper.engine.commands.match import PausePlay, RedoStep, UndoSteps
from tests.any.clock_model import TENTHS, Timekeeper
from tests.any.table import each, playing, tap

WEIGHTS = {
    "wait": 10,
    "press": 6,
    "own press": 6,
    "glass": 3,
    "menu": 4,
    "undo": 3,
    "redo": 2,
    "power cut": 1,
    "score": 1,
    "reverse": 1,
    "drop out": 0.5,
}
RULES = st.fixed_dictionaries(
    {
        "seconds": st.integers(1, 12),
        "increment_seconds": st.integers(0, 3),
        "delay_seconds": st.integers(0, 3),
        "extra_seconds": st.dictionaries(st.integers(1, 5), st.integers(0, 5), max_size=2),
        "order": st.sampled_from(["clockwise", "free", "buzzer"]),
    }
)
SEATS = st.lists(st.integers(1, 8), min_size=1, unique=True)


def toml(value):
    if isinstance(value, dict):
        return f"{{{', '.join(f'{seat} = {seconds}' for seat, seconds in value.items())}}}"
    return repr(value)


def act(rig, model, name, seat, tenths):
    if name in ("undo", "redo"):
        rig.table.submit(PausePlay())
        model.paused = True
    match name:
        case "wait":
            rig.play(f"wait {tenths / TENTHS}")
            model.wait(tenths)
        case "press" | "own press":
            seat = seat if name == "press" else model.desk.turn or seat
            rig.play(f"press {seat}")
            model.press(seat)
        case "glass":
            rig.play("press glass")
            model.glass()
        case "menu":
            rig.play("press menu")
            model.paused = not model.paused
        case "undo" | "redo":
            rig.table.submit(UndoSteps() if name == "undo" else RedoStep())
            getattr(model, name)()
        case "power cut":
            before = sum(each(rig, "seconds_used"))
            after = sum(each(rig.play("power-cut"), "seconds_used"))
            model.power_cut(round((before - after) * TENTHS))
        case _:
            tap(rig, seat, *{"score": ("add", "5")}.get(name, (name.replace(" ", "-"),)))
            getattr(model, name.replace(" ", "_"))(*([seat] if name == "drop out" else []))
    rig.play("wait 0.3")  # a hand needs a moment between two presses
    model.wait(3)


@pytest.mark.slow
@pytest.mark.parametrize("clock", ["turn", "save", "game", "up"])
@settings(max_examples=6)
@given(rules=RULES, seats=SEATS, seed=st.integers(0, 2**32))
def test_the_clocks_agree_with_the_model(clock, rules, seats, seed):
    rules = {**rules, "clock": clock}
    rig = playing(";".join(f"{key} = {toml(value)}" for key, value in rules.items()), seats)
    model, chance, done = Timekeeper(rules, seats), random.Random(seed), []
    for name in chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=60):
        done.append((name, chance.choice(seats), chance.randint(1, 60)))
        act(rig, model, *done[-1])
        report = rig.report
        assert (report["turn"], report["paused"]) == (model.desk.turn, model.paused), done
        assert sum(signal.cue == "time-up" for signal in rig.signals) == model.alarms, done
        for seat, watch in model.desk.watches.items():
            expected = {
                "seconds_left": None if watch.left is None else watch.left / TENTHS,
                "seconds_used": watch.used / TENTHS,
                "turns": watch.turns,
                "flagged": watch.flag,
            }
            shown = report["seats"][str(seat)]
            assert {key: shown[key] for key in expected} == expected, done
    rig.close()
