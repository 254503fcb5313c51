"""Checks of all that is wired to the Pi's own pins."""

from collections.abc import Iterator

from tablekeeper.api.places import split, spoken
from tablekeeper.errors import counted, listed
from tablekeeper.maintenance.doctor.bench import Bench, Finding, failed, note, ok, refused
from tablekeeper.sensing.latest_readings import DISPLAY

TEST_TUNE = ((1568, 150), (0, 60), (2093, 250))

_BACK_ENDS = {"LGPIOFactory": "lgpio", "RPiGPIOFactory": "RPi.GPIO", "MockFactory": "mock pins"}
_MEND_FIRST = "First mend what failed above."


def check_console(bench: Bench) -> Iterator[Finding]:
    yield _gpio(bench)
    yield _display(bench)
    yield _buzzer(bench)
    if bench.pins is None:
        yield note("Buttons", "Not tried, nor the docks.", _MEND_FIRST)
    elif error := bench.unopened.get("switches"):
        yield refused("Buttons", error)
    else:
        yield from _buttons(bench)
        yield from _docks(bench)


def _gpio(bench: Bench) -> Finding:
    if bench.pins is None:
        return refused("GPIO", bench.unopened["pins"])
    name = type(bench.pins).__name__
    return ok("GPIO", f"The back end is {_BACK_ENDS.get(name, name)}.")


def _display(bench: Bench) -> Finding:
    wiring = bench.wiring.display
    place = f"{wiring.bus.upper()} bus {wiring.port}"
    place += f", address {wiring.address:#04x}" if wiring.bus == "i2c" else ""
    problem = bench.inputs.problems.get((DISPLAY, ""), "holds up its bus")
    if problem is None and wiring.bus == "spi":
        text = f"{place} is open. A display on SPI cannot answer."
        return ok("Display", text, "If it stays dark, check its wires and [display] controller.")
    if problem is None:
        return ok("Display", f"It answers on {place}.")
    if problem.startswith("has no"):
        fix = f"Run sudo raspi-config nonint do_{wiring.bus} 0, and reboot."
    elif "group" in problem:
        fix = f"Run sudo usermod -aG {wiring.bus} on that user, and log in again."
    elif "module" in problem:
        fix = "Run sudo systemd/install again, or install that module."
    else:
        problem += f" on {place}"
        fix = "Check its wires. If it is set to address 0x3D, or to SPI, say so under [display]."
    return failed("Display", f"It {problem}.", fix)


def _buzzer(bench: Bench) -> Finding:
    pin = bench.wiring.pins.get("buzzer")
    if pin is None:
        return ok("Buzzer", "None is fitted, as the settings say.")
    if error := bench.unopened.get("buzzer"):
        return refused("Buzzer", error)
    if bench.buzzer is None:
        return note("Buzzer", "Not tried.", _MEND_FIRST)
    text = f"Two notes were sent to GPIO {pin}."
    if bench.table and bench.table.view.muted:
        return note("Buzzer", f"{text} Play is muted.", "Key 7 in the menu turns the sound on.")
    return ok("Buzzer", text, "If you heard nothing, check its wires and [buzzer] kind.")


def _buttons(bench: Bench) -> Iterator[Finding]:
    buttons = {n: down for n, down in bench.inputs.switches.items() if split(n)[0] != "dock"}
    stuck = [name for name, down in buttons.items() if down]
    for name in stuck:
        text = f"The {spoken(name)} button (GPIO {bench.wiring.pins[name]}) is down."
        fix = "If nobody holds it, look for a short to ground, or a wire on its NC terminal."
        yield failed("Buttons", text, fix)
    if not stuck:
        yield ok("Buttons", f"{counted(len(buttons), 'button')}, none stuck. Try each with --live.")


def _docks(bench: Bench) -> Iterator[Finding]:
    docks = {n: full for n, full in bench.inputs.switches.items() if split(n)[0] == "dock"}
    empty = [split(name)[1] for name, full in docks.items() if not full]
    if empty:
        fix = "If one lies there, check its magnet and the sensor's wires."
        yield note("Docks", f"No envelope is felt in dock {listed(empty, 'or')}.", fix)
    else:
        yield ok("Docks", "Each feels its envelope." if docks else "None is fitted.")
    for fault in bench.table.view.faults if bench.table else ():
        if fault.name in docks or fault.name in bench.enrolment().spaces.values():
            fix = "Check its pull-up resistor and its wires, and move stray magnets away."
            yield failed("Sensors", f"{fault.text}.", fix)
