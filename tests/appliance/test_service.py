"""The daemon as a process, with this test in systemd's place."""

import os
import signal
import socket
import subprocess
import sys
import tempfile

import pytest

pytestmark = pytest.mark.slow

#: The daemon, with a worker whose first job fails.
WITH_A_DYING_WORKER = """
import sys
from tablekeeper.cli.main import main
from tablekeeper.devices.oled import Oled
Oled._probe = lambda self: 1 / 0
sys.exit(main())
"""


@pytest.fixture
def service(tmp_path):
    """Starts the daemon. Returns it, and a function that gives its next word to systemd."""
    started = []
    with (
        tempfile.TemporaryDirectory() as folder,  # short enough for a socket's path
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(30)

        def start(*program):
            environment = {"NOTIFY_SOCKET": f"{folder}/notify", "WATCHDOG_USEC": "150000"}
            argv = [sys.executable, *program, "run", "--virtual", "--port", "0", "--data", tmp_path]
            started.append(
                subprocess.Popen(
                    argv,
                    env=os.environ | environment,
                    cwd=tmp_path,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    text=True,
                )
            )
            return started[-1], lambda: systemd.recv(99).decode()

        yield start
    for daemon in started:
        daemon.kill()
        daemon.communicate()


def test_it_says_that_it_is_ready_feeds_the_watchdog_and_stops_cleanly(service):
    daemon, hear = service("-m", "tablekeeper")
    assert sorted(hear() for _ in range(4)) == ["READY=1", *["WATCHDOG=1"] * 3]
    daemon.send_signal(signal.SIGTERM)
    assert next(word for word in iter(hear, None) if word != "WATCHDOG=1") == "STOPPING=1"
    assert (daemon.wait(30), daemon.stderr.read()) == (0, "")


def test_an_error_in_a_worker_ends_the_daemon_so_that_it_is_restarted(service):
    daemon, _ = service("-c", WITH_A_DYING_WORKER)
    assert daemon.wait(30) == 1
    assert "ZeroDivisionError" in daemon.stderr.read()
