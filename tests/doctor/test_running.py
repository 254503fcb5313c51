"""The commands against a running table, through its control socket."""

import contextlib
import json
import socket
import stat
from pathlib import Path

import pytest

from tablekeeper.app import control_server, control_socket
from tablekeeper.cli import control_client
from tablekeeper.cli.commands import flash
from tablekeeper.engine.commands.lobby import Start
from tablekeeper.errors import CheckFailed
from tablekeeper.virtual.table import uid
from tablekeeper.web.admitted_devices import device_of
from tablekeeper.web.join_code import Invitation
from tests.doctor.running import TIMEOUT, Running, terminal

pytestmark = pytest.mark.slow


@pytest.fixture
def start(caplog):
    started = []

    def start(data):
        started.append(Running(data))
        started[-1].until(lambda: len(started[-1].host.table.sensing.devices.pads) == 9)
        return started[-1]

    yield start
    for each in started:
        each.stop()
    assert [record for record in caplog.get_records("call") if record.exc_info] == []


@pytest.fixture
def daemon(start, tmp_path):
    return start(tmp_path / "data")


def test_set_up_is_mirrored_and_takes_a_typed_name(daemon):
    with terminal("setup", "--data", daemon.data) as shell:
        shell.see("Envelopes").type("99").see("Type a number or a name").type("pieces")
        shell.see("Piece 5").type("2").see("Tap it on any pad")
        daemon.do(lambda: daemon.host.put("piece-1", "pad-1"))
        shell.see("on piece 1 already")
        daemon.do(lambda: daemon.host.put("piece-2", "pad-1"))
        shell.see("Type a name").type("x" * 5000).see("at most 40").type(" Zoe {1} ")
        shell.see("Piece 2 is Zoe {1}.").type("back").type("d").see("seats 8/8")
        assert shell.process.wait(TIMEOUT) == 0
    assert [(p.piece, p.name) for p in daemon.table.records.people.values()] == [
        ("piece-2", "Zoe {1}")
    ]


def test_a_terminal_that_dies_gives_the_table_back(daemon):
    with daemon.connect() as link:
        link.sendall(b'{"type":"SetUp","part":"seats"}\n')
        daemon.until(lambda: daemon.table.view.poster)
    daemon.until(lambda: not daemon.table.view.poster and not daemon.table.view.menu)


def test_the_live_view_follows_the_table_until_its_power_is_cut(daemon):
    with terminal("doctor", "--live", "--data", daemon.data) as shell:
        shell.see("Boards spaces")
        daemon.do(lambda: daemon.host.put("envelope-2", "pad-3"))
        shell.see("envelope 2").see("50 reads in 50 polls/s")
        daemon.do(daemon.host.power_cut)
        assert shell.see("The table stopped").process.wait(TIMEOUT) == 1


def test_the_bundle_holds_no_code_and_no_token(daemon, command, tmp_path):
    phones, cookie = daemon.server._phones, "Zx9_-kQw3hT7uV2mN8pL4rS6yB1cD5fG0aEiJoHtWsU"
    code, device = daemon.do(phones.admission.code.issue), device_of(cookie, here=False)
    daemon.do(lambda: phones.admission.admit(device, code, "a phone"))
    daemon.do(lambda: phones.join_poster.show(Invitation("table:80", code)))
    log = tmp_path / "bin" / "journalctl"
    log.write_text(f"#!/bin/sh\necho 'GET /#{code} by {cookie}'; echo 'Seat 9 caught fire'")
    log.chmod(0o755)
    (tmp_path / "tablekeeper-report.txt").write_text("an earlier one")
    status, output, _ = command("doctor", "--data", daemon.data, "--bundle")
    assert (status, "It is running." in output) == (0, True)
    report = (tmp_path / "tablekeeper-report-2.txt").read_text()
    for wanted in ("gpiozero 2", "No check failed", "[adigma]", uid("red-1"), "caught fire"):
        assert wanted in report
    for secret in (f"#{code}", f"{code[:3]} {code[3:]}", f'"{code}"', cookie, device.id):
        assert secret not in report


def test_a_bundle_replaces_an_earlier_one_but_no_other_file(daemon, command, tmp_path):
    script, report = tmp_path / "bug.txt", tmp_path / "report.txt"
    script.write_text("press 1")
    report.write_text("==== Versions ====\n")
    status, _, said = command("doctor", "--data", daemon.data, "--bundle", script)
    assert (status, "is not a report" in said, script.read_text()) == (2, True, "press 1")
    assert command("doctor", "--data", daemon.data, "--bundle", report)[0] == 0
    assert "No check failed" in report.read_text()


def test_the_doctor_finds_the_usual_table_and_notices_changed_settings(start, command, tmp_path):
    start(None)
    (tmp_path / "table.toml").write_text("[display]\ncontrast = 9")
    assert "runs with other settings" in command("doctor")[1]


def test_flash_borrows_the_ports_and_gives_them_back(daemon, command, monkeypatch):
    def load(port, find):
        assert daemon.do(lambda: (daemon.nodes_up, daemon.table.report()["paused"])) == (0, True)
        with pytest.raises(Exception, match="Another"), control_client.borrowed_ports(daemon.data):
            pass
        raise CheckFailed("It went wrong.")

    for job in (lambda: daemon.host.press("big-1"), lambda: daemon.host.key(1, "2")):
        daemon.do(job)
    daemon.until(lambda: daemon.table.view.game == "die" and daemon.table.view.joined)
    daemon.do(lambda: daemon.table.submit(Start(1)))
    monkeypatch.setattr(flash, "load", load)
    assert command("flash", "/dev/null", "--data", daemon.data)[::2] == (1, "It went wrong.\n")
    daemon.until(lambda: daemon.nodes_up == 10 and not daemon.table.view.faults)


def test_bad_messages_harm_nothing(daemon):
    before = daemon.do(daemon.table.report)
    for message in (b"", b"{", b"\xff", b"[" * 9000, b'{"type":"Typed","text":""}', b"x" * 20_000):
        with daemon.connect() as link, link.makefile("rb") as replies:
            link.sendall(message + b"\n")
            assert json.loads(replies.readline())["type"] == "Refused"
    assert daemon.do(daemon.table.report) == before


def test_one_caller_too_many_is_turned_away(daemon):
    with contextlib.ExitStack() as stack:
        links = [
            stack.enter_context(daemon.connect()) for _ in range(control_server.MOST_CALLERS + 1)
        ]
        assert links[-1].recv(1) == b""
        links[0].sendall(b'{"type":"Follow"}\n')
        assert links[0].recv(1) == b"{"


def test_the_socket_is_for_the_group_in_the_runtime_directory(tmp_path, monkeypatch):
    control_socket.SERVICE_SOCKET.parent.mkdir()
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(control_socket.SERVICE_SOCKET.parent))
    with control_socket.listening(tmp_path / "installed"):
        assert stat.S_IMODE(control_socket.SERVICE_SOCKET.stat().st_mode) == 0o660
        for data in (None, tmp_path / "installed"):
            control_socket.connect(control_socket.places(data, None)).close()
        assert control_socket.connect(control_socket.places(tmp_path / "other", None)) is None
        assert control_socket.connect(control_socket.places(None, virtual=True)) is None
    assert not control_socket.SERVICE_SOCKET.exists()


def test_a_long_path_and_a_socket_left_by_a_kill_are_no_obstacle(tmp_path):
    (data := tmp_path / ("long" * 40)).mkdir()
    with contextlib.chdir(data), socket.socket(socket.AF_UNIX) as killed:
        killed.bind("control")
    assert control_socket.connect([data / "control"]) is None
    with control_socket.listening(data):
        control_socket.connect([data / "control"]).close()


def test_a_file_in_the_sockets_place_is_kept_and_the_table_runs(tmp_path, caplog):
    (tmp_path / "control").write_text("mine")
    with control_socket.listening(tmp_path) as listener:
        assert listener is None
    assert (Path("control").read_text(), "cannot be made" in caplog.text) == ("mine", True)


def test_no_permission_gives_the_fix(command, monkeypatch):
    def forbid(link, address):
        raise PermissionError

    monkeypatch.setattr(socket.socket, "connect", forbid)
    status, _, errors = command("doctor")
    assert (status, "usermod -aG tablekeeper" in errors) == (1, True)
