"""The paths that a round of Adigma does not take, on the real interpreter."""

import asyncio

import pytest
from serial.tools import list_ports

from tablekeeper.clock import LoopClock
from tablekeeper.devices.nodes.link import Nodes
from tablekeeper.devices.readings import Attached, Health, KeyPress, Magnets, Tags
from tablekeeper.devices.serial_port import SerialPorts

pytestmark = pytest.mark.slow

PILE = {"deadbeef", "dea5beef", "04a1b2c3d4e580", "04a1b2c3d4e5f6071829"}


def test_a_pile_magnets_a_loose_reader_and_a_replugging(live_pico, monkeypatch):
    monkeypatch.setattr(list_ports, "comports", list)
    pico, log = live_pico(), []

    async def hear(kind, wanted=lambda _: True):
        async with asyncio.timeout(20):
            while not any(isinstance(reading, kind) and wanted(reading) for reading in log):
                await asyncio.sleep(0.01)
        log.clear()

    async def play():
        await hear(Tags)
        pico.set_tags(sorted(PILE))
        await hear(Tags, lambda tags: set(tags.uids) == PILE)
        pico.set_magnets({0, 27})
        await hear(Magnets, lambda magnets: magnets.inputs == {0, 27})
        pico.break_reader(True)
        await hear(Health, lambda health: health == Health(pico.id, "does not answer", "pad"))
        pico.break_reader(False)
        await hear(Tags, lambda tags: set(tags.uids) == PILE)
        assert pico.boots == 1

        pico.unplug()
        await hear(Health, lambda health: health.problem == "is unplugged")
        pico.plug()
        await hear(Tags)
        pico.press("#")
        await hear(KeyPress, lambda press: press.key == "#")

    async def with_link():
        loop = asyncio.get_running_loop()
        ports = SerialPorts(loop, (str(pico.port),))
        nodes = Nodes(LoopClock(loop), ports, lambda _: Attached(True, True, True), log.append)
        try:
            await play()
        finally:
            nodes.close()

    pico.plug()
    asyncio.run(with_link())
