import random

import pytest

from tablekeeper.devices.readers.rdm6300 import Frames
from tablekeeper.devices.readings import Tags
from tests.readers.models.rdm6300 import Rdm6300, frame

PORT = "/dev/serial0"
SETTINGS = f'[readers.table]\nkind = "rdm6300"\nport = "{PORT}"'
CARD, OTHER = "0a00c4e2f1", "62e3086ced"


@pytest.fixture
def pi(modelled_pi):
    pi = modelled_pi(SETTINGS)
    pi.chip = pi.wire(PORT, Rdm6300)
    pi.run(2)
    assert (pi.problems, pi.pads) == ([None], [()])
    pi.log.clear()
    return pi


@pytest.mark.parametrize(
    ("stream", "cards"),
    [
        (b"\x0262E3086CED08\x03", [OTHER]),
        (b"\x0262E3\x0262e3086ced08\x03\x03", [OTHER]),
        (b"\x0262E3086CED09\x03", []),
        (b"\x0262E3086CED0\x03", []),
        (b"\x0262E3 86CED08\x03", []),
        (b"\x02000000000000\x03", []),
    ],
)
def test_only_a_whole_frame_with_the_right_checksum_counts(stream, cards):
    frames = Frames()
    assert [card for byte in stream for card in frames.feed(bytes([byte]))] == cards
    assert Frames().feed(stream) == cards


def test_a_card_that_rests_arrives_once_and_goes_when_it_is_lifted(pi):
    pi.chip.put(CARD)
    pi.run(5)
    went = pi.clock.now()
    pi.chip.lift(CARD)
    pi.run(0.45)
    assert pi.pads == [(CARD,), ()]
    assert pi.heard(Tags)[-1].at == pytest.approx(went, abs=0.11)


def test_a_card_that_lay_there_at_the_start_is_in_the_first_reading(modelled_pi):
    pi = modelled_pi(SETTINGS)
    pi.wire(PORT, Rdm6300).put(CARD)
    pi.run(1)
    assert pi.pads == [(CARD,)]


def test_a_good_frame_counts_among_bad_ones(pi):
    for n in range(40):
        pi.chip.send(frame(CARD) if n % 3 == 2 else frame(CARD).replace(b"C4", b"C5"))
        pi.run(0.065)
    assert (pi.problems, pi.pads) == ([], [(CARD,)])


@pytest.mark.parametrize("ends_with", [b"", frame(CARD)], ids=["quiet", "a card"])
def test_a_babbling_line_is_named_invents_no_card_and_recovers(pi, ends_with):
    chance = random.Random(2)
    for _ in range(200):
        pi.chip.send(chance.randbytes(10))
        pi.run(0.01)
    assert "RDM6300 on /dev/serial0 sends only noise. Check that" in pi.findings()[0]
    pi.chip.send(ends_with)
    pi.run(0 if ends_with else 1.2)
    assert (pi.problems, pi.pads) == (["GARBLED", None], [(CARD,) if ends_with else ()])


def test_it_is_found_again_after_an_unplugging(pi):
    pi.serial[PORT].unplug()
    pi.run(2)
    pi.serial[PORT].plugged = True
    pi.run(2)
    assert (pi.problems, pi.pads) == (["UNPLUGGED", None], [()])


def test_the_doctor_does_not_vouch_for_a_reader_that_has_read_nothing(pi):
    assert "only a 125 kHz card can show that the reader works" in pi.findings()[0]
    pi.chip.send(frame(CARD) * 2)
    assert "2 good reads" in pi.findings()[0]
