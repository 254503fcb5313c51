"""Watches the default input pins through gpiozero and the real lgpio, and does nothing else.

It stops for a line of input before it loads lgpio, and again before it makes any edges.
"""

import ctypes
import os
import queue
import sys
from time import monotonic, sleep

from gpiozero import InputDevice

from benchmarks.subjects import wire
from tablekeeper.devices.wiring import DEFAULT_PINS

EDGES = 300


def main() -> None:
    told: queue.SimpleQueue[float] = queue.SimpleQueue()

    def tell_of_edge(ticks: float, level: int) -> None:
        told.put(monotonic())

    wire.tell("waiting")
    sys.stdin.readline()
    os.chdir(os.environ["TMPDIR"])  # lgpio makes a pipe here
    sys.path.append(sys.argv[1])
    from gpiozero.pins.lgpio import LGPIOFactory

    class Pi4(LGPIOFactory):
        def _get_revision(self) -> int:
            return 0xC03111

    factory, inputs = Pi4(chip=0), []
    for name, pin in DEFAULT_PINS.items():
        if name != "buzzer":
            inputs.append(InputDevice(pin, pin_factory=factory))
            inputs[-1].pin.when_changed = tell_of_edge
    wire.tell("watching")
    sys.stdin.readline()
    for number in range(EDGES):
        made = monotonic()
        ctypes.CDLL(None).make_edge(number % 2)
        wire.tell("edge", told.get() - made)
        sleep(0.01)
    sys.stdin.readline()


if __name__ == "__main__":
    main()
