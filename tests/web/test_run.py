"""The web server's part in `tablekeeper run`."""

import argparse
import asyncio
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tablekeeper.app.config import configure
from tablekeeper.app.web_service import Web
from tablekeeper.cli.main import main
from tests.rig import Rig
from tests.web.client import Client
from tests.web.daemon import LAN_ADDRESS, TIMEOUT

pytestmark = pytest.mark.slow

_IDLE_DAEMON = """
import asyncio, sys
from tablekeeper.cli.commands import run
from tablekeeper.cli.main import main

def stop_soon(state):
    asyncio.get_running_loop().call_later(0.2, sys.exit, 0)

run.notify = stop_soon
try:
    main(["run", "--virtual", "--config", "table.toml", "--data", "data"])
finally:
    print(sorted({"starlette", "uvicorn", "websockets", "h11", "paho", "segno"} & set(sys.modules)))
"""


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


def _run(folder, *command):
    return subprocess.run(
        [sys.executable, *command], cwd=folder, capture_output=True, text=True, timeout=TIMEOUT
    )


def test_a_port_in_use_is_one_sentence_and_leaves_the_data_alone(tmp_path, taken):
    flags = ("--virtual", "--port", str(taken), "--data", "data")
    done = _run(tmp_path, "-m", "tablekeeper", "run", *flags)
    assert done.returncode == 2
    assert done.stderr == (
        f"Port {taken} is in use, perhaps by another tablekeeper: "
        "stop that, or choose another with --port or [web] port.\n"
    )
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("enabled", "warned"), [(True, True), (False, False)])
def test_a_real_table_plays_on_without_its_port(tmp_path, taken, capsys, enabled, warned):
    rig = Rig()
    config = configure({"web": {"port": taken, "enabled": enabled}})
    web = Web(config, argparse.Namespace(port=None, lan=False, virtual=False))

    async def serve():
        with web.listening():
            async with web.serving(rig.hands.daemon, tmp_path):
                assert web.phones is None

    with ThreadPoolExecutor() as aside:  # Playwright may have this thread's loop
        aside.submit(asyncio.run, serve()).result()
    assert ("is in use" in capsys.readouterr().err) == warned
    assert (rig.view.notice is not None) == warned


@pytest.mark.parametrize("port", ["-1", "65536", "http"])
def test_a_port_that_cannot_be_is_refused(port, capsys):
    assert main(["run", "--virtual", "--port", port]) == 2
    assert "use 0 to 65535" in capsys.readouterr().err


def test_the_server_is_not_loaded_while_the_web_is_off(tmp_path):
    (tmp_path / "table.toml").write_text("web.enabled = false")
    assert _run(tmp_path, "-c", _IDLE_DAEMON).stdout == "[]\n"


def test_a_phone_that_calls_at_once_is_answered_and_no_listener_holds_up_the_end(start_daemon):
    daemon = start_daemon(flags=["--lan"])
    with socket.create_connection((LAN_ADDRESS, daemon.port), TIMEOUT) as phone:
        phone.sendall(f"GET /join HTTP/1.1\r\nHost: {LAN_ADDRESS}\r\n\r\n".encode())
        assert phone.recv(12) == b"HTTP/1.1 200"
    here = Client(daemon.port, here=True)
    events, page = here.events(), here.open()
    assert page.ask("ping") is None
    daemon.stop()
    assert (daemon.process.returncode, list(events)) == (0, [])
