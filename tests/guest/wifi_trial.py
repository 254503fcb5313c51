"""A table that loses its Wi-Fi, on simulated radios and the real NetworkManager. In order.

The phone knows only what it reads off the display, which is the model behind the real driver.
"""

import base64
import json
import re
import shlex
import time
from datetime import date, timedelta

import pytest
from PIL import Image

from tablekeeper.devices.wiring import DEFAULT_PINS
from tablekeeper.network.radio import HOTSPOT_ADDRESS
from tests.guest.machine import LINES, TIMEOUT
from tests.web.client import scan

pytestmark = pytest.mark.timeout(2 * TIMEOUT)

HOME = "Home", "correct horse"
CAFE = 'Zoë\'s "Café"; {1}', "it's: \\ ñ $HOME #1"
WRONG_PASSWORD = "not the password"
HOTSPOT = f"{HOTSPOT_ADDRESS}:8420"
RADIOS = "/src/tests/guest/radios"
FILES = {
    "/etc/systemd/system/radios.service": f"""
[Unit]
Before=NetworkManager.service tablekeeper.service
[Service]
Type=oneshot
ExecStart={RADIOS} plug_in
[Install]
WantedBy=multi-user.target
""",
    "/etc/systemd/system/tablekeeper.service.d/display.conf": """
[Service]
Environment=PYTHONPATH=/src/tests/guest/display
""",
    "/root/table.toml": """
web.lan = true
buzzer.kind = "active"
adigma.hourglass_seconds = 600
gpio.backend = "lgpio"
""",
}
_GLASS = f"{LINES}/sim_gpio{DEFAULT_PINS['glass']}/pull"
ALLOW_A_CHANGE = (
    {"do": "allow", "purpose": "wifi"},
    {"run": f"sleep 2; echo pull-down >{_GLASS}; sleep 0.2; echo pull-up >{_GLASS}; sleep 2"},
)


def radios(guest, command, name="", password=""):
    return guest.run(shlex.join([RADIOS, command, name.encode().hex(), password]))


def phone(guest, address, *steps):
    python = "ip netns exec phone /opt/tablekeeper/current/bin/python /src/tests/guest/phone.py"
    return json.loads(guest.run(f"{python} {address} {shlex.quote(json.dumps(steps))}"))


def read_off_the_display(guest, pattern):
    def found():
        pixels = base64.b64decode(guest.run("base64 /run/tablekeeper/display"))
        return re.fullmatch(pattern, scan(Image.frombytes("1", (128, 64), pixels)) or "")

    return guest.until(found).groups()


def come_in(guest, subnet):
    """Scan the page's code, and give the table's address."""
    address, code = read_off_the_display(guest, rf"http://({re.escape(subnet)}[\d.:]+)/#(\d+)")
    assert phone(guest, address, {"http": "/join", "body": code}) == [[200, "Welcome."]]
    return address


def come_in_by_the_hotspot(guest):
    radios(guest, "phone_joins", *read_off_the_display(guest, r"WIFI:T:WPA;S:(.*);P:(.*);;"))
    return come_in(guest, HOTSPOT_ADDRESS)


def in_use(guest):
    """The name of the table's profile, once it is up."""
    fields = guest.run("nmcli -e no -g GENERAL.STATE,GENERAL.CONNECTION device show wlan0")
    return fields.partition("\n")[2] if fields.startswith("100") else None


def until_hotspot(guest):
    began = time.monotonic()
    guest.until(lambda: in_use(guest) == "tablekeeper-hotspot")
    return time.monotonic() - began


def stored_profiles(guest):
    return guest.run("sed -sn 's/^id=//p' /etc/NetworkManager/system-connections/*").splitlines()


def ask_to_join(guest, address, name, password):
    request = {"http": "/judge/wifi/join", "body": json.dumps({"name": name, "password": password})}
    unpressed, allowed, _, pressed = phone(guest, address, request, *ALLOW_A_CHANGE, request)
    assert (unpressed[0], allowed, pressed[0]) == (403, None, 200), pressed


def take_both_seats(guest, address):
    assert phone(guest, address, *({"do": "sit", "seat": seat} for seat in (1, 2))) == [None] * 2


def cut_the_power_while_it_joins(guest, address, name, password):
    ask_to_join(guest, address, name, password)
    guest.run("until nmcli -g NAME connection show --active | grep -q '(table)'; do :; done")
    guest.pull_the_plug()
    guest.boot()
    guest.wait_for_service()


def test_a_game_begins_on_the_home_wifi(guest):
    for path, text in FILES.items():
        guest.run(f"cat >{path} <<'END'{text}END")
    guest.run("systemctl enable --now radios")
    radios(guest, "router_on", *HOME)
    as_imager_does = "nmcli device wifi connect {} password '{}'".format(*HOME)
    guest.until(lambda: guest.attempt(as_imager_does)[0] == 0)
    guest.run("/src/systemd/install --config /root/table.toml")
    for envelope in range(1, 6):
        guest.ground(f"dock-{envelope}", True)
    radios(guest, "phone_joins", *HOME)
    address = come_in(guest, "192.168.7.")
    take_both_seats(guest, address)
    # Start, take the light way that a table with no pads offers, and release the envelopes.
    assert phone(guest, address, *[{"do": "answer", "seat": 1, "answer": "#"}] * 3) == [None] * 3
    guest.expect("phase", "solve")
    guest.expect("faults", [])


def test_the_router_goes_and_the_phone_plays_on_by_the_hotspot(guest):
    radios(guest, "router_off")
    seconds = until_hotspot(guest)
    print(f"The hotspot was up {seconds:.0f} s after the network had gone.")
    assert seconds > 50
    guest.expect("paused", True)
    address = come_in_by_the_hotspot(guest)
    take_both_seats(guest, address)
    turn = {"do": "pause", "paused": False}, {"do": "answer", "seat": 2, "answer": "big"}
    assert phone(guest, address, *turn, {"do": "pause", "paused": True}) == [None] * 3
    assert guest.report()["phase"] == "grade"
    security = guest.run("ip netns exec phone iw dev wlan2 scan dump")
    assert ("RSN:" in security, "WPA:" in security, "TKIP" in security) == (True, False, False)


def test_the_phone_reaches_no_other_network_through_the_table(guest):
    radios(guest, "plug_in_neighbour")
    fetch = "curl -sS -m 20 http://172.30.0.2/"
    guest.until(lambda: guest.attempt(fetch)[0] == 0)
    assert guest.attempt(f"ip netns exec phone {fetch}")[0] != 0
    # Without the profile's rule it would, so that is what stops it.
    rule = "priority 1 iif wlan0 prohibit"
    guest.run(f"ip rule del {rule}; ip netns exec phone {fetch} && ip rule add {rule}")
    guest.run("ip link del veth0")


def test_the_date_comes_from_the_phone_and_the_systems_clock_stays(guest):
    today = date.fromisoformat(guest.run("date -I"))
    assert abs(today - date.today()) <= timedelta(1)
    allow = {"do": "allow", "purpose": "records"}, ALLOW_A_CHANGE[1]
    status, name = phone(guest, HOTSPOT, *allow, {"http": "/judge/backup"})[-1]
    assert (status, name[-15:]) == (200, f'{today + timedelta(400)}.zip"')
    assert str(today + timedelta(400)) in guest.run("tablekeeper history --csv")


def test_the_doctor_knows_the_hotspot(guest):
    [(status, findings)] = phone(guest, HOTSPOT, {"http": "/judge/doctor"})
    [wifi] = [each for each in json.loads(findings) if each["subject"] == "Wi-Fi"]
    assert (status, wifi["verdict"], wifi["text"][-2:]) == (200, "ok", "1."), wifi


def test_a_restart_of_the_service_drops_no_phone(guest):
    guest.run("systemctl restart tablekeeper")
    assert phone(guest, HOTSPOT, {"do": "ping"}) == [None]


def test_a_wrong_password_falls_back_and_says_why(guest):
    radios(guest, "router_on", *CAFE)
    ask_to_join(guest, HOTSPOT, CAFE[0], WRONG_PASSWORD)
    began = time.monotonic()
    guest.until(lambda: in_use(guest) is None)
    until_hotspot(guest)
    print(f"The hotspot was back after {(seconds := time.monotonic() - began):.0f} s.")
    assert seconds < 60
    radios(guest, "phone_joins", *guest.run("cat /var/lib/tablekeeper/hotspot").split())
    state = json.loads(phone(guest, HOTSPOT, {"http": "/judge/wifi"})[0][1])
    assert state["problem"] == f"{CAFE[0]} was not joined. The password is wrong."
    assert [(each["name"], each["security"]) for each in state["nearby"]] == [(CAFE[0], "wpa-psk")]
    assert stored_profiles(guest) == ["Home"]


@pytest.mark.parametrize("password", [WRONG_PASSWORD, CAFE[1]], ids=["wrong", "right"])
def test_a_power_cut_in_the_middle_of_a_join_leaves_a_table_that_can_be_reached(guest, password):
    cut_the_power_while_it_joins(guest, HOTSPOT, CAFE[0], password)
    assert stored_profiles(guest) == ["Home"]
    take_both_seats(guest, come_in_by_the_hotspot(guest))
    assert guest.report()["phase"] == "grade"


def test_the_right_password_joins_and_outlasts_a_power_cut(guest):
    ask_to_join(guest, HOTSPOT, *CAFE)
    guest.until(lambda: len(stored_profiles(guest)) == 2)
    radios(guest, "phone_joins", *CAFE)
    address = come_in(guest, "192.168.7.")
    take_both_seats(guest, address)
    guest.pull_the_plug()
    guest.boot()
    guest.wait_for_service()
    guest.until(lambda: in_use(guest) == f"{CAFE[0]} (table)")
    radios(guest, "phone_joins", *CAFE)
    assert phone(guest, address, {"do": "pause", "paused": True}) == [None]


def test_it_goes_home_by_itself_when_the_router_was_only_slow(guest):
    radios(guest, "phone_leaves")
    radios(guest, "router_off")
    until_hotspot(guest)
    radios(guest, "router_on", *HOME)
    began = time.monotonic()
    guest.until(lambda: in_use(guest) == "Home")
    print(f"It was home again after {(seconds := time.monotonic() - began):.0f} s.")
    assert seconds > 100
    read_off_the_display(guest, r"http://192\.168\.7\..*")


def test_a_blocked_radio_a_missing_country_and_no_network_manager_are_named(guest):
    def until_the_doctor_says(words):
        guest.until(lambda: words in guest.attempt("tablekeeper doctor")[1])
        guest.expect("faults", ["wifi"])

    guest.run("nmcli radio wifi off")
    until_the_doctor_says("Wi-Fi has no country set")
    guest.run("iw reg set GB")
    until_the_doctor_says("Wi-Fi is switched off")
    guest.run("nmcli radio wifi on")
    guest.expect("faults", [])
    radios(guest, "router_off")
    guest.run("systemctl stop NetworkManager; ip address flush dev wlan0")
    until_the_doctor_says("NetworkManager is not running")
    guest.run("systemctl start NetworkManager")
    until_hotspot(guest)


def test_no_password_is_in_the_log_the_report_or_a_backup(guest):
    own = guest.run("tail -1 /var/lib/tablekeeper/hotspot")
    guest.run("cd /tmp; tablekeeper doctor --bundle report; tablekeeper backup backup.zip")
    guest.run("cd /tmp; python3 -m zipfile -e backup.zip backup; journalctl -a >log")
    for password in (own, CAFE[1], WRONG_PASSWORD):
        search = f"grep -rlaF {shlex.quote(password)} /tmp/{{report,backup,log}}"
        assert guest.attempt(search) == (1, "")


def test_removing_it_takes_the_hotspot_and_the_rules_and_keeps_the_networks(guest):
    guest.run("/src/systemd/install --uninstall")
    guest.until(lambda: "hotspot" not in guest.run("nmcli connection"))  # it takes a moment to end
    assert guest.run("find /etc/NetworkManager /etc/polkit-1 -name '*tablekeeper*'") == ""
    guest.until(lambda: "prohibit" not in guest.run("ip rule"))
    assert len(stored_profiles(guest)) == 2
