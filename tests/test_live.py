import asyncio

import pytest

from tablekeeper.virtual.table import uid
from tests.live import live_table
from tests.readers.models.pn532 import Pn532
from tests.readers.pty_reader import on_a_pty

UP_TO_A_KICKED_CABLE = """
press 1
press 2
expect seats.2.score 0
keys 1 ##
expect phase "solve"
put envelope-1 pad-1
expect seats.1.holding 1
keys 2 1
expect overdue [1]
put envelope-1 pad-2
expect seats.2.holding 1

unplug seat-2
expect faults ["seat-2"]
plug seat-2
expect faults []
"""

UP_TO_THE_GRADES = """
keys 2 2345
expect seats.2.held [1, 2, 3, 4, 5]
press 2
expect phase "grade"
keys 1 6#
keys 2 4#
"""


@pytest.mark.slow
def test_a_round_in_real_time_with_nodes_behind_pyserial(tmp_path):
    async def session():
        async with live_table(tmp_path, "adigma.hourglass_seconds = 1") as live:
            tones = []
            live.hands.pin("buzzer").on_tone = tones.append
            await live.play(UP_TO_A_KICKED_CABLE)
            await live.seats_ready()
            await live.play(UP_TO_THE_GRADES)
            await live.until(lambda: len(live.hands.table.view.steps) == 4)
            await live.play('press 1\nexpect phase "advance"\nkeys 1 0#\nkeys 2 3#')
            await live.until(lambda: len(live.hands.table.view.steps) == 7)
            await live.until(lambda: not live.hands.pin("big-1").grounded)
            await live.play("wait 0.05\npress 1\nexpect uncovering 3\nput square-1 pad-1")
            await live.play("expect round 2")
            await live.until(lambda: any(live.hands.panel.pixels()))
            return live.hands.table.report(), tones

    report, tones = asyncio.run(session())
    assert [(seat["score"], seat["square"]) for seat in report["seats"].values()] == [
        (4, 0),
        (8, 3),
    ]
    assert max(tones) > 3000, "the alarm reached the buzzer's pin"


@pytest.mark.slow
def test_a_real_serial_reader_joins_a_virtual_table(tmp_path):
    async def play():
        reader = Pn532(asyncio.get_running_loop().call_later)
        with on_a_pty(lambda later: reader) as (port, unplug):
            settings = f'readers.table = {{ kind = "pn532", port = "{port}" }}'
            async with live_table(tmp_path, settings) as live:
                pads = live.hands.table.sensing.devices.pads
                await live.until(lambda: "reader:table" in pads)
                reader.put(uid("piece-3"))
                await live.play('expect seats.3.name "Seat 3"')
                unplug()
                await live.play('expect faults ["pad-table"]\nput piece-2 pad-table')
                await live.play('expect seats.2.name "Seat 2"')
                return list(live.hands.table.report()["seats"])

    assert asyncio.run(play()) == ["2", "3"]
