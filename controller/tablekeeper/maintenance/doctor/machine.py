"""Checks of the computer itself. They wait for the disk, so they have no place on the loop."""

import contextlib
import getpass
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from tablekeeper.devices.findings import Finding, failed, note, ok
from tablekeeper.errors import listed
from tablekeeper.maintenance.doctor.bench import Bench

DEVICES = Path("/dev")
SENSORS = Path("/sys/class/hwmon")
LEAST_FREE_BYTES = 50_000_000
SLOW_WRITE_SECONDS = 1.0

_GROUPS = {"gpiochip*": "gpio", "i2c-{}": "i2c", "spidev{}.0": "spi", "ttyACM*": "dialout"}


def check_permissions(bench: Bench) -> list[Finding]:
    """Of whoever runs the drivers: the service's user, while the service is up."""
    if bench.virtual:
        return [ok("Permissions", "A virtual table needs none.")]
    display = bench.wiring.display
    unused = {"i2c", "spi"} - {display.bus}
    devices = {
        path: group
        for pattern, group in _GROUPS.items()
        for path in sorted(DEVICES.glob(pattern.format(display.port)))
        if group not in unused
    }
    user = _user()
    if barred := [path for path in devices if not os.access(path, os.R_OK | os.W_OK)]:
        groups = ",".join(dict.fromkeys(devices[path] for path in barred))
        fix = f"Run sudo usermod -aG {groups} {user}, and reboot."
        return [failed("Permissions", f"User {user} may not open {listed(barred)}.", fix)]
    if not devices:
        return [note("Permissions", "This machine has none of the table's devices to open.")]
    return [ok("Permissions", f"User {user} may open {listed(path.name for path in devices)}.")]


def check_disk(bench: Bench) -> list[Finding]:
    if trouble := bench.data_error:
        return [failed("Disk", trouble.text, trouble.fix)]
    try:
        folder = next(path for path in (bench.data, *bench.data.parents) if path.exists())
        free = shutil.disk_usage(folder).free
        seconds = 0.0 if free < LEAST_FREE_BYTES else _timed_write(folder)
        damaged = sorted(bench.data.glob("damaged-*"))
    except PermissionError:
        fix = f"Give it to user {_user()} with chown, or choose another directory with --data."
        return [failed("Disk", f"{bench.data} may not be written.", fix)]
    except OSError as error:
        fix = "Reboot. If it is still so, copy the data to a new SD card."
        return [failed("Disk", f"{bench.data} cannot be written ({error.strerror}).", fix)]
    findings = [_judge_disk(bench, free, seconds)]
    if damaged:
        text = f"Damaged data was set aside in {listed(path.name for path in damaged)}."
        findings.append(note("Disk", text, "If that happens again, replace the SD card."))
    return findings


def check_power() -> Iterator[Finding]:
    """A Pi's firmware raises this alarm while its supply sags."""
    for sensor in SENSORS.glob("*"):
        with contextlib.suppress(OSError):
            if (sensor / "name").read_text().strip() != "rpi_volt":
                continue
            if (sensor / "in0_lcrit_alarm").read_text().strip() == "0":
                yield ok("Power", "The supply holds its voltage.")
            else:
                fix = "Use the Pi's official supply, and give the hub one of its own."
                yield failed("Power", "The supply's voltage is too low.", fix)


def _judge_disk(bench: Bench, free: int, seconds: float) -> Finding:
    room = f"{free / 1e9:.1f} GB" if free >= 1e9 else f"{free // 1_000_000} MB"
    text = f"{bench.data} has {room} free"
    if free < LEAST_FREE_BYTES:
        return failed("Disk", f"{text}.", "Make room: sudo apt clean is a start.")
    faults = {fault.name for fault in bench.table.view.faults} if bench.table else ()
    for name, trouble in (("disk", "the game is not being saved"), ("backup", "backups fail")):
        if name in faults:
            fix = "The log says why: journalctl -u tablekeeper."
            return failed("Disk", f"{text}, but {trouble}.", fix)
    text += f", and a write takes {seconds * 1000:.0f} ms."
    if seconds > SLOW_WRITE_SECONDS:
        return note("Disk", text, "If it is always so slow, copy the data to a new SD card.")
    return ok("Disk", text)


def _timed_write(folder: Path) -> float:
    began = time.monotonic()
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        file.write(bytes(4096))
        os.fsync(file.fileno())
    return time.monotonic() - began


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "$USER"
