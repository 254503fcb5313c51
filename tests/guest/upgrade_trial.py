"""A table with a node, from the last release through an upgrade. The tests run in order."""

import time

import pytest

from tests.guest.machine import FIRMWARE, RELEASED_FIRMWARE, TIMEOUT

pytestmark = pytest.mark.timeout(2 * TIMEOUT)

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
# Appended to the `run` command, this spoils the data and then fails.
SPOILER = """
def run(arguments):
    for path in __import__("pathlib").Path("/var/lib/tablekeeper").glob("*.*"):
        path.write_text("spoiled")
    raise SystemExit(2)
"""


def stop_hook_works(guest):
    """Kill the daemon, and see that the unit's hook names a module that this release has."""
    killed = guest.service("MainPID")
    guest.run(f"kill -KILL {killed}")
    guest.wait_for_service(other_than=killed)
    return "No module named" not in guest.run("journalctl -u tablekeeper")


def type_for_both(guest, own, lent, then):
    """Seat 1 has the only keypad, and lends it to seat 2. Then it confirms."""
    guest.keys(own)
    time.sleep(2)
    guest.press("menu")
    guest.expect("paused", True)
    guest.keys(f"*62{lent}")
    time.sleep(2)
    guest.press("big-1")
    guest.expect("phase", then)


def test_the_last_release_is_installed(guest):
    guest.flash_node(RELEASED_FIRMWARE)
    guest.run(f"useradd -m maker; cat >/root/table.toml <<'END'{SETTINGS}END")
    guest.run("/released/systemd/install --config /root/table.toml")
    guest.expect("faults", ["display"])


def test_a_node_on_a_serial_port_is_set_up_at_the_table(guest):
    for button in ("glass", "glass"):  # Set up, Begin
        guest.press(button)
        time.sleep(3)
    guest.keys("5")
    time.sleep(3)
    for button in ("menu", "menu"):  # Done, Done
        guest.press(button)
    guest.keys("2")
    guest.expect("game", "die")
    guest.keys("1")
    guest.expect("game", "adigma")


def test_a_game_is_played_with_buttons_docks_and_the_node(guest):
    for envelope in range(1, 6):
        guest.ground(f"dock-{envelope}", True)
    guest.press("big-1")
    guest.press("big-2")
    guest.until(lambda: len(guest.report()["seats"]) == 2)
    guest.keys("##")
    guest.expect("phase", "solve")
    guest.ground("dock-5", False)
    time.sleep(2)
    guest.keys("5")
    guest.expect("challenges", [{"seat": 1, "envelope": 5}])
    guest.ground("dock-5", True)
    guest.expect("hourglass", None)
    guest.keys("12345")
    guest.until(lambda: guest.report()["seats"]["1"].get("held") == [1, 2, 3, 4, 5])
    guest.press("big-1")
    guest.expect("phase", "grade")
    type_for_both(guest, "7#", "4#", then="advance")
    assert [seat["score"] for seat in guest.report()["seats"].values()] == [4, 8]
    type_for_both(guest, "3#", "5#", then="uncover")


def test_an_upgrade_that_does_not_start_leaves_the_old_unit_settings_and_data(guest):
    files = "cat /etc/systemd/system/tablekeeper.service /etc/tablekeeper/table.toml"
    files += "; ls -d /opt/tablekeeper/release-*; readlink /opt/tablekeeper/current"
    before = guest.run(files)
    guest.run("cp -r /src /broken")
    guest.run(f"cat >>/broken/controller/tablekeeper/cli/commands/run.py <<'END'{SPOILER}END")
    with guest.game_intact():
        status, said = guest.attempt("/broken/systemd/install --build starter")
        assert (status, "the old one is back" in said) == (1, True), said
        assert (guest.run(files), stop_hook_works(guest)) == (before, True)
    assert "damaged" not in guest.run("ls /var/lib/tablekeeper")


def test_an_upgrade_keeps_the_game_and_the_settings(guest):
    old = guest.run("readlink /opt/tablekeeper/current; cat /etc/tablekeeper/table.toml").split()
    with guest.game_intact():
        guest.run("SUDO_USER=maker /src/systemd/install")
        guest.expect("faults", ["display", "seat-1"])
        guest.until(lambda: "tablekeeper flash" in guest.attempt("tablekeeper doctor")[1])
        guest.flash_node(FIRMWARE)
        assert stop_hook_works(guest)
    new = guest.run("readlink /opt/tablekeeper/current; cat /etc/tablekeeper/table.toml").split()
    assert (new[0] != old[0], new[1:]) == (True, old[1:])
    assert guest.run("ls -d /opt/tablekeeper/release-*") == new[0]


def test_the_doctor_reaches_the_service_without_sudo(guest):
    status, said = guest.attempt("cd /; runuser -u maker -- tablekeeper doctor")
    assert (status, "ttyS1" in said, "I2C" in said) == (1, True, True), said


@pytest.mark.parametrize("backend", ["rpigpio", "lgpio"])
def test_every_edge_arrives_under_each_back_end(guest, backend):
    guest.run(f"""sed -i 's/^backend.*/backend = "{backend}"/' /etc/tablekeeper/table.toml""")
    guest.run("systemctl restart tablekeeper")
    paused = guest.report()["paused"]
    for press in range(10):
        guest.press("menu")
        guest.expect("paused", paused == (press % 2 == 1))
    assert guest.service("NRestarts") == "0"


def test_a_second_daemon_is_told_who_has_the_pins(guest):
    status, said = guest.attempt("cd /; runuser -u maker -- tablekeeper run --port 0")
    assert (status, "GPIO 12" in said, "Traceback" in said) == (1, True, False), said


def test_a_hung_daemon_is_restarted_by_the_watchdog(guest):
    hung = guest.service("MainPID")
    with guest.game_intact():
        guest.run(f"kill -STOP {hung}")
        guest.wait_for_service(other_than=hung)
    log = guest.run("journalctl -u tablekeeper")
    assert ("Watchdog timeout" in log, "Traceback" in log) == (True, False), log


def test_the_game_survives_the_guest_being_killed(guest):
    guest.keys("*120#")
    guest.expect("uncovering", 5)
    time.sleep(3)  # a step that is not on disk within a second shows as a fault
    with guest.game_intact():
        guest.pull_the_plug()
        guest.boot()
        guest.wait_for_service()
    guest.keys("*2")
    guest.expect("uncovering", 3)


def test_a_backup_is_restored_under_the_running_service(guest):
    daemon = guest.service("MainPID")
    guest.run("tablekeeper backup /root/table.zip")
    guest.keys("*3")
    guest.expect("uncovering", 5)
    guest.run("tablekeeper restore /root/table.zip")
    guest.until(lambda: "replaced-1" in guest.run("ls /var/lib/tablekeeper"))
    guest.expect("uncovering", 3)
    assert guest.run("find /var/lib/tablekeeper ! -user tablekeeper") == ""
    assert (guest.service("MainPID"), "Adigma" in guest.run("tablekeeper history")) == (
        daemon,
        True,
    )


def test_the_menu_powers_the_machine_off(guest):
    with guest.game_intact():
        guest.keys("*9#")
        assert guest.qemu.wait(300) == 0
        guest.boot()
        guest.wait_for_service()


def test_going_back_to_the_last_release_by_hand(guest):
    guest.run("systemctl stop tablekeeper && mkdir /away && mv /var/lib/tablekeeper/* /away")
    guest.run("cp -p /away/format-2.bak /var/lib/tablekeeper/journal.sqlite3")
    guest.flash_node(RELEASED_FIRMWARE)
    guest.run("/released/systemd/install")
    guest.expect("uncovering", 3)
    assert stop_hook_works(guest)


def test_removing_it_keeps_the_games(guest):
    guest.run("/src/systemd/install --uninstall")
    left = guest.run("find /opt /etc /usr/local -name '*tablekeeper*' ! -name '*.service.d'")
    assert left == "/etc/tablekeeper"
    assert "journal.sqlite3" in guest.run("ls /var/lib/tablekeeper")
