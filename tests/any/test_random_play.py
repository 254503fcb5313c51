"""Whatever is tapped, in every order of play: what is offered works, and nothing is lost."""

import random

import pytest

from tablekeeper.games.any import keys
from tests.any.table import cells, each, playing, rule, tap
from tests.display.reader import read

TEXTS = {keys.ADD: "-3", keys.CELL: "1 4", keys.HOLD: "2", keys.ROLL_OTHER: "3d[a,b]+d4"}
STEPS = 80


@pytest.mark.slow
@pytest.mark.parametrize("order", ["clockwise", "passing", "free", "buzzer", "together"])
def test_every_offer_is_accepted_and_the_sheet_adds_up(order):
    chance = random.Random(1)
    rig = playing(f"order = '{order}'; clock = 'save'; dice = '4d6kh3'; rolls = 3; target = 150")
    for _step in range(STEPS):
        if rig.view.phase == "over":
            break
        seat = chance.choice(rig.view.joined)
        action = chance.choice([it.id for it in seat.question.actions if not it.keypad_only])
        if chance.random() < 0.2:
            rig.play(f"keys table {chance.choice(['#', '9#', '12#'])}")
        elif chance.random() < 0.1:
            ruling = chance.choice(
                [it.id for it in rig.view.rulings if it.id not in (keys.WINNERS, keys.END)]
            )
            assert rule(rig, ruling, "2 1 4" if ruling == keys.CELL else "2") is None, ruling
        elif action != "roll" or len(rig.report["held"]) < 4:
            assert tap(rig, seat.number, action, TEXTS.get(action, "")) is None, action
        assert read(rig, later=1)
        assert rig.report["refused"] != "game-error"
        added = [sum(row[seat] or 0 for row in cells(rig)) for seat in range(3)]
        assert added == each(rig, "score")
    before = rig.play("wait 1").view.scene
    assert rig.play("power-cut").view.scene == before
