"""Whatever people do in set-up, the enrolment stays consistent and the game stays as it was."""

import contextlib
import random

import pytest

from tablekeeper.api.places import split
from tablekeeper.errors import BadInput
from tests.setup.setup_rig import SetupRig

GAMES = ("keys 1 ##; put envelope-3 pad-1; keys 2 3", "keys 1 3#; keys 1 1; token red 2 on")


def fumble(table, chance):
    seat, (board, number) = chance.randint(1, 8), split(chance.choice(table.config.registry.spaces))
    thing = chance.choice(["piece-1", "piece-2", "square-3", "red-1", "stranger"])
    device = chance.choice(["seat-4", "pad-2", "boards", "display"])
    acts = [
        *(f"press {button}" for button in ("menu", "roll", "roll", "glass", "glass", "glass", 1)),
        *[f"keys {seat} {chance.choice('0123456789*#')}"] * 4,
        f"put {thing} pad-{seat}",
        f"lift {thing}",
        f"token {board} {number} {chance.choice(['on', 'off'])}",
        f"{chance.choice(['plug', 'plug', 'unplug'])} {device}",
    ]
    if chance.random() < 0.9:
        table.play(f"{chance.choice(acts)}\n")
    else:
        with contextlib.suppress(BadInput):
            table.service_menu.wizard.type(chance.choice(["", "1", "b", "m", "y", "f", "{1}"]))


@pytest.mark.parametrize("seed", range(2))
def test_fumbling_harms_nothing(seed):
    chance, table = random.Random(seed), SetupRig()
    table.play(f"press 1; press 2; {GAMES[seed % 2]}").set_up()
    state = table.table._session.match.state
    for _ in range(400):
        fumble(table, chance)
        if table.title is None:
            table.set_up(chance.choice(["", "everything", "seats", "pieces", "boards"]))
        enrolment = table.enrolment
        for pairs in (enrolment.nodes, enrolment.stickers, enrolment.spaces):
            assert len(set(pairs.values())) == len(pairs)
    assert table.enrolment != table.fitted
    assert (table.table._session.match.state, table.report["paused"]) == (state, True)
    table.close()
