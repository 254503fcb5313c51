"""The readers on the Pi: `make bench ARGS=readers`.

Tag to beep, and the SPI transfers, are in modelled time, on the models in tests/readers. The CPU is
in real time, for a whole table with the chip's model in its process, so that is charged to us too.
The peer is pi-rc522, on the same model of the chip.
"""

import asyncio
import contextlib
import logging
import random
import sys
import time
import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from types import SimpleNamespace
from typing import Any
from unittest import mock

from benchmarks.figures import Figure, markdown
from benchmarks.process import ROOT
from tablekeeper.app.config import configure
from tablekeeper.app.daemon import Daemon, Resources
from tablekeeper.clock import LoopClock, ThreadWorker
from tablekeeper.devices.hardware import Hardware
from tablekeeper.engine.commands.lobby import Leave
from tablekeeper.journal.memory import MemoryJournal
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.virtual.nodes import VirtualPorts
from tablekeeper.virtual.panel import VirtualPanel
from tablekeeper.virtual.pins import wired_pins
from tests.firmware.models.mfrc522 import Mfrc522
from tests.firmware.models.tag import POWER_UP_US, Tag
from tests.readers.modelled_pi import ModelledPi
from tests.readers.modelled_table import ModelledTable
from tests.readers.models.pn532 import Pn532
from tests.readers.models.rdm6300 import Rdm6300

TAPS = 100
IDLE_SECONDS = 5
PEER = ROOT / ".tools/peer/rc522"
NFC_TAG, CARD = "04a1b2c3d4e580", "0a00c4e2f1"
RC522 = '[readers.seat-1]\nkind = "rc522"\n'
KINDS = ("RC522", "PN532", "RDM6300", "USB reader")


def _reader_at_seat_1(kind: str, pi: ModelledTable) -> tuple[Callable, Callable, float]:
    """How to put a tag on it and lift it, and the seconds that no driver could save."""
    if kind == "RC522":
        tag = Tag(NFC_TAG)
        return partial(pi.rc522[0].put, tag), partial(pi.rc522[0].lift, tag), POWER_UP_US / 1e6
    if kind == "USB reader":
        reader = pi.usb.reader(1)
        pi.enrol("pad-1", partial(reader.read_tag, CARD))
        return partial(reader.read_tag, CARD), lambda: None, len(CARD) * reader.key_seconds
    model, uid = (Pn532, NFC_TAG) if kind == "PN532" else (Rdm6300, CARD)
    chip = pi.wire("/dev/ttyUSB0", model)
    return partial(chip.put, uid), partial(chip.lift, uid), model.own_delay


def tag_to_beep_ms(kind: str, taps: int = TAPS) -> tuple[float, float]:
    """The worst time beyond the reader's own delay, at any point in its cycle; and that delay."""
    serial = f'readers.seat-1 = {{kind = "{kind}", port = "/dev/ttyUSB0"}}'
    settings = {"RC522": RC522, "USB reader": ""}.get(kind, serial)
    chance, times, beeps = random.Random(1), [], []
    with ModelledTable(settings) as pi:
        put, lift, own_delay = _reader_at_seat_1(kind, pi)
        pi.run(3)
        pi.enrol("piece-1", put)
        buzzer = pi.pins.pin(pi.config.wiring.pins["buzzer"])
        buzzer.on_tone = lambda hertz: hertz and beeps.append(pi.clock.now())
        for _ in range(taps):
            lift()
            pi.table.submit(Leave(1))
            pi.run(chance.uniform(1, 2))
            beeps.clear()
            began = pi.clock.now()
            put()
            pi.run(0.2)
            assert "1" in pi.report["seats"]
            times.append(beeps[0] - began - own_delay)
    return round(max(times) * 1000, 3), own_delay * 1000


@contextlib.contextmanager
def _peer() -> Iterator[Any]:
    """pi-rc522, on whichever `spidev` is in place."""
    gpio = mock.MagicMock()
    with mock.patch.dict(sys.modules, {"RPi": gpio, "RPi.GPIO": gpio.GPIO}):
        sys.path.append(str(PEER))
        from pirc522 import RFID

        logging.getLogger("pirc522").setLevel(logging.ERROR)
        yield RFID()


def _idle(pi: ModelledPi, seconds: float) -> None:
    pi.start_drivers().run(seconds)


def _peer_polls(pi: ModelledPi, seconds: float) -> None:
    with _peer() as peer:
        while pi.clock.now() < seconds:
            peer.request()


def _peer_waits(pi: ModelledPi, seconds: float) -> None:
    """This needs an eighth wire, and sends a request ten times a second."""
    with _peer() as peer:
        peer.irq = SimpleNamespace(clear=lambda: None, wait=pi.run)
        sys.modules["pirc522.rfid"].time = SimpleNamespace(time=pi.clock.now)
        peer.wait_for_tag(seconds)


def transfers_a_second(subject: Callable[[ModelledPi, float], None]) -> float:
    with ModelledPi(RC522) as pi:
        subject(pi, 20)
        return pi.rc522[0].transfers / pi.clock.now()


class _SpiDev:
    """A chip's model in real time."""

    def open(self, bus: int, chip_select: int) -> None:
        self._chip = Mfrc522(lambda: time.monotonic() * 1e6)

    def xfer2(self, sent: list[int]) -> list[int]:
        return list(self._chip.transfer(bytes(sent)))

    def close(self) -> None:
        """No file is open."""


async def _idle_share() -> float:
    loop, config = asyncio.get_running_loop(), configure(tomllib.loads(RC522))
    clock, panel = LoopClock(loop), VirtualPanel(config.wiring.display)
    hardware = Hardware(wired_pins(clock), VirtualPorts(clock), panel.open_bus, loop)
    resources = Resources(ThreadWorker, lambda *_: MemoryJournal(clock), random.randrange)
    with contextlib.closing(Daemon(config, resources, hardware, clock, Enrolment())) as daemon:
        await asyncio.sleep(3)
        used, began = time.process_time(), time.monotonic()
        await asyncio.sleep(IDLE_SECONDS)
        assert daemon.table.report()["faults"] == []
        return (time.process_time() - used) / (time.monotonic() - began) * 100


def _peers_idle_share() -> float:
    with _peer() as peer:
        used, began = time.process_time(), time.monotonic()
        while time.monotonic() < began + 1:
            peer.request()
        return (time.process_time() - used) / (time.monotonic() - began) * 100


def figures() -> list[Figure]:
    rows = []
    for kind in KINDS:
        worst, own = tag_to_beep_ms(kind)
        measure = f"{kind}: tag to beep beyond its own {own:.0f} ms, worst of {TAPS}"
        rows.append(Figure(measure, worst, "ms", most=50))
    ours, polling, waiting = map(transfers_a_second, (_idle, _peer_polls, _peer_waits))
    rows += [
        Figure("Idle RC522: SPI transfers, against pi-rc522 polling", ours, "/s", polling, 0.1),
        Figure("… against pi-rc522 on an IRQ wire, looking every 100 ms", ours, "/s", waiting),
    ]
    with mock.patch.dict(sys.modules, spidev=SimpleNamespace(SpiDev=_SpiDev)):
        return [
            *rows,
            Figure(
                "Idle table with an RC522: share of a core", asyncio.run(_idle_share()), "%", most=2
            ),
            Figure("… and pi-rc522's, polling with no pause", _peers_idle_share(), "%"),
        ]


if __name__ == "__main__":
    print(markdown(figures()))
