"""A new table of USB parts, from its first install to its removal. The tests run in order."""

import time

import pytest

from tests.guest.machine import TIMEOUT
from tests.readers.models.rdm6300 import frame

pytestmark = pytest.mark.timeout(2 * TIMEOUT)

NUMPAD = {"#": "kp_enter", "+": "kp_add", "*": "kp_multiply"}
SEAT_PORTS = {1: 3, 2: 1, 3: 5, 4: 2, 5: 4}
READER_PORT, OWNERS_PORT = 6, 7
CARD = "4077123985"


def test_the_starter_is_installed_on_a_fresh_machine(guest):
    guest.run("useradd -m maker; cp -r /src/examples/pig /root")
    said = guest.run(
        "cd /root; SUDO_USER=maker /src/systemd/install --build starter --add-game pig"
    )
    assert "Restart the Pi to finish turning on /dev/i2c-1 /dev/spidev0.0." in said
    assert guest.run(f"stat -c %U /proc/{guest.service('MainPID')}") == "tablekeeper"
    assert guest.run("cat /etc/feature-i2c /etc/feature-spi").split() == ["0", "0"]
    assert "wifi.powersave=2" in guest.run("cat /etc/NetworkManager/conf.d/*")
    assert guest.run("ls /run/log/journal") == ""
    guest.expect("faults", ["display", "pad-table"])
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
    command = f"runuser -u maker -- tablekeeper setup {name}"  # it fails if the guest is too slow
    guest.run(f"cd /; for try in 1 2 3; do {command} && break; done >/tmp/{name} 2>&1 &")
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
    guest.expect("faults", ["display"])


def play_a_round(guest, number):
    """Seat N gives the next seat N points, so only the right seating gives these scores."""
    guest.run("printf '\\033c' >/dev/tty1")
    before = [seat["score"] for seat in guest.report()["seats"].values()]
    numpad(guest, 1, "#")
    guest.expect("phase", "solve")
    tap(guest)
    guest.until(lambda: guest.report()["seats"]["2"]["holding"] == 3)
    numpad(guest, 2, "12450+")
    guest.expect("phase", "grade")
    for seat in SEAT_PORTS:
        numpad(guest, seat, f"{seat}#")
    numpad(guest, 1, "+")
    guest.expect("phase", "advance")
    after = [seat["score"] for seat in guest.report()["seats"].values()]
    # Seat 2 shouted with the fewest points, so each of the others gets one more.
    assert [new - old for old, new in zip(before, after, strict=True)] == [6, 1, 3, 4, 5]
    for seat in SEAT_PORTS:
        numpad(guest, seat, "0#")
    numpad(guest, 1, "+")
    guest.expect("round", number + 1)
    guest.type(OWNERS_PORT, "owner")
    guest.until(lambda: "owner" in guest.run("cat /dev/vcs1"))
    assert guest.run("cat /dev/vcs1") == "owner"


def test_they_play_a_round_and_only_the_owners_keyboard_reaches_the_login_prompt(guest):
    for seat in SEAT_PORTS:
        numpad(guest, seat, "+")
    numpad(guest, 1, "#")
    guest.expect("phase", "prepare")
    play_a_round(guest, 1)


def test_they_keep_their_seats_when_they_are_replugged_in_another_order(guest):
    before = input_files(guest)
    for port in SEAT_PORTS.values():
        guest.unplug_keyboard(port)
    guest.until(lambda: len(guest.report()["faults"]) == 6)
    for count, port in enumerate((2, 5, 4, 3, 1), start=3):
        guest.plug_keyboard(port)
        guest.until(lambda count=count: len(input_files(guest)) == count)
    guest.expect("faults", ["display"])
    assert all(old != new for old, new in zip(before[:5], input_files(guest), strict=False))
    play_a_round(guest, 2)


def test_they_keep_their_seats_through_a_power_cut(guest):
    time.sleep(3)
    with guest.game_intact():
        guest.pull_the_plug()
        guest.boot()
        guest.wait_for_service()
    guest.press("menu")
    guest.expect("paused", False)
    play_a_round(guest, 3)
    assert "tablekeeper" in guest.run("journalctl --boot -1 --unit tablekeeper").lower()


def test_a_serial_reader_that_is_plugged_in_later_is_found(guest):
    reader = '[readers.seat-4]\nkind = "rdm6300"\nport = "/dev/ttyUSB0"'
    guest.run(f"echo '{reader}' >>/etc/tablekeeper/table.toml; systemctl restart tablekeeper")
    guest.expect("faults", ["display", "pad-4"])
    guest.plug_serial_reader()
    guest.expect("faults", ["display"])
    set_up(guest, "envelope-1", lambda: guest.send_from_reader(frame("0a00c4e2f1")))


def test_a_plug_in_game_outlasts_its_source_and_an_upgrade_until_it_is_removed(guest):
    has_pig = "tablekeeper play - <<<$'keys 1 5\\nexpect game \"pig\"'"
    guest.run("rm -r /root/pig; /src/systemd/install")
    guest.run(has_pig)
    guest.run("/src/systemd/install --remove-game pig")
    assert guest.attempt(has_pig)[0] == 1


def test_removing_it_undoes_its_changes_to_the_machine(guest):
    guest.run("/src/systemd/install --uninstall")
    assert guest.run("cat /etc/feature-i2c /etc/feature-spi; id -nG maker").split() == [
        "1",
        "1",
        "maker",
    ]
    places = "/etc/NetworkManager /etc/systemd/journald* /dev/input"
    assert guest.run(f"find {places} -name '*tablekeeper*' -o -user tablekeeper") == ""
