import asyncio
import random
import tomllib

import pytest

from tablekeeper.app.config import configure
from tablekeeper.clock import LoopClock, ThreadWorker
from tablekeeper.devices.component import Components, Needs
from tablekeeper.devices.hardware import Hardware
from tablekeeper.devices.readers.pn532 import Frames, frame, listed_uids
from tablekeeper.devices.readings import Health, Problem, Tags
from tests.programs import need
from tests.readers.models.pn532 import Pn532
from tests.readers.pty_reader import on_a_pty

PORT = "/dev/ttyUSB0"
SETTINGS = '[readers.seat-1]\nkind = "pn532"\nport = "{}"'
ENVELOPE, CARD = "04a1b2c3d4e580", "deadbeef"
VERSION_REPLY = bytes.fromhex("0000ff06fad50332010607e800")


@pytest.fixture
def pi(modelled_pi):
    pi = modelled_pi(SETTINGS.format(PORT))
    pi.chip = pi.wire(PORT, Pn532)
    pi.run(0.6)
    assert (pi.problems, pi.pads) == ([None], [()])
    pi.log.clear()
    return pi


def test_frames_are_as_the_manual_has_them():
    assert frame(b"\x02").hex() == "0000ff02fed4022a00"
    stream = bytes.fromhex("0000ff00ff00") + VERSION_REPLY
    frames = Frames()
    assert [reply.hex() for byte in stream for reply in frames.feed(bytes([byte]))] == [
        "0332010607"
    ]


def test_a_checksum_of_zero_does_not_begin_another_frame():
    frames = Frames()
    assert frames.feed(bytes.fromhex("00ff02fe d52b 00")) == [b"\x2b"]
    assert frames.feed(bytes.fromhex("ff02fe d515 16")) == []


@pytest.mark.parametrize("damaged", range(1, len(VERSION_REPLY) - 1))
def test_a_damaged_frame_is_dropped_and_the_next_one_counts(damaged):
    bad = bytearray(VERSION_REPLY)
    bad[damaged] ^= 0x10
    assert len(Frames().feed(bytes(bad) + VERSION_REPLY)) == 1


@pytest.mark.parametrize("listing", ["", "01", "0101004400070411", "010100040805aabbccddee"])
def test_a_malformed_listing_is_no_reading(listing):
    assert listed_uids(bytes.fromhex(listing)) is None


@pytest.mark.parametrize("uid", [CARD, ENVELOPE, "04a1b2c3d4e5f6071829", "0400ff00ff00ff"])
def test_a_tag_comes_stays_and_goes_at_its_true_times(pi, uid):
    came = pi.clock.now()
    pi.chip.put(uid)
    pi.run(3)
    went = pi.clock.now()
    pi.chip.lift(uid)
    pi.run(0.3)
    assert pi.pads == [(uid,), ()]
    assert [tags.at for tags in pi.heard(Tags)] == pytest.approx([came, went], abs=0.05)


def test_a_phone_is_told_once_and_hides_no_tag(pi):
    pi.chip.put("phone")
    pi.run(1)
    pi.chip.put(ENVELOPE)
    pi.run(1)
    assert pi.pads == [("08000000",), ("08000000", ENVELOPE)]


def test_a_stall_or_a_lost_reply_is_not_absence(pi):
    pi.chip.put(ENVELOPE)
    pi.run(0.2)
    pi.clock.stall(3)
    pi.run(0.2)
    send, pi.chip.send = pi.chip.send, lambda data: None
    pi.run(0.1)
    pi.chip.send = send
    pi.run(2)
    assert (pi.problems, pi.pads) == ([], [(ENVELOPE,)])


def test_a_chip_that_restarts_is_woken_without_a_fault(pi):
    pi.chip.power_up()
    pi.chip.put(CARD)
    pi.run(1)
    assert (pi.problems, pi.pads) == ([], [(CARD,)])


def test_a_hung_chip_is_down_not_empty_and_recovers(pi):
    pi.chip.put(CARD)
    pi.run(0.1)
    pi.chip.hung = True
    pi.run(5)
    assert "PN532 on /dev/ttyUSB0 does not answer. Set its two switches" in pi.findings()[0]
    pi.chip.hung = False
    pi.run(1.5)
    assert (pi.problems, pi.pads) == (["SILENT", None], [(CARD,)] * 2)
    assert pi.findings() == ["ok Seat 1 pad: PN532 on /dev/ttyUSB0: firmware 1.6."]


def test_a_babbling_line_is_named_invents_no_tag_and_recovers(pi):
    send, pi.chip.send, chance = pi.chip.send, lambda data: None, random.Random(1)
    for _ in range(300):
        send(chance.randbytes(115))
        pi.run(0.01)
    pi.chip.send = send
    pi.run(1.5)
    assert (pi.problems, pi.pads) == (["GARBLED", None], [()])


def test_listings_that_make_no_sense_are_a_fault_until_they_stop(pi):
    pi.chip.put("0102030405")
    pi.run(1)
    pi.chip.lift("0102030405")
    pi.run(1)
    assert (pi.problems, pi.pads) == (["GARBLED", None], [()])


def test_a_reader_that_is_missing_or_unplugged_is_found_again(modelled_pi):
    pi = modelled_pi(SETTINGS.format(PORT))
    pi.run(3)
    assert "is not connected. Plug it in, or correct its port" in pi.findings()[0]
    pi.wire(PORT, Pn532).put(CARD)
    pi.run(2)
    pi.serial[PORT].unplug()
    pi.run(3)
    pi.serial[PORT].plugged = True
    pi.run(2)
    assert (pi.problems, pi.pads) == (["MISSING", None, "UNPLUGGED", None], [(CARD,)] * 2)


@pytest.mark.slow
def test_libnfc_accepts_the_model():
    program = need("nfc-list")

    async def listed():
        with on_a_pty(Pn532, ENVELOPE) as (port, _):
            environment = {"LIBNFC_DEVICE": f"pn532_uart:{port}", "LIBNFC_AUTO_SCAN": "false"}
            client = await asyncio.create_subprocess_exec(
                program, "-t", "1", env=environment, stdout=asyncio.subprocess.PIPE
            )
            return (await client.communicate())[0].decode()

    said = " ".join(asyncio.run(listed()).split())
    assert "1 ISO14443A passive target(s) found" in said
    assert "UID (NFCID1): 04 a1 b2 c3 d4 e5 80" in said


@pytest.mark.slow
def test_it_reads_through_pyserial_and_notices_the_unplugging():
    async def read():
        loop, heard = asyncio.get_running_loop(), asyncio.Queue()
        with on_a_pty(Pn532, ENVELOPE, CARD) as (port, unplug):
            plans = configure(tomllib.loads(SETTINGS.format(port))).plans
            hardware = Hardware(None, None, None, loop)
            drivers = Components(LoopClock(loop), hardware, heard.put_nowait, Needs, ThreadWorker)
            drivers.open(plan for plan in plans if plan.pads)
            async with asyncio.timeout(60):
                while not isinstance(tags := await heard.get(), Tags):
                    pass
                unplug()
                while await heard.get() != Health("reader:seat-1", Problem.UNPLUGGED):
                    pass
            drivers.close()
        return tags.uids

    assert asyncio.run(read()) == (ENVELOPE, CARD)
