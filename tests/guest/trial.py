"""`make test-guest`: one guest's life, from the installer on. The tests run in order."""

import contextlib
import time

import pytest

from tests.guest.machine import Guest, make_disk

SETTINGS = """
[nodes]
ports = ["/dev/ttyS1"]
[buzzer]
kind = "active"
[adigma]
hourglass_seconds = 600
[gpio]
backend = "lgpio"
"""


@pytest.fixture(scope="module")
def guest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guest")
    make_disk(folder)
    machine = Guest(folder)
    machine.boot()
    yield machine
    machine.pull_the_plug()
    (folder / "disk").unlink()


def expect(guest, field, value):
    guest.until(lambda: guest.report()[field] == value)


def wait_for_service(guest, other_than="0"):
    def is_up():
        return guest.service("MainPID") != other_than and guest.service("SubState") == "running"

    guest.until(is_up, seconds=600)


@contextlib.contextmanager
def game_intact(guest):
    expect(guest, "faults", ["display"])
    before = guest.report()
    yield
    time.sleep(5)  # a node that has not answered by now shows as a fault
    expect(guest, "faults", ["display"])
    assert guest.report() == {**before, "paused": True, "refused": None}


def type_for_both(guest, own, lent, then):
    """Seat 1 has the only keypad, and lends it to seat 2. Then it confirms."""
    guest.keys(own)
    time.sleep(2)
    guest.press("menu")
    expect(guest, "paused", True)
    guest.keys(f"*62{lent}")
    time.sleep(2)
    guest.press("big-1")
    expect(guest, "phase", then)


def test_the_installer_starts_the_service_as_its_own_user(guest):
    guest.run(f"useradd -m maker; cat >/root/table.toml <<'END'{SETTINGS}END")
    guest.run("SUDO_USER=maker /src/systemd/install --config /root/table.toml")
    assert guest.service("SubState") == "running"
    assert guest.run(f"stat -c %U /proc/{guest.service('MainPID')}") == "tablekeeper"
    assert guest.run("cat /var/log/raspi-config") == "nonint do_i2c 0"
    expect(guest, "faults", ["display"])


def test_a_node_on_a_serial_port_is_set_up_at_the_table(guest):
    for button in ("glass", "glass"):  # Set up, Begin
        guest.press(button)
        time.sleep(3)
    guest.keys("5")
    time.sleep(3)
    for button in ("menu", "menu"):  # Done, Done
        guest.press(button)
    guest.keys("2")
    expect(guest, "game", "die")
    guest.keys("1")
    expect(guest, "game", "adigma")


def test_the_doctor_reaches_the_service_without_sudo(guest):
    status, said = guest.attempt("cd /; runuser -u maker -- tablekeeper doctor")
    assert (status, "ttyS1" in said, "I2C" in said) == (1, True, True), said


@pytest.mark.parametrize("backend", ["rpigpio", "lgpio"])
def test_every_edge_arrives_under_each_back_end(guest, backend):
    guest.run(f"""sed -i 's/^backend.*/backend = "{backend}"/' /etc/tablekeeper/table.toml""")
    guest.run("systemctl restart tablekeeper")
    for press in range(10):
        guest.press("menu")
        expect(guest, "paused", press % 2 == 0)
    assert "Failed with result" not in guest.run("journalctl -u tablekeeper")


def test_a_second_daemon_is_told_who_has_the_pins(guest):
    status, said = guest.attempt("cd /; runuser -u maker -- tablekeeper run --port 0")
    assert (status, "GPIO 12" in said, "Traceback" in said) == (1, True, False), said


def test_a_game_is_played_with_buttons_docks_and_the_node(guest):
    for envelope in range(1, 6):
        guest.ground(f"dock-{envelope}", True)
    guest.press("big-1")
    guest.press("big-2")
    guest.until(lambda: len(guest.report()["seats"]) == 2)
    guest.keys("##")
    expect(guest, "phase", "solve")
    guest.ground("dock-5", False)
    time.sleep(2)
    guest.keys("5")
    expect(guest, "challenges", [{"seat": 1, "envelope": 5}])
    guest.ground("dock-5", True)
    expect(guest, "hourglass", None)
    guest.keys("12345")
    guest.until(lambda: guest.report()["seats"]["1"].get("held") == [1, 2, 3, 4, 5])
    guest.press("big-1")
    expect(guest, "phase", "grade")
    type_for_both(guest, "7#", "4#", then="advance")
    assert [seat["score"] for seat in guest.report()["seats"].values()] == [4, 8]
    type_for_both(guest, "3#", "5#", then="uncover")


def test_a_hung_daemon_is_restarted_by_the_watchdog(guest):
    hung = guest.service("MainPID")
    with game_intact(guest):
        guest.run(f"kill -STOP {hung}")
        wait_for_service(guest, other_than=hung)
    log = guest.run("journalctl -u tablekeeper")
    assert ("Watchdog timeout" in log, "Traceback" in log) == (True, False), log


def test_the_game_survives_the_guest_being_killed(guest):
    guest.keys("*120#")
    expect(guest, "uncovering", 5)
    time.sleep(3)  # a step that is not on disk within a second shows as a fault
    with game_intact(guest):
        guest.pull_the_plug()
        guest.boot()
        wait_for_service(guest)
    guest.keys("*2")
    expect(guest, "uncovering", 3)


def test_an_upgrade_keeps_the_game_and_the_settings(guest):
    old = guest.run("readlink /opt/tablekeeper/current; cat /etc/tablekeeper/table.toml").split()
    with game_intact(guest):
        guest.run("/src/systemd/install")
    new = guest.run("readlink /opt/tablekeeper/current; cat /etc/tablekeeper/table.toml").split()
    assert (new[0] != old[0], new[1:]) == (True, old[1:])
    assert guest.run("ls -d /opt/tablekeeper/release-*") == new[0]


def test_an_upgrade_that_does_not_start_is_rolled_back(guest):
    guest.run("echo 'raise SystemExit(1)' >>/src/controller/tablekeeper/cli/commands/run.py")
    with game_intact(guest):
        status, said = guest.attempt("/src/systemd/install")
    assert (status, "the old one is back" in said) == (1, True), said


def test_the_menu_powers_the_machine_off(guest):
    with game_intact(guest):
        guest.keys("*9#")
        assert guest.qemu.wait(300) == 0
        guest.boot()
        wait_for_service(guest)


def test_removing_it_keeps_the_games(guest):
    guest.run("/src/systemd/install --uninstall")
    guest.run("rm -r /etc/systemd/system/tablekeeper.service.d")  # the guest's own
    assert guest.run("find /opt /etc /usr/local -name '*tablekeeper*'") == "/etc/tablekeeper"
    assert "journal.sqlite3" in guest.run("ls /var/lib/tablekeeper")
