"""The unchanged firmware in modelled time, on the models, talking to the Pi's real link."""

import importlib
import sys
from types import SimpleNamespace
from unittest import mock

from tablekeeper.devices.nodes.link import Nodes
from tablekeeper.devices.readings import Attached, Health
from tablekeeper.virtual.clock import VirtualClock
from tests.firmware.models.circuit import Circuit, Machine, Time
from tests.nodes.listener import Listener

NODE = "e6605838832b4a2f"
SEAT = Attached(keypad=True, pad=True)
BOARDS = Attached(chain=True)

# More guesses at MicroPython's speed, beside those in models/circuit.py.
LOOP_US = 300
READ_BYTE_US = 60
LINE_US, LINE_BYTE_US = 1000, 10
USB_US = 1000
STALL_US = 500_000


class ModelledTime:
    def __init__(self):
        self.us = 0

    def now(self):
        return self.us

    def spend(self, us):
        self.us += us

    sleep = spend


class Cable:
    """USB serial. It is `sys` and `select` to the firmware, and `Ports` to the Pi."""

    POLLIN, POLLOUT = 1, 4

    def __init__(self, time, clock):
        self._time, self._clock = time, clock
        self.to_node = bytearray()
        self.lines = []
        self.room = None  # how many more bytes fit, once the Pi has stopped reading
        self._on_data = None
        self.stdin = SimpleNamespace(buffer=SimpleNamespace(read=self._node_reads))
        self.stdout = SimpleNamespace(buffer=SimpleNamespace(write=self._node_writes))

    def poll(self):
        def register(_stream, event):
            ready = self._readable if event == self.POLLIN else self._writable
            poller.poll = lambda _timeout: ready()

        poller = SimpleNamespace(register=register)
        return poller

    def _readable(self):
        return bool(self.to_node)

    def _writable(self):
        return self.room != 0

    def _node_reads(self, count):
        assert len(self.to_node) >= count, "the read would block"
        self._time.spend(READ_BYTE_US)
        data, self.to_node = bytes(self.to_node[:count]), self.to_node[count:]
        return data

    def _node_writes(self, line):
        self._time.spend(LINE_US + LINE_BYTE_US * len(line))
        self.lines.append(line)
        if self.room is None:
            arrives = (self._time.us + USB_US) / 1e6
            self._clock.call_at(arrives, lambda: self._on_data and self._on_data(line))
            return
        if len(line) > self.room:
            self._time.spend(STALL_US)
        self.room = max(0, self.room - len(line))

    def find(self):
        return ["usb"]

    def watch(self, changed):
        """It is never unplugged."""

    def open(self, name, on_data, on_lost):
        self._on_data = on_data
        return self

    def write(self, data):
        self.to_node += data

    def close(self):
        self._on_data = None


def load_firmware():
    importlib.import_module("tablekeeper_node.node")
    console = SimpleNamespace(kbd_intr=lambda char: None)
    stand_ins = {"machine": Machine, "time": Time, "micropython": console}
    originals = {name: sys.modules.get(name) for name in stand_ins}
    sys.modules.update(stand_ins)
    try:
        return importlib.import_module("tablekeeper_node.pico")
    finally:
        for name, module in originals.items():
            del sys.modules[name]
            if module is not None:
                sys.modules[name] = module


firmware = load_firmware()


class ModelledNode(Listener):
    """Only the newest node works. The Pi calls from the first `run`."""

    def __init__(self, attached=SEAT):
        self.attached = attached
        self.time = ModelledTime()
        self.clock = VirtualClock()
        self.circuit = Machine.circuit = Circuit(self.time, NODE)
        self.reader, self.keypad = self.circuit.reader, self.circuit.keypad
        self.chain = self.circuit.chain
        self.cable = Cable(self.time, self.clock)
        usb = sys.modules["tablekeeper_node.usb"]
        usb.sys = usb.select = self.cable
        self.pico = firmware.Pico()
        self.log = []
        self.heard_at = None
        self.longest_step_us = 0
        self.nodes = Nodes(self.clock, self.cable, lambda _: self.attached, self._report)

    def _report(self, reading):
        self.log.append(reading)
        self.heard_at = self.clock.now()

    def start(self):
        """Run until the node is sensing, and forget what it said on the way."""
        self.run(500)
        self.log.clear()
        return self

    def run(self, ms, until=lambda: False):
        end = self.time.us + ms * 1000
        while self.time.us < end and not until():
            began = self.time.us
            self.time.spend(LOOP_US)
            assert self.pico.step(), "the firmware left for the console"
            self.longest_step_us = max(self.longest_step_us, self.time.us - began)
            self.clock.advance(self.seconds - self.clock.now())

    def run_main(self):
        """Hand the Pico to the firmware's own outer loop."""
        with mock.patch.object(firmware, "Pico", return_value=self.pico):
            firmware.run()

    @property
    def seconds(self):
        return self.time.us / 1e6

    @property
    def problems(self):
        return [(health.part, health.problem) for health in self.heard(Health)]
