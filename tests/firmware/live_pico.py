"""A Pico made of real MicroPython, the models, a folder for its flash and a pty for its USB."""

import os
import shutil
import subprocess
import threading
import time
import tty
from pathlib import Path

from tests.programs import ROOT, need

FIRMWARE = ROOT / "firmware" / "tablekeeper_node"
HEAP = "180k"  # less than a Pico has, though here it holds the models too


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.01)


class LivePico:
    """`port` is a link that comes and goes like a device. A reboot gives it a new pty."""

    def __init__(self, folder, node_id):
        self.id = node_id
        self.flash = folder / f"flash-{node_id}"
        self.port = folder / f"tty-{node_id}"
        self.outputs = []
        self.boots = 0
        self._micropython = need("micropython")
        self._lock = threading.RLock()
        self._process = None
        self.flash.mkdir()

    def install_firmware(self):
        unwanted = shutil.ignore_patterns("__pycache__")
        shutil.copytree(FIRMWARE, self.flash / FIRMWARE.name, ignore=unwanted)
        shutil.copy(FIRMWARE / "main.py", self.flash)

    def plug(self):
        usb, self._terminal = os.openpty()
        tty.setraw(self._terminal)
        actions, self._actions = os.pipe()
        outputs, outputs_in = os.pipe()
        power_on = Path(__file__).with_name("power_on.py")
        pipes = (f"/dev/fd/{actions}", f"/dev/fd/{outputs_in}")
        self._process = subprocess.Popen(
            [self._micropython, "-X", f"heapsize={HEAP}", "-i", power_on, self.id, *pipes],
            cwd=self.flash,
            stdin=usb,
            stdout=usb,
            pass_fds=(actions, outputs_in),
            env={"MICROPYPATH": ".frozen", "HOME": str(self.flash.parent)},
        )
        for end in (usb, actions, outputs_in):
            os.close(end)
        self.boots += 1
        self.port.symlink_to(os.ttyname(self._terminal))
        threading.Thread(target=self._watch, args=(outputs, self._process), daemon=True).start()

    def unplug(self):
        with self._lock:
            if self._process is not None:
                self.port.unlink()
                self._process.kill()
                self._process.wait()
                self._process = None
                os.close(self._terminal)
                os.close(self._actions)

    def press(self, keys):
        for key in keys:
            self._do("key", key)

    def set_tags(self, uids):
        self._do("tags", *uids)

    def set_magnets(self, inputs):
        self._do("magnets", *inputs)

    def break_reader(self, broken):
        self._do("reader", "loose" if broken else "sound")

    def _do(self, *words):
        os.write(self._actions, " ".join(map(str, words)).encode() + b"\n")

    def _watch(self, outputs, process):
        with os.fdopen(outputs) as lines:
            for line in lines:
                name, value = line.split()
                self.outputs.append((name, int(value)))
                with self._lock:
                    if name == "reset" and self._process is process:
                        self.unplug()
                        self.plug()
