import random

import pytest

from tablekeeper.devices.readings import Magnets
from tests.firmware.modelled_node import BOARDS, ModelledNode

DOWN, UP = ("chain", "is broken"), ("chain", None)
CHANCE = random.Random()


@pytest.fixture
def node():
    return ModelledNode(BOARDS).start()


def test_inputs_are_numbered_from_the_nearest_chips_d7(node):
    pins = [(chip, d) for chip in range(4) for d in range(7, -1, -1)][:28]
    for pin in pins:
        node.chain.magnets = {pin}
        node.run(50)
    assert node.magnets == [{number} for number in range(28)]


def test_a_magnet_is_dated_before_the_debouncing(node):
    came = node.seconds
    node.chain.magnets = {(0, 7)}
    node.run(50)
    assert node.heard(Magnets)[0].at == pytest.approx(came, abs=0.018)


def test_a_flickering_input_holds_up_no_other(node):
    for turn in range(40):
        node.chain.magnets = {(0, 7), (1, 7)} if turn % 2 else {(0, 7)}
        node.run(10)
    assert node.magnets == [{0}]


@pytest.mark.parametrize("loose", [lambda: 0, lambda: 1, lambda: CHANCE.getrandbits(1)])
@pytest.mark.parametrize("chip", [0, 3])
def test_a_broken_chain_is_down_not_empty_and_recovers(node, chip, loose):
    CHANCE.seed(6)
    node.chain.magnets = {(2, 0)}
    node.run(50)
    node.chain.cut_after, node.chain.loose = chip, loose
    node.run(1500)
    assert (node.problems, node.magnets) == ([DOWN], [{23}])
    node.chain.cut_after = None
    node.run(400)
    assert (node.problems, node.magnets) == ([DOWN, UP], [{23}, {23}])
