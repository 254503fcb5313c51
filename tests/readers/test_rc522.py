"""The Pi's side of the RC522. tests/firmware/test_pad.py has the shared driver's radio tests."""

import errno
import sys

import pytest

from tablekeeper.devices.readings import Tags
from tests.firmware.models.tag import Tag

SETTINGS = '[readers.table]\nkind = "rc522"\n'
ENVELOPE, SQUARE = "04a1b2c3d4e580", "04a1b2c3d4e581"


@pytest.fixture
def pi(modelled_pi):
    pi = modelled_pi(SETTINGS)
    pi.run(0.6)
    assert (pi.problems, pi.pads) == ([None], [()])
    pi.log.clear()
    return pi


@pytest.mark.parametrize("uid", ["deadbeef", ENVELOPE, "04a1b2c3d4e5f6071829"])
def test_a_tag_comes_and_goes_at_its_true_times(pi, uid):
    came = pi.clock.now()
    pi.rc522[0].put(tag := Tag(uid))
    pi.run(1)
    went = pi.clock.now()
    pi.rc522[0].lift(tag)
    pi.run(0.3)
    assert pi.pads == [(uid,), ()]
    assert [tags.at for tags in pi.heard(Tags)] == pytest.approx([came, went], abs=0.04)


def test_a_pile_that_lay_there_at_the_start_is_in_the_first_reading(modelled_pi):
    pi = modelled_pi(SETTINGS)
    for tag in (Tag(ENVELOPE), Tag(SQUARE)):
        pi.rc522[0].put(tag)
    pi.run(3)
    assert [sorted(uids) for uids in pi.pads] == [[ENVELOPE, SQUARE]]


def test_two_readers_share_the_bus_each_with_its_gain(modelled_pi):
    pi = modelled_pi(f'{SETTINGS}[readers.seat-2]\nkind = "rc522"\ngain = 43')
    pi.rc522[0].put(Tag(ENVELOPE))
    pi.rc522[1].put(Tag(SQUARE))
    pi.run(1)
    assert {tags.device: tags.uids for tags in pi.heard(Tags)} == {
        "reader:table": (ENVELOPE,),
        "reader:seat-2": (SQUARE,),
    }
    assert [chip.gain_db for chip in pi.rc522] == [33, 43]


@pytest.mark.parametrize(
    ("fault", "value", "advice"),
    [
        ("dead_bus", 0x00, "header must be soldered"),
        ("dead_bus", 0xFF, "SDA to pin 24"),
        ("hung", True, "never ends a read"),
    ],
)
def test_a_chip_that_fails_is_down_not_empty_and_recovers(pi, fault, value, advice):
    chip = pi.rc522[0]
    chip.put(Tag(ENVELOPE))
    pi.run(0.1)
    sound = getattr(chip, fault)
    setattr(chip, fault, value)
    pi.run(3)
    (finding,) = pi.findings()
    assert finding.startswith("failed Table pad: The RC522 on /dev/spidev0.0 does not answer.")
    assert advice in finding
    setattr(chip, fault, sound)
    pi.run(1)
    assert (pi.problems, pi.pads) == (["SILENT", None], [(ENVELOPE,)] * 2)


def test_a_chip_that_browns_out_gets_its_gain_back(modelled_pi):
    pi = modelled_pi(f"{SETTINGS}gain = 48")
    pi.run(0.6)
    pi.rc522[0].reset()
    pi.run(1)
    assert (pi.problems, pi.rc522[0].gain_db) == ([None, "SILENT", None], 48)


def test_the_reset_pin_is_pulsed_for_a_chip_that_has_hung(modelled_pi):
    pi = modelled_pi(f"{SETTINGS}reset_pin = 25")
    pi.run(0.6)
    pi.rc522[0].hung = True
    levels = [pi.pins.pin(25).state]
    for _ in range(30):
        pi.run(0.01)
        levels += {pi.pins.pin(25).state} - {levels[-1]}
    assert levels == [1, 0, 1]


@pytest.mark.parametrize(
    ("error", "problem", "advice"),
    [
        (OSError(errno.ENOENT, ""), "NO_BUS", "do_spi 0"),
        (OSError(errno.EACCES, ""), "NO_PERMISSION", "spi group"),
        (OSError(errno.EIO, ""), "CANNOT_OPEN", "dmesg"),
    ],
)
def test_a_bus_that_fails_is_opened_again(pi, error, problem, advice):
    pi.spi_error = error
    pi.run(5)
    assert advice in pi.findings()[0]
    pi.spi_error = None
    pi.run(3)
    assert (pi.problems, pi.pads) == ([problem, None], [()])


def test_without_spidev_it_says_what_to_install(modelled_pi):
    pi = modelled_pi(SETTINGS)
    sys.modules["spidev"] = None
    pi.run(0.1)
    assert pi.problems == ["NO_MODULE"]
    assert "python3-spidev" in pi.findings()[0]


def test_the_doctor_sees_the_chip_and_its_read_rate(pi):
    pi.rc522[0].version = 0x92
    pi.rc522[0].put(Tag(ENVELOPE))
    pi.run(2.1)
    (finding,) = pi.findings()
    assert finding.startswith("ok Table pad: RC522 on /dev/spidev0.0: chip 92, gain 33 dB, ")
    reads, _, polls = finding.split(", ")[2].split()[:3]
    assert int(reads) == int(polls) > 20


def test_closing_turns_the_field_off_and_ends_the_polling(pi):
    pi.components.close()
    transfers = pi.rc522[0].transfers
    pi.run(1)
    assert (pi.rc522[0].field_is_on(), pi.rc522[0].transfers, pi.log) == (False, transfers, [])
