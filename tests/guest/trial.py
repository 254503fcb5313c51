"""`make test-guest`: one guest's life, from the installer on. The tests run in order."""

import contextlib
import time

import pytest

from tests.guest.machine import TIMEOUT, Guest, make_disk
from tests.readers.models.rdm6300 import frame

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
NUMPAD = {"#": "kp_enter", "+": "kp_add", "*": "kp_multiply"}
SEAT_PORTS = {1: 3, 2: 1, 3: 5, 4: 2, 5: 4}
READER_PORT, OWNERS_PORT = 6, 7
CARD = "4077123985"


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
    after = guest.report()  # a later release has more fields, in each seat too
    for seat, fields in after["seats"].items():
        after["seats"][seat] = {name: fields[name] for name in before["seats"][seat]}
    assert {name: after[name] for name in before} == {**before, "paused": True, "refused": None}


def stop_hook_works(guest):
    """Kill the daemon, and see that the unit's hook names a module that this release has."""
    killed = guest.service("MainPID")
    guest.run(f"kill -KILL {killed}")
    wait_for_service(guest, other_than=killed)
    return "No module named" not in guest.run("journalctl -u tablekeeper")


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


def test_the_first_release_is_installed(guest):
    guest.run(f"useradd -m maker; cat >/root/table.toml <<'END'{SETTINGS}END")
    guest.run("/released/systemd/install --config /root/table.toml")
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


def test_an_upgrade_that_does_not_start_leaves_the_old_unit_settings_and_data(guest):
    files = "cat /etc/systemd/system/tablekeeper.service /etc/tablekeeper/table.toml; ls /opt/*"
    before = guest.run(files)
    guest.run("cp -r /src /broken")
    guest.run(f"cat >>/broken/controller/tablekeeper/cli/commands/run.py <<'END'{SPOILER}END")
    with game_intact(guest):
        status, said = guest.attempt("/broken/systemd/install --build starter")
        assert (status, "the old one is back" in said) == (1, True), said
        assert (guest.run(files), stop_hook_works(guest)) == (before, True)
    assert "damaged" not in guest.run("ls /var/lib/tablekeeper")


def test_an_upgrade_keeps_the_game_and_the_settings(guest):
    old = guest.run("readlink /opt/tablekeeper/current; cat /etc/tablekeeper/table.toml").split()
    with game_intact(guest):
        guest.run("SUDO_USER=maker /src/systemd/install")
        assert stop_hook_works(guest)
    new = guest.run("readlink /opt/tablekeeper/current; cat /etc/tablekeeper/table.toml").split()
    assert (new[0] != old[0], new[1:]) == (True, old[1:])
    assert guest.run("ls -d /opt/tablekeeper/release-*") == new[0]


def test_going_back_to_the_first_release_by_hand_and_forward_again(guest):
    report = guest.report()
    guest.run("systemctl stop tablekeeper && mkdir /away && mv /var/lib/tablekeeper/* /away")
    guest.run("cp -p /away/format-1.bak /var/lib/tablekeeper/journal.sqlite3")
    guest.run("/released/systemd/install")
    expect(guest, "uncovering", report["uncovering"])
    assert stop_hook_works(guest)
    with game_intact(guest):
        guest.run("/src/systemd/install")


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
        expect(guest, "paused", paused == (press % 2 == 1))
    assert guest.service("NRestarts") == "0"


def test_a_second_daemon_is_told_who_has_the_pins(guest):
    status, said = guest.attempt("cd /; runuser -u maker -- tablekeeper run --port 0")
    assert (status, "GPIO 12" in said, "Traceback" in said) == (1, True, False), said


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


def test_the_menu_powers_the_machine_off(guest):
    with game_intact(guest):
        guest.keys("*9#")
        assert guest.qemu.wait(300) == 0
        guest.boot()
        wait_for_service(guest)


def test_a_plug_in_game_is_added_outlasts_its_source_and_an_upgrade_and_is_removed(guest):
    def has_pig():
        return (
            guest.attempt(
                "printf 'keys 1 5\\nexpect game \"pig\"\\n' >/tmp/s; tablekeeper play /tmp/s"
            )[0]
            == 0
        )

    status, said = guest.attempt("/src/systemd/install --add-game segno")
    assert (status, "has no tablekeeper.games entry point" in said, has_pig()) == (
        2,
        True,
        False,
    ), said
    guest.run("cp -r /src/examples/pig /root; cd /root; /src/systemd/install --add-game pig")
    assert has_pig()
    guest.run("rm -r /root/pig; /src/systemd/install")
    assert has_pig()
    with game_intact(guest):
        guest.run("/src/systemd/install --remove-game pig")
    assert not has_pig()


def test_removing_it_keeps_the_games(guest):
    guest.run("/src/systemd/install --uninstall")
    left = guest.run("find /opt /etc /usr/local -name '*tablekeeper*' ! -name '*.service.d'")
    assert left == "/etc/tablekeeper"
    assert "journal.sqlite3" in guest.run("ls /var/lib/tablekeeper")


def test_the_starter_is_installed_on_a_fresh_machine(guest):
    guest.run("rm -r /etc/tablekeeper /var/lib/tablekeeper /etc/feature-*")
    said = guest.run("SUDO_USER=maker /src/systemd/install --build starter")
    assert "Restart the Pi to finish turning on /dev/spidev0.0" in said
    assert guest.run(f"stat -c %U /proc/{guest.service('MainPID')}") == "tablekeeper"
    assert guest.run("cat /etc/feature-i2c /etc/feature-spi").split() == ["0", "0"]
    assert "wifi.powersave=2" in guest.run("cat /etc/NetworkManager/conf.d/*")
    assert guest.run("ls /run/log/journal") == ""
    expect(guest, "faults", ["display", "pad-table"])
    said = guest.attempt("cd /; runuser -u maker -- tablekeeper doctor")[1]
    assert "RC522 on /dev/spidev0.0 is on a bus that is turned off" in " ".join(said.split()), said


@pytest.mark.parametrize(
    ("kind", "numbers", "mode", "allowed"),
    [
        ("I2C", "c 89 1", "<>", True),
        ("SPI", "c 153 0", "<>", True),
        ("a Pico", "c 166 0", "<>", True),
        ("a USB-serial adapter", "c 188 0", "<>", True),
        ("reading input", "c 13 64", "<", True),
        ("writing input", "c 13 64", ">", False),
        ("the disk", "b 254 0", "<", False),
        ("the screen's text", "c 7 1", "<", False),
    ],
)
def test_the_service_may_open_only_the_listed_devices(guest, kind, numbers, mode, allowed):
    """As root, so that only the list can refuse. An absent device gives another error."""
    guest.run(f"rm -f /dev/probe; mknod /dev/probe {numbers}")
    join = "echo $$ >/sys/fs/cgroup/system.slice/tablekeeper.service/cgroup.procs"
    said = guest.attempt(f"{join} && echo joined && exec 3{mode}/dev/probe")[1]
    assert ("joined" in said, "not permitted" not in said) == (True, allowed), said


def numpad(guest, seat, keys):
    guest.type(SEAT_PORTS[seat], [NUMPAD.get(key, f"kp_{key}") for key in keys])


def tap(guest):
    guest.type(READER_PORT, [*CARD, "ret"], seconds=0.024)


def set_up(guest, name, touch):
    """Through the terminal. The touch is repeated, as a person would, until it is taken."""
    guest.run(f"cd /; runuser -u maker -- tablekeeper setup {name} >/tmp/{name} 2>&1 &")
    guest.until(lambda: "Follow" in guest.run(f"cat /tmp/{name} || true"))

    def is_taken():
        touch()
        time.sleep(2)
        return "Set up so far" in guest.run(f"cat /tmp/{name}")

    guest.until(is_taken)


def input_files(guest):
    """Each keyboard's file, in the order of the USB ports."""
    return guest.run("readlink /dev/input/by-path/*usb*event-kbd || true").split()


def test_five_identical_keypads_and_a_reader_are_enrolled_by_touch(guest):
    guest.run("cp /src/hardware/examples/usb.toml /etc/tablekeeper/table.toml")
    guest.run("systemctl restart tablekeeper")
    for count, port in enumerate([*SEAT_PORTS.values(), READER_PORT, OWNERS_PORT], start=1):
        guest.plug_keyboard(port)
        guest.until(lambda count=count: len(input_files(guest)) == count)
    for seat in SEAT_PORTS:
        set_up(guest, f"seat-{seat}", lambda seat=seat: numpad(guest, seat, "5"))
    set_up(guest, "pad-2", lambda: tap(guest))
    set_up(guest, "envelope-3", lambda: tap(guest))
    expect(guest, "faults", ["display"])


def play_a_round(guest, number):
    """Seat N gives the next seat N points, so only the right seating gives these scores."""
    guest.run("printf '\\033c' >/dev/tty1")
    before = [seat["score"] for seat in guest.report()["seats"].values()]
    numpad(guest, 1, "#")
    expect(guest, "phase", "solve")
    tap(guest)
    guest.until(lambda: guest.report()["seats"]["2"]["holding"] == 3)
    numpad(guest, 2, "12450+")
    expect(guest, "phase", "grade")
    for seat in SEAT_PORTS:
        numpad(guest, seat, f"{seat}#")
    numpad(guest, 1, "+")
    expect(guest, "phase", "advance")
    after = [seat["score"] for seat in guest.report()["seats"].values()]
    # Seat 2 shouted with the fewest points, so each of the others gets one more.
    assert [new - old for old, new in zip(before, after, strict=True)] == [6, 1, 3, 4, 5]
    for seat in SEAT_PORTS:
        numpad(guest, seat, "0#")
    numpad(guest, 1, "+")
    expect(guest, "round", number + 1)
    guest.type(OWNERS_PORT, "owner")
    guest.until(lambda: "owner" in guest.run("cat /dev/vcs1"))
    assert guest.run("cat /dev/vcs1") == "owner"


def test_they_play_a_round_and_only_the_owners_keyboard_reaches_the_login_prompt(guest):
    for seat in SEAT_PORTS:
        numpad(guest, seat, "+")
    numpad(guest, 1, "#")
    expect(guest, "phase", "prepare")
    play_a_round(guest, 1)


def test_they_keep_their_seats_when_they_are_replugged_in_another_order(guest):
    before = input_files(guest)
    for port in SEAT_PORTS.values():
        guest.unplug_keyboard(port)
    guest.until(lambda: len(guest.report()["faults"]) == 6)
    for count, port in enumerate((2, 5, 4, 3, 1), start=3):
        guest.plug_keyboard(port)
        guest.until(lambda count=count: len(input_files(guest)) == count)
    expect(guest, "faults", ["display"])
    assert all(old != new for old, new in zip(before[:5], input_files(guest), strict=False))
    play_a_round(guest, 2)


def test_they_keep_their_seats_through_a_power_cut(guest):
    time.sleep(3)
    with game_intact(guest):
        guest.pull_the_plug()
        guest.boot()
        wait_for_service(guest)
    guest.press("menu")
    expect(guest, "paused", False)
    play_a_round(guest, 3)
    assert "tablekeeper" in guest.run("journalctl --boot -1 --unit tablekeeper").lower()


def test_a_serial_reader_that_is_plugged_in_later_is_found(guest):
    reader = '[readers.seat-4]\nkind = "rdm6300"\nport = "/dev/ttyUSB0"'
    guest.run(f"echo '{reader}' >>/etc/tablekeeper/table.toml; systemctl restart tablekeeper")
    expect(guest, "faults", ["display", "pad-4"])
    guest.plug_serial_reader()
    expect(guest, "faults", ["display"])
    set_up(guest, "envelope-1", lambda: guest.send_from_reader(frame("0a00c4e2f1")))


def test_removing_it_undoes_its_changes_to_the_machine(guest):
    guest.run("/src/systemd/install --uninstall")
    assert guest.run("cat /etc/feature-i2c /etc/feature-spi; id -nG maker").split() == [
        "1",
        "1",
        "maker",
    ]
    places = "/etc/NetworkManager /etc/systemd/journald* /dev/input"
    assert guest.run(f"find {places} -name '*tablekeeper*' -o -user tablekeeper") == ""
