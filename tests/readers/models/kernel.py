"""Linux's input layer and the USB devices on it, as far as a program can tell."""

import errno
import itertools

from evdev import ecodes

from tablekeeper.devices.readings import Problem
from tablekeeper.devices.usb_input.kernel import InputFile, KeyEvent

NUMPAD = {str(n): f"KP{n}" for n in range(10)}
NUMPAD |= {"#": "KPENTER", "*": "KPASTERISK", "+": "KPPLUS", "/": "KPSLASH", ".": "KPDOT"}


class UsbDevice:
    """Whatever it types while nobody has grabbed it also goes to `console`."""

    key_seconds = 0.008
    """As a reader."""

    def __init__(self, kernel, model, product):
        self.model, self.product = model, product
        self.console = []
        self.down = set()
        self.handles = []
        self.owner = None
        self.refusal = None
        self._kernel = kernel

    def event(self, name, action, age=0):
        code = ecodes.ecodes[f"KEY_{name}"] if name else 0
        (self.down.add if action > 0 else self.down.discard)(code)
        if self.owner is None and action == 1:
            self.console.append(name)
        for handle in self.handles:
            if self.owner in (None, handle):
                self._kernel.clock.post(lambda h=handle: h.deliver(KeyEvent(code, action, age)))

    def type(self, names, seconds=0.1):
        """Keys by their names in the kernel's header, with spaces between."""
        for name in names.split():
            self.event(name, 1)
            self._kernel.clock.advance(seconds / 2)
            self.event(name, 0)
            self._kernel.clock.advance(seconds / 2)

    def press(self, keys):
        self.type(" ".join(NUMPAD[key] for key in keys))

    def read_tag(self, uid, end="ENTER"):
        self.type(" ".join([*uid.upper(), end]), self.key_seconds)


class Handle:
    def __init__(self, device, on_events, on_lost):
        self._device, self._on_events, self.on_lost = device, on_events, on_lost
        device.handles.append(self)

    def deliver(self, event):
        if self in self._device.handles:
            self._on_events([event])

    def has_key_down(self):
        return bool(self._device.down)

    def grab(self):
        if self._device.owner is not None:
            raise OSError(errno.EBUSY, "grabbed already")
        self._device.owner = self

    def close(self):
        if self in self._device.handles:
            self._device.handles.remove(self)
        if self._device.owner is self:
            self._device.owner = None


class Kernel:
    """It gives each device that is plugged in the lowest free number, as Linux does."""

    def __init__(self, clock):
        self.clock = clock
        self._plugged = {}
        self._on_change = lambda: None

    def __call__(self, loop, on_change):
        self._on_change = on_change
        return self

    def numpad(self, port):
        return self.plug(UsbDevice(self, "1a2c:0e24", "SEM USB Keyboard"), port)

    def reader(self, port, product="HID 413d:2107"):
        return self.plug(UsbDevice(self, "413d:2107", product), port)

    def keyboard(self, port):
        return self.plug(UsbDevice(self, "046d:c31c", "Logitech USB Keyboard"), port)

    def plug(self, device, port):
        paths = (f"/dev/input/event{n}" for n in itertools.count())
        path = next(path for path in paths if path not in {file.path for file in self._plugged})
        device.name = f"usb:{device.model}@3f980000.usb-1.{port}"
        self._plugged[InputFile(path, device.name, device.product)] = device
        self._on_change()
        return device

    def unplug(self, device):
        self._plugged = {file: each for file, each in self._plugged.items() if each is not device}
        for handle in list(device.handles):
            handle.close()
            handle.on_lost()
        self._on_change()

    def find(self):
        return list(self._plugged)

    def obstacle(self, file):
        return Problem.NO_PERMISSION if self._plugged[file].refusal else None

    def open(self, file, on_events, on_lost):
        if self._plugged[file].refusal:
            raise self._plugged[file].refusal
        return Handle(self._plugged[file], on_events, on_lost)

    def close(self):
        self._on_change = lambda: None
