import pytest

from tests.firmware.models.shift_registers import ShiftRegisters

LOAD, CLOCK, DATA = 4, 24, 25
SETTINGS = f"[pins]\nchain-load = {LOAD}\nchain-clock = {CLOCK}\nchain-data = {DATA}"


@pytest.fixture
def pi(modelled_pi):
    """With the model of the chips on three of gpiozero's mock pins."""
    pi = modelled_pi(SETTINGS)
    pi.chain, pi.edges = ShiftRegisters(), []

    def wire(number, chip_input):
        def set_state(level):
            pi.edges.append(number)
            chip_input(int(level))

        pi.pins.pin(number)._set_state = set_state

    wire(LOAD, pi.chain.load)
    wire(CLOCK, pi.chain.clock)
    pi.pins.pin(DATA)._get_state = pi.chain.output
    return pi


def test_each_input_is_read_under_its_number(pi):
    pi.chain.magnets = {(0, 7)}
    pi.need(boards=True)
    for number in range(28):
        pi.chain.magnets = {(number // 8, 7 - number % 8)}
        pi.run(0.1)
    assert (pi.problems, pi.magnets) == ([None], [{number} for number in range(28)])


@pytest.mark.parametrize("need", ["boards", "searching"])
def test_it_scans_only_while_it_is_needed(pi, need):
    pi.run(1)
    assert (pi.edges, pi.magnets) == ([], [])
    for _ in range(2):
        pi.need(**{need: True})
        pi.run(0.2)
        pi.need()
        pi.run(0.1)
        pi.edges.clear()
        pi.run(1)
    assert (pi.edges, pi.magnets) == ([], [set(), set()])


def test_a_broken_chain_is_down_not_empty_and_recovers(pi):
    pi.chain.magnets = {(2, 0)}
    pi.need(boards=True)
    pi.run(0.2)
    pi.chain.cut_after = 1
    pi.run(1)
    assert pi.findings()[0].startswith("failed Boards: The chain on the Pi's pins is broken.")
    pi.chain.cut_after = None
    pi.run(1)
    assert (pi.problems, pi.magnets) == ([None, "BROKEN", None], [{23}, {23}])


def test_the_doctor_has_it_scanned_for_a_moment(pi):
    pi.chain.magnets = {(0, 7), (1, 1)}
    pi.findings()
    pi.run(0.2)
    assert pi.findings() == ["ok Boards: The chain on the Pi's pins is whole. Tokens sensed: 2."]
    pi.run(3)
    pi.edges.clear()
    pi.run(1)
    assert pi.edges == []
