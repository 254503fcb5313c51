"""What MicroPython runs first in place of a Pico's boot ROM: it wires up the models, then main.py.

Arguments: the Pico's id, a pipe that brings what the test does, and a pipe for what the Pico does.
"""

import os
import select
import sys
from time import sleep, sleep_us, ticks_diff, ticks_us

from models.circuit import LED, Circuit, Machine, Time
from models.tag import Tag

KEY_US = 60_000
LOOK_EVERY_US = 5000
MOST_LAG_US = 1_000_000


class PacedTime:
    """Modelled time that waits for real time, so a busy computer never makes it miss a key."""

    def __init__(self):
        self._us = self._next_look = 0
        self._began = ticks_us()

    def now(self):
        return self._us

    def spend(self, us):
        self._us += int(us)

    def sleep(self, us):
        self._us += us
        if self._us < self._next_look:
            return
        self._next_look = self._us + LOOK_EVERY_US
        ahead = self._us - ticks_diff(ticks_us(), self._began)
        if ahead > 0:
            sleep_us(ahead)
        elif -ahead > MOST_LAG_US:
            # Racing to make up much lost time would make the Pi's calls seem far apart.
            self._began += -ahead - MOST_LAG_US
        Machine.circuit.exchange_with_test()


class LiveCircuit(Circuit):
    def __init__(self, unique_id, actions, outputs):
        super().__init__(PacedTime(), unique_id)
        self._actions = open(actions, "rb")
        self._outputs = open(outputs, "wb")
        self._waiting = select.poll()
        self._waiting.register(self._actions, select.POLLIN)
        self._told = {}
        self._keys_free_at = 0

    def exchange_with_test(self):
        self._report("led", self.levels.get(LED, 0))
        self._report("hertz", self.hertz)
        self._report("watchdog", self.watchdog_ms or 0)
        if self._waiting.poll(0):
            self._do(*self._actions.readline().decode().split())

    def reset(self):
        self._report("reset", 1)
        sleep(60)

    def _do(self, act, *what):
        if act == "key":
            at = max(self.clock.now(), self._keys_free_at)
            self.keypad.press(what[0], at, KEY_US, 5000)
            self._keys_free_at = at + 2 * KEY_US
        elif act == "tags":
            self.reader.tags = [s for s in self.reader.tags if s.uid in what]
            for uid in what:
                if uid not in [tag.uid for tag in self.reader.tags]:
                    self.reader.put(Tag(uid))
        elif act == "reader":
            self.reader.dead_bus = 0xFF if what[0] == "loose" else None
        elif act == "magnets":
            self.chain.magnets = {(int(n) // 8, 7 - int(n) % 8) for n in what}

    def _report(self, name, value):
        if self._told.get(name) != value:
            self._told[name] = value
            self._outputs.write(f"{name} {value}\n".encode())


Machine.circuit = LiveCircuit(*sys.argv[1:])
sys.modules["machine"], sys.modules["time"] = Machine, Time
sys.path.insert(0, "")
if "main.py" in os.listdir():
    with open("main.py") as main:
        exec(main.read(), {"__name__": "__main__"})
    if Machine.circuit.watchdog_ms:
        Machine.reset()
