"""The QEMU guest: its GPIO lines, a node on its second serial port, and USB keyboards."""

import asyncio
import contextlib
import json
import shutil
import socket
import subprocess
import sys
import threading
import time

from tablekeeper.clock import LoopClock
from tablekeeper.devices.wiring import DEFAULT_PINS
from tablekeeper.virtual.nodes import VirtualNode
from tablekeeper_node import protocol
from tests.programs import ROOT, need

BUILT = ROOT / "build" / "guest"
TIMEOUT = 2400
RELEASED = "3651164"
RELEASED_FIRMWARE, FIRMWARE = 1, protocol.VERSION
USB_PORTS = range(1, 8)
LINES = "/sys/devices/platform/gpio-sim.0/gpiochip0"
# On a busy machine the kernel's check of its timer fails, and it panics.
KERNEL_OPTIONS = "root=/dev/vda rw console=ttyS0 quiet no_timer_check modprobe.blacklist=bochs"

FILES = {
    "etc/systemd/system/agent.service": """
[Unit]
Before=tablekeeper.service
[Service]
Type=notify
NotifyAccess=all
TimeoutStartSec=infinity
ExecStart=/usr/bin/python3 /src/tests/guest/agent.py
""",
    # What a Pi has and the guest lacks: a board revision, and a processor that is not emulated.
    "etc/systemd/system/tablekeeper.service.d/guest.conf": """
[Service]
BindReadOnlyPaths=/run/cpuinfo:/proc/cpuinfo
Environment=RPI_LGPIO_REVISION=c03111
TimeoutStartSec=600
TimeoutStopSec=300
WatchdogSec=120
""",
    # Compiling every library would double the time of each install.
    "etc/pip.conf": "[global]\nno-index = true\nfind-links = /wheels\ncompile = false\n",
    # These two are as on Raspberry Pi OS. In raspi-config, 0 is on and 1 is off.
    "usr/local/bin/raspi-config": """#!/bin/sh
case $2 in
    get_*) cat "/etc/feature-${2#get_}" 2>/dev/null || echo 1 ;;
    do_*) echo "$3" >"/etc/feature-${2#do_}" ;;
esac
""",
    "usr/lib/systemd/journald.conf.d/40-volatile.conf": "[Journal]\nStorage=volatile\n",
    "etc/hosts": "127.0.0.1 localhost\n",
}


def make_disk(folder):
    """The built guest, with this checkout, the last release, and the wheels that they need."""
    root = folder / "root"
    subprocess.run(["cp", "-a", BUILT / "root", root], check=True)
    listed = subprocess.check_output(["git", "ls-files", "-coz", "--exclude-standard"], cwd=ROOT)
    for name in filter(None, listed.decode().split("\0")):
        if (ROOT / name).exists():
            (root / "src" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, root / "src" / name)
    (root / "released").mkdir()
    released = subprocess.check_output(["git", "archive", RELEASED], cwd=ROOT)
    subprocess.run(["tar", "-xC", root / "released"], input=released, check=True)
    for release in (ROOT, root / "released"):
        wheels = ["--dest", root / "wheels", release, "hatchling", "lgpio", "rpi-lgpio"]
        subprocess.run([sys.executable, "-m", "pip", "download", "--quiet", *wheels], check=True)
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    (root / "usr/local/bin/raspi-config").chmod(0o755)
    wants = root / "etc/systemd/system/multi-user.target.wants"
    (wants / "agent.service").symlink_to("../agent.service")
    subprocess.run(["mke2fs", "-qt", "ext4", "-d", root, folder / "disk", "3G"], check=True)
    shutil.rmtree(root)


class Guest:
    """Its USB keyboards stay plugged in through a reboot."""

    def __init__(self, folder):
        self.folder = folder
        self.loop = asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        self.node = VirtualNode(LoopClock(self.loop), "guest-seat")
        self._keyboards = set()

    def boot(self):
        listeners = [self._listen(name) for name in ("node", "agent", "monitor", "reader")]
        # QEMU sends a key to a keyboard by the name of its screen, so each has one.
        screens = [f"secondary-vga,id=screen{port},vgamem_mb=1" for port in USB_PORTS]
        self.qemu = subprocess.Popen(
            [
                *(need("qemu-system-x86_64"), "-cpu", "max", "-m", "1024"),
                *("-device", "qemu-xhci,id=usb,p2=8,p3=0"),
                *("-nic", "none", "-display", "none", "-no-reboot"),
                *("-kernel", BUILT / "vmlinuz", "-initrd", BUILT / "initrd"),
                *("-append", KERNEL_OPTIONS),
                *("-drive", "file=disk,format=raw,if=virtio", "-serial", "file:console.log"),
                *("-serial", "unix:node", "-serial", "unix:agent", "-qmp", "unix:monitor"),
                *("-chardev", "socket,id=reader,path=reader"),
                *(word for screen in screens for word in ("-device", screen)),
            ],
            cwd=self.folder,
        )
        self._cable, agent, monitor, self._reader = [listener.accept()[0] for listener in listeners]
        for listener in listeners:
            listener.close()
        agent.settimeout(TIMEOUT)
        self._agent = agent.makefile("rw")
        self._monitor = monitor.makefile("rw")
        self._ask_qemu("qmp_capabilities")
        for port in list(self._keyboards):
            self.plug_keyboard(port)
        self.loop.call_soon_threadsafe(self._plug_node)
        assert json.loads(self._agent.readline()) == [0, "up"]

    def pull_the_plug(self):
        self.qemu.kill()
        self.qemu.wait()

    def attempt(self, command):
        self._agent.write(json.dumps(command) + "\n")
        self._agent.flush()
        return tuple(json.loads(self._agent.readline()))

    def run(self, command):
        status, output = self.attempt(command)
        assert status == 0, output
        return output.strip()

    def service(self, name):
        return self.run(f"systemctl show --value -p {name} tablekeeper")

    def report(self):
        waiting = "--retry 60 --retry-delay 1 --retry-all-errors"  # it restarts after a restore
        return json.loads(self.run(f"curl -s {waiting} http://127.0.0.1:8420/api/report"))

    def ground(self, name, *levels):
        pull = f"{LINES}/sim_gpio{DEFAULT_PINS[name]}/pull"
        steps = (f"echo pull-{'down' if low else 'up'} >{pull}; sleep 0.1" for low in levels)
        self.run("; ".join(steps))

    def press(self, button):
        self.ground(button, True, False)

    def keys(self, keys):
        for key in keys:
            self.loop.call_soon_threadsafe(self.node.press, key)
            time.sleep(0.3)

    def flash_node(self, version):
        """Stands for `tablekeeper flash`. Firmware 1 said the same lines, under its own number."""

        def restart():
            self.node.power_off()
            protocol.VERSION = version
            self._plug_node()

        self.loop.call_soon_threadsafe(restart)

    def plug_keyboard(self, port):
        """All are alike, down to their serial numbers."""
        self._keyboards.add(port)
        where = {"bus": "usb.0", "port": str(port), "display": f"screen{port}"}
        self._ask_qemu("device_add", driver="usb-kbd", id=f"keyboard{port}", serial="1", **where)

    def unplug_keyboard(self, port):
        self._keyboards.remove(port)
        self._ask_qemu("device_del", id=f"keyboard{port}")

    def type(self, port, names, seconds=0.3):
        """Keys by QEMU's names for them."""
        for name in names:
            for down in (True, False):
                key = {
                    "type": "key",
                    "data": {"down": down, "key": {"type": "qcode", "data": name}},
                }
                self._ask_qemu("input-send-event", device=f"screen{port}", events=[key])
                time.sleep(seconds / 2)

    def plug_serial_reader(self):
        """A USB-serial adapter. `send_from_reader` is the TX pin of what is wired to it."""
        where = {"bus": "usb.0", "port": "8", "chardev": "reader"}
        self._ask_qemu("device_add", driver="usb-serial", id="adapter", **where)

    def send_from_reader(self, data):
        self._reader.sendall(data)

    def until(self, condition, seconds=300):
        deadline = (asked := time.monotonic()) + seconds
        while not (found := condition()):
            if time.monotonic() > deadline:
                log = self.run("journalctl -u tablekeeper -n 20")
                raise TimeoutError(f"{log}\n{self.report()}")
            # Asking takes the guest's one processor, so most of the time is left for its work.
            time.sleep(min(0.5 + 2 * (time.monotonic() - asked), 5))
            asked = time.monotonic()
        return found

    def expect(self, field, value):
        self.until(lambda: self.report()[field] == value)

    def wait_for_service(self, other_than="0"):
        def is_up():
            return self.service("MainPID") != other_than and self.service("SubState") == "running"

        self.until(is_up, seconds=TIMEOUT)

    @contextlib.contextmanager
    def game_intact(self):
        """The report is the same afterwards, but paused. A later release may add fields."""
        self.expect("faults", ["display"])
        before = self.report() | {"paused": True, "refused": None}
        yield
        time.sleep(5)  # a device that has not answered by now shows as a fault
        self.expect("faults", ["display"])
        after = self.report()
        for seat, fields in after["seats"].items():
            after["seats"][seat] = {name: fields[name] for name in before["seats"][seat]}
        assert {name: after[name] for name in before} == before

    def _ask_qemu(self, command, **arguments):
        print(
            json.dumps({"execute": command, "arguments": arguments}), file=self._monitor, flush=True
        )
        while "return" not in (answer := json.loads(self._monitor.readline())):
            assert "error" not in answer, answer

    def _listen(self, name):
        (self.folder / name).unlink(missing_ok=True)
        listener = socket.socket(socket.AF_UNIX)
        listener.bind(str(self.folder / name))
        listener.listen()
        listener.settimeout(60)
        return listener

    def _plug_node(self):
        cable = self._cable
        cable.setblocking(False)

        def send(line):
            with contextlib.suppress(OSError):
                cable.send(line)

        def receive():
            try:
                data = cable.recv(4096)
            except OSError:
                data = b""
            if data:
                self.node.receive(data)
            else:
                self.loop.remove_reader(cable)
                self.node.power_off()

        self.node.power_on(send)
        self.loop.add_reader(cable, receive)
