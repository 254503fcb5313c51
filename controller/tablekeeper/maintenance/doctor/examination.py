"""Every check, in the order in which one fault causes the next."""

import asyncio

from tablekeeper.devices.nodes.link import NodeDetails
from tablekeeper.maintenance.doctor.bench import Bench, Finding, failed
from tablekeeper.maintenance.doctor.console import TEST_TUNE, check_console
from tablekeeper.maintenance.doctor.machine import check_disk, check_permissions, check_power
from tablekeeper.maintenance.doctor.nodes import check_nodes
from tablekeeper.sensing.health import GRACE_SECONDS
from tablekeeper.sensing.latest_readings import DISPLAY

DISK_SECONDS = 15.0

_SECOND_LOOK_SECONDS = 1.5
"""A reader that has only just started has no rate until it has counted for a second."""


async def examine(bench: Bench) -> list[Finding]:
    if bench.buzzer:
        bench.buzzer.play(TEST_TUNE)
    sounded = asyncio.sleep(sum(ms for _, ms in TEST_TUNE) / 1000)
    drivers, disk, _ = await asyncio.gather(_drivers(bench), _disk(bench), sounded)
    return [
        *check_permissions(bench),
        *drivers,
        *disk,
        *await asyncio.to_thread(list, check_power()),
    ]


async def node_details(bench: Bench) -> list[NodeDetails]:
    answer: asyncio.Future[list[NodeDetails]] = asyncio.get_running_loop().create_future()
    bench.nodes.details(lambda found: None if answer.done() else answer.set_result(found))
    return await answer


async def _drivers(bench: Bench) -> list[Finding]:
    """A node that was late gets a second look, and parts that were only just opened get more."""
    until = max(bench.opened_at + GRACE_SECONDS, bench.clock.now() + _SECOND_LOOK_SECONDS)
    while True:
        found = await node_details(bench)
        nodes = list(check_nodes(bench, found))
        waiting = any(each.verdict == "failed" for each in nodes)
        waiting |= (DISPLAY, "") not in bench.inputs.problems
        if not waiting or bench.clock.now() >= until:
            return [*check_console(bench), *nodes]


async def _disk(bench: Bench) -> list[Finding]:
    try:
        return await asyncio.wait_for(asyncio.to_thread(check_disk, bench), DISK_SECONDS)
    except TimeoutError:
        return [failed("Disk", f"{bench.data} does not answer.", "Copy it to a new SD card.")]
