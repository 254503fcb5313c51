"""Every check, in the order in which one fault causes the next. Each component brings its own."""

import asyncio
from collections.abc import Iterator

from tablekeeper.api.places import pad
from tablekeeper.api.text import named
from tablekeeper.devices.component import Component, wait
from tablekeeper.devices.findings import Finding, failed, note, ok
from tablekeeper.devices.gpio import NoPins
from tablekeeper.errors import listed
from tablekeeper.maintenance.doctor.bench import Bench
from tablekeeper.maintenance.doctor.machine import check_disk, check_permissions, check_power
from tablekeeper.maintenance.doctor.wifi import check_wifi
from tablekeeper.maintenance.setup.parts import parts_of, summary
from tablekeeper.network.network_manager import NetworkManager
from tablekeeper.sensing.enrolment import SEAT_OF
from tablekeeper.sensing.input_mapper import GRACE_SECONDS

DISK_SECONDS = 15.0

_SECOND_LOOK_SECONDS = 1.5
"""A reader that has only just started has no rate until it has counted for a second."""

_LOOK_EVERY_SECONDS = 0.1
_BACK_ENDS = {"LGPIOFactory": "lgpio", "RPiGPIOFactory": "RPi.GPIO", "MockFactory": "mock pins"}


async def examine(bench: Bench) -> list[Finding]:
    parts, disk, wifi = await asyncio.gather(check_parts(bench), _disk(bench), _wifi(bench))
    power = await asyncio.to_thread(list, check_power())
    fix = "Upgrade that game's package, or remove it."
    games = (failed("Games", named(problem, {}), fix) for problem in bench.registry.problems)
    return [*games, *check_permissions(bench), *parts, *disk, *power, *wifi]


async def statistics(bench: Bench) -> dict[str, str]:
    found = await asyncio.gather(*(each.statistics() for each in bench.components))
    return {device: text for each in found for device, text in each.items()}


async def check_parts(bench: Bench) -> list[Finding]:
    """A part that was late gets a second look, and parts that were only just opened get more."""
    clock, states = bench.clock, bench.sensing.devices
    started = bench.opened_at + GRACE_SECONDS
    while clock.now() < started and any(map(states.problem, bench.sensing.needs.enrolled)):
        await wait(clock, _LOOK_EVERY_SECONDS)
    until = max(started, clock.now() + _SECOND_LOOK_SECONDS)

    async def check(component: Component) -> list[Finding]:
        while True:
            findings = await component.check(states, bench.sensing.needs)
            if clock.now() >= until or all(each.verdict != "failed" for each in findings):
                return findings
            await wait(clock, _LOOK_EVERY_SECONDS)

    found = [each for its in await asyncio.gather(*map(check, bench.components)) for each in its]
    return [*_opening(bench), *found, *_absent(bench, found), *_in_play(bench), *_set_up(bench)]


def _opening(bench: Bench) -> Iterator[Finding]:
    if error := bench.pins_error:
        yield failed("GPIO", error.text, error.fix)
    else:
        name = type(bench.components.context.hardware.pins).__name__
        yield ok("GPIO", f"The back end is {_BACK_ENDS.get(name, name)}.")
    for name, error in bench.components.unopened.items():
        if isinstance(error, NoPins):
            yield note(name, "Not tried.", error.fix)
        else:
            yield failed(name, error.text, error.fix)


def _absent(bench: Bench, found: list[Finding]) -> Iterator[Finding]:
    """Enrolled devices that are down, and of which no component has spoken."""
    sensing, subjects = bench.sensing, {finding.subject for finding in found}
    names = {each.device: each.role for each in sensing.enrolment.bindings()}
    names |= {device: pad(SEAT_OF[role]) for device, role in sensing.enrolment.pads.items()}
    for device, label in sensing.needs.labels.items():
        if (problem := sensing.devices.problem(device)) and label not in subjects:
            fix = (
                "Plug it in again, with a cable that carries data, and check the hub's power. "
                f"To replace it, run tablekeeper setup {names[device]}."
            )
            yield failed(label, f"{device} {problem}.", fix)


def _in_play(bench: Bench) -> Iterator[Finding]:
    """What only a table that has been running for a while can know."""
    for _, text in bench.sensing.erratic():
        fix = "Check its wires and its pull-up resistor. Keep magnets and mains leads away."
        yield failed("Sensors", f"{named(text, {})}.", fix)
    if bench.table and bench.table.view.muted:
        yield note("Sound", "Play is muted.", "Key 7 in the menu turns the sound on.")


def _set_up(bench: Bench) -> Iterator[Finding]:
    parts, enrolment = (
        parts_of(bench.registry, bench.table),
        bench.sensing.enrolment,
    )
    if not bench.sensing.needs.enrolled:
        fix = "A Small build needs none. Else plug them in, and run tablekeeper setup."
        yield note("Set-up", "No keypad, reader or node is set up.", fix)
        return
    text, sets = summary(parts, enrolment), (part for part in parts if part.is_a_set)
    if half_done := [p.name for p in sets if 0 < len(p.missing(enrolment)) < len(p.items)]:
        yield note("Set-up", text, f"Run tablekeeper setup to finish the {listed(half_done)}.")
    else:
        yield ok("Set-up", text)


async def _disk(bench: Bench) -> list[Finding]:
    try:
        return await asyncio.wait_for(asyncio.to_thread(check_disk, bench), DISK_SECONDS)
    except TimeoutError:
        return [failed("Disk", f"{bench.data} does not answer.", "Copy it to a new SD card.")]


async def _wifi(bench: Bench) -> list[Finding]:
    wifi = bench.wifi
    if bench.virtual and not wifi:
        return []
    radio, fault = (wifi.radio, wifi.fault) if wifi else (NetworkManager(), None)
    return [await asyncio.to_thread(check_wifi, radio, fault, wifi is not None)]
