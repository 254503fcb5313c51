"""The real evdev library, on files that hold what the kernel's would."""

import asyncio
import os
import struct
import time

import pytest

from tablekeeper.devices.usb_input import kernel
from tablekeeper.devices.usb_input.kernel import InputFile, Kernel

evdev = pytest.importorskip("evdev")

KEYBOARD = {
    "name": "SEM USB\x1b Keyboard",
    "phys": "usb-0000:01:00.0-1.3/input0",
    "id/bustype": "0003",
    "id/vendor": "1a2c",
    "id/product": "0e24",
    "capabilities/key": "1000000000007 ff9f207ac14057ff febeffdfffefffff fffffffffffffffe",
}


def test_only_usb_devices_with_digit_keys_are_found(tmp_path, monkeypatch):
    devices = [
        KEYBOARD,
        KEYBOARD | {"id/bustype": "0011"},  # a laptop's own
        KEYBOARD | {"capabilities/key": "70000 0 0 0 0"},  # a mouse
        KEYBOARD | {"capabilities/key": "1000 0", "phys": "usb-xhci-hcd.1-2/input1"},  # KP5 alone
        {"name": "pulled out just now"},
    ]
    for number, files in enumerate(devices):
        for name, text in files.items():
            path = tmp_path / f"event{number}" / "device" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"{text}\n")
    monkeypatch.setattr(kernel, "SYSFS", tmp_path)

    async def find():
        inputs = Kernel(asyncio.get_running_loop(), lambda: None)
        inputs.close()
        return inputs.find()

    assert asyncio.run(find()) == [
        InputFile("/dev/input/event0", "usb:1a2c:0e24@0000:01:00.0-1.3", "SEM USB Keyboard"),
        InputFile("/dev/input/event3", "usb:1a2c:0e24@xhci-hcd.1-2", "SEM USB Keyboard"),
    ]


def test_the_kernels_bytes_become_key_events(tmp_path, monkeypatch):
    answers = {
        "ioctl_devinfo": (3, 0x1A2C, 0x0E24, 0x110, "name", "phys", ""),
        "ioctl_EVIOCGVERSION": 0x10001,
        "ioctl_capabilities": {},
        "ioctl_EVIOCGEFFECTS": 0,
    }
    for name, answer in answers.items():  # a pipe has no ioctls
        monkeypatch.setattr(evdev._input, name, lambda fd, answer=answer: answer)
    os.mkfifo(path := tmp_path / "event0")
    scan_code, kp5_down, report, dropped = (4, 4, 0x7005D), (1, 76, 1), (0, 0, 0), (0, 3, 0)
    long_ago = int(time.time()) - 3600
    events = [scan_code, kp5_down, report, (1, 76, 2), dropped, (1, 76, 0), report]

    async def read():
        heard = asyncio.Queue()
        opened = kernel.OpenInput(asyncio.get_running_loop(), str(path), heard.put_nowait, None)
        path.write_bytes(b"".join(struct.pack("llHHi", long_ago, 0, *event) for event in events))
        try:
            return await heard.get()
        finally:
            opened.close()

    assert asyncio.run(read()) == [(76, 1, 5), (76, 2, 5), (0, kernel.LOST, 5), (76, 0, 5)]
