"""Whatever a USB device types, only the table's keys and well-formed IDs come out."""

import re

from tablekeeper.devices.readings import Tap
from tablekeeper.devices.usb_input.keystrokes import Keystrokes, Role

SEEDS = [bytes([2, 2, 3, 2, 4, 2, 5, 2, 6, 2, 30, 2, 28, 2]), bytes([76, 2, 76, 255, 76, 1])]


def fuzz(data):
    """Each pair of bytes is a key's code, then its action and the time since the last."""
    for role in Role:
        keystrokes, readings, now = Keystrokes("usb:x", role, role != Role.UNKNOWN), [], 0
        for code, rest in zip(data[::2], data[1::2], strict=False):
            now += (rest >> 2) ** 2 / 1000
            if keystrokes.deadline is not None and keystrokes.deadline <= now:
                readings += keystrokes.settle(keystrokes.deadline)
            readings += keystrokes.feed(code, (rest & 3) - 1, now)
        for reading in readings + keystrokes.settle(now):
            if isinstance(reading, Tap):
                assert role != Role.KEYPAD
                assert re.fullmatch("[0-9a-f]{6,40}", reading.uid)
            else:
                assert role != Role.READER
                assert re.fullmatch("[0-9*#+/.]|erase", reading.key)
