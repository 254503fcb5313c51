"""USB numpads, keyboards, and readers that type a tag's ID. They are enrolled by touch.

A device is grabbed, so that nothing it types reaches the login prompt, only if it is enrolled or
is plainly a reader. Any other is opened only while set-up or the doctor listens, and not grabbed.
"""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from tablekeeper.api.section import Section
from tablekeeper.clock import Alarm, Job
from tablekeeper.devices.component import Component, Context, Needs, Plan
from tablekeeper.devices.findings import Finding, failed, note, ok
from tablekeeper.devices.readings import KEYPAD, USB, Health, KeyPress, Problem, Tap
from tablekeeper.devices.serial_port import open_problem
from tablekeeper.devices.states import DeviceStates
from tablekeeper.devices.usb_input.kernel import InputFile, Kernel, KeyEvent
from tablekeeper.devices.usb_input.keystrokes import Keystrokes, Role
from tablekeeper.devices.wiring import Wiring

_RETRY_SECONDS = 1.0
_READER_NAME = re.compile(r"rfid|nfc|\b(ic|id) reader", re.IGNORECASE)
_FIXES = {
    Problem.NO_PERMISSION: "Run the installer, or join the input group and log in again.",
    Problem.NO_MODULE: "Install evdev: sudo apt install python3-evdev, or pip install evdev.",
    Problem.IN_USE: "Stop any other program that has taken it, and plug it in again.",
    Problem.STUCK_KEY: "Take away what lies on it, or free the key.",
    Problem.GARBLED: "It types by itself. Take any tag off it, and plug it in again.",
}
_PLUG_IN = "Plug it into the USB socket that it was set up in, or run: tablekeeper setup"


def configure(settings: Section, wiring: Wiring) -> Iterator[Plan]:
    if sys.platform == "linux":
        yield Plan("USB", UsbInputs, real_time=True)


class _Use(NamedTuple):
    role: Role
    enrolled: bool


class _Listener:
    """One open input file, and what has been typed on it."""

    def __init__(
        self,
        kernel: Kernel,
        file: InputFile,
        use: _Use,
        context: Context,
        on_change: Job,
    ) -> None:
        self.use = use
        self.lost = False
        self.keystrokes = Keystrokes(file.device, use.role, use.enrolled)
        self._clock = context.clock
        self._context = context
        self._on_change = on_change
        self._grab_by = None if use.role == Role.UNKNOWN else self._clock.now() + _RETRY_SECONDS
        self._alarm = Alarm(self._clock, self._settle)
        self._input = kernel.open(file, self._hear, self._lose)
        try:
            self._grab()
        except OSError:
            self.close()
            raise

    def close(self) -> None:
        self._alarm.set(None)
        self._input.close()

    def _grab(self) -> None:
        """Grabbed with a key down, a desktop would never see it come up, and would repeat it."""
        if self._grab_by is None:
            return
        if self._clock.now() >= self._grab_by or not self._input.has_key_down():
            self._grab_by = None
            self._input.grab()
        else:
            self._alarm.set(self._grab_by)

    def _hear(self, events: list[KeyEvent]) -> None:
        now, feed, before = self._clock.now(), self.keystrokes.feed, self.keystrokes.problem
        self._finish([out for e in events for out in feed(e.code, e.action, now - e.age)], before)

    def _settle(self) -> None:
        before = self.keystrokes.problem
        self._finish(self.keystrokes.settle(self._clock.now()), before)

    def _finish(self, readings: list[KeyPress | Tap], problem_before: Problem | None) -> None:
        self._alarm.set(self.keystrokes.deadline)
        try:
            self._grab()
        except OSError:
            self._lose()
        if self.keystrokes.is_a_keyboard or self.keystrokes.problem != problem_before:
            self._on_change()
        is_wanted = self.use.enrolled or self._context.needs().searching
        if is_wanted and not self.keystrokes.is_a_keyboard:
            for reading in readings:
                self._context.report(reading)

    def _lose(self) -> None:
        self.lost = True
        self._on_change()


class UsbInputs(Component):
    """Keeps open the USB devices that the table needs, and reports how each is."""

    def __init__(self, context: Context) -> None:
        assert context.hardware.loop is not None
        self._context = context
        self._kernel = Kernel(context.hardware.loop, self.reconfigure)
        self._listeners: dict[InputFile, _Listener] = {}
        self._keyboards: set[InputFile] = set()
        self._health: dict[str, Problem | None] = {}
        self._alarm = Alarm(context.clock, self._scan)
        self.reconfigure()

    def reconfigure(self) -> None:
        self._alarm.set(self._context.clock.now())

    async def check(self, states: DeviceStates, needs: Needs) -> list[Finding]:
        files = {file.device: file for file in self._kernel.find()}
        findings = []
        for device in _enrolled(needs):
            subject, name = needs.labels.get(device, "USB"), _name(device, files.get(device))
            if problem := self._health.get(device, Problem.MISSING):
                fix = _FIXES.get(problem, _PLUG_IN)
                findings.append(failed(subject, f"{name} {problem}.", fix))
            else:
                findings.append(ok(subject, f"{name}."))
        for device in sorted(files.keys() - needs.enrolled.keys()):
            obstacle = self._kernel.obstacle(files[device])
            text = f"{_name(device, files[device])} {obstacle or 'is not set up'}."
            fix = _FIXES[obstacle] if obstacle else "Run: tablekeeper setup"
            findings.append(note("USB", text, f"Is it a numpad or reader for the table? {fix}"))
        return findings

    def close(self) -> None:
        self._alarm.set(None)
        self._kernel.close()
        while self._listeners:
            self._listeners.popitem()[1].close()

    def _scan(self) -> None:
        needs, files = self._context.needs(), self._kernel.find()
        wanted = {file: use for file in files if (use := _use_of(file, needs))}
        for file, listener in list(self._listeners.items()):
            if listener.keystrokes.is_a_keyboard:
                self._keyboards.add(file)
            if listener.lost or listener.use != wanted.get(file) or file in self._keyboards:
                self._listeners.pop(file).close()
        self._keyboards &= wanted.keys()
        health: dict[str, Problem | None] = dict.fromkeys(self._health, Problem.UNPLUGGED)
        found: dict[str, Problem | None] = {}
        for file, use in wanted.items():
            problem = self._listen(file, use)
            found[file.device] = found.get(file.device) or problem
        self._report_health(health | found)
        if needs.searching or any(found.get(device, True) for device in _enrolled(needs)):
            self._alarm.set(self._context.clock.now() + _RETRY_SECONDS)

    def _listen(self, file: InputFile, use: _Use) -> Problem | None:
        if file in self._keyboards:
            return Problem.IN_USE
        if file not in self._listeners:
            try:
                self._listeners[file] = _Listener(
                    self._kernel, file, use, self._context, self.reconfigure
                )
            except ImportError:
                return Problem.NO_MODULE
            except OSError as error:
                return open_problem(error)
        return self._listeners[file].keystrokes.problem

    def _report_health(self, health: dict[str, Problem | None]) -> None:
        before, self._health = self._health, health
        for device, problem in health.items():
            if device not in before or problem != before[device]:
                part = KEYPAD if problem == Problem.STUCK_KEY else ""
                self._context.report(Health(device, problem, part))


def _enrolled(needs: Needs) -> list[str]:
    return [device for device in needs.enrolled if device.startswith(USB)]


def _name(device: str, file: InputFile | None) -> str:
    return f"{file.product if file else 'The device'} at USB port {device.partition('@')[2]}"


def _use_of(file: InputFile, needs: Needs) -> _Use | None:
    """How to listen to it, or None to leave it alone."""
    if parts := needs.enrolled.get(file.device):
        return _Use(Role.READER if parts.pad else Role.KEYPAD, enrolled=True)
    if _READER_NAME.search(file.product) and "keyboard" not in file.product.lower():
        return _Use(Role.READER, enrolled=False)
    return _Use(Role.UNKNOWN, enrolled=False) if needs.searching else None
