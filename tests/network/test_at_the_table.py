"""The Wi-Fi on the display, in the menu, and for the doctor."""

import re
import stat

import msgspec
import pytest

from tablekeeper.maintenance.doctor.wifi import check_wifi
from tablekeeper.network import radio
from tablekeeper.network.credentials import FILE, own_credentials
from tablekeeper.network.network_manager import NetworkManager
from tablekeeper.network.profiles import joining_profile, security_of
from tablekeeper.network.radio import HOTSPOT_ADDRESS, Network
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.join_code import SECONDS_A_STEP
from tests.network.air import HOME, HOME_ADDRESS, HOME_PASSWORD

WIFI_MENU = "press menu; keys 1 *84"
TROUBLES = [radio.BLOCKED, radio.NO_COUNTRY, radio.NO_NETWORK_MANAGER, radio.NO_RADIO]


@pytest.mark.parametrize("settings", ["", 'table.language = "de"', "display.large_print = true"])
def test_the_display_shows_the_wifis_code_and_then_the_pages(start_place, settings):
    place = start_place(settings)
    place.lose_the_router()
    place.wait(10, until=lambda: place.scanned)
    own = place.radio.hotspot
    assert place.scanned == f"WIFI:T:WPA;S:{own.name};P:{own.password};;"
    place.radio.phones = 1
    place.wait(2.5)
    place.wait(6, until=lambda: place.scanned)
    assert place.scanned_address == HOTSPOT_ADDRESS


def test_the_codes_take_turns_only_once_a_phone_is_attached(cabin):
    def next_step():
        cabin.wait(SECONDS_A_STEP)
        return cabin.scanned[:4]

    assert [next_step(), next_step()] == ["WIFI", "WIFI"]
    cabin.radio.phones = 1
    cabin.wait(3)
    assert [next_step(), next_step(), next_step()] == ["WIFI", "http", "WIFI"]
    cabin.radio.phones = 2
    cabin.wait(2.5)
    assert cabin.scanned_address == HOTSPOT_ADDRESS


def test_a_code_that_was_asked_for_too_early_comes_with_the_network(home):
    home.radio.routers = {}
    home.wait(1)
    home.phones.show_code()
    assert home.notice == "No network yet. The table starts its own Wi-Fi within a minute."
    home.radio.routers = {HOME: HOME_PASSWORD}
    home.wait(10)
    assert home.scanned_address == HOME_ADDRESS


def test_a_search_that_finds_nothing_does_not_light_the_display_again(cabin):
    cabin.phones.join_poster.hide()
    cabin.wait(200)
    assert ("start_hotspot" in cabin.radio.calls, cabin.rig.view.poster) == (True, None)


def test_a_new_address_pauses_a_game_that_phones_play_and_shows_its_code(home):
    home.phones.admission.seat(Device("a phone"), 1)
    home.play("press 1; press 2; keys 1 ##")
    home.lose_the_router()
    assert (home.rig.report["paused"], home.scanned[:4]) == (True, "WIFI")
    home.play("press menu; expect paused false")
    home.radio.routers = {HOME: HOME_PASSWORD}
    home.wait(150)
    assert (home.rig.report["paused"], home.scanned_address) == (True, HOME_ADDRESS)


def test_a_joined_network_brings_up_its_code_though_phones_were_off_at_the_start(home):
    home.phones.turn_off()
    home.play("power-cut")
    home.wait(5)
    home.phones.turn_on()
    home.phones.join_poster.hide()
    home.wait(1)
    home.radio.routers["Next door"] = "a password"
    home.wifi.join("Next door", "a password")
    home.wait(30)
    assert home.scanned_address == home.radio.address != HOME_ADDRESS


def test_a_game_without_phones_goes_on_undisturbed(home):
    home.play("press 1; press 2; keys 1 ##")
    home.lose_the_router()
    assert (home.rig.report["paused"], home.rig.view.poster) == (False, None)


def test_the_menu_changes_the_choice_and_the_table_remembers(home):
    home.wait(1)
    home.play(f"{WIFI_MENU}12")
    assert home.rig.view.seat(1).question.prompt == "Use its own Wi-Fi? It leaves Home."
    home.play("keys 1 #")
    home.until_hotspot()
    home.play("power-cut")
    assert home.wifi.mode == "on"
    home.wait(3)
    home.play(f"keys 1 *; {WIFI_MENU}11")
    home.wait(30)
    assert (home.radio.network, home.wifi.mode) == (HOME, "auto")


def test_the_menu_tries_known_networks_even_with_phones_attached(cabin):
    cabin.radio.phones, cabin.radio.routers = 3, {HOME: HOME_PASSWORD}
    cabin.play(f"{WIFI_MENU}2#")
    cabin.wait(30)
    assert cabin.scanned_address == HOME_ADDRESS


def test_no_phone_can_work_the_wifi_menu(cabin):
    def for_phones():
        return {a.id for a in cabin.rig.view.seat(1).question.actions if not a.keypad_only}

    cabin.play("press menu; keys 1 *8")
    assert "4" not in for_phones()
    for key in "41":
        cabin.play(f"keys 1 {key}")
        assert for_phones() == {"*"}


@pytest.mark.parametrize("trouble", TROUBLES)
def test_trouble_is_named_while_it_keeps_phones_away_and_play_goes_on(home, trouble):
    home.radio.trouble, home.radio.wired = trouble, True
    home.wait(100)
    assert (home.faults, check_wifi(home.radio, home.wifi.fault, True).verdict) == ([], "note")
    home.radio.wired = False
    home.wait(100)
    assert (home.faults, home.radio.calls) == ([trouble.text.template], [])
    finding = check_wifi(home.radio, home.wifi.fault, True)
    assert (finding.verdict, finding.fix) == ("failed", trouble.fix)
    home.play('press 1; press 2; keys 1 ##; expect phase "solve"')
    home.radio.trouble = None
    home.wait(6)
    assert home.faults == []


def test_the_doctor_finds_missing_rights_before_they_are_needed(home):
    assert check_wifi(home.radio, None, True).text == "The table has joined a Wi-Fi network."
    home.radio.refusal = radio.NOT_ALLOWED
    assert check_wifi(home.radio, None, True).fix == radio.NOT_ALLOWED.fix


def test_a_machine_without_a_system_bus_has_no_network_manager():
    assert NetworkManager().look().trouble == radio.NO_NETWORK_MANAGER


def test_the_password_is_in_no_report_and_no_stored_value(cabin):
    password = cabin.radio.hotspot.password
    kept = cabin.rig.hands.daemon.journal._kept
    assert password not in f"{msgspec.json.encode(cabin.rig.report)}{kept}{cabin.radio.hotspot}"


def test_each_table_has_a_password_of_its_own_that_lasts(tmp_path):
    (other := tmp_path / "other").mkdir()
    own = own_credentials(tmp_path)
    assert own == own_credentials(tmp_path)
    assert own.password != own_credentials(other).password
    assert stat.S_IMODE((tmp_path / FILE).stat().st_mode) == 0o600


@pytest.mark.parametrize("stored", [b"", b"Table-1\nshort\n", b"\xff" * 40])
def test_a_damaged_password_is_replaced(tmp_path, stored):
    (tmp_path / FILE).write_bytes(stored)
    own = own_credentials(tmp_path)
    assert re.fullmatch("[a-z]{12}", own.password)
    assert own == own_credentials(tmp_path)


@pytest.mark.parametrize(
    ("flags", "wpa_flags", "kind"),
    [
        (0, 0, "open"),
        (1, 0x188, "wpa-psk"),
        (1, 0x588, "wpa-psk"),
        (1, 0x488, "sae"),
        (1, 0x288, "unsupported"),
        (1, 0, "unsupported"),
    ],
)
def test_a_networks_security_is_read_from_its_flags(flags, wpa_flags, kind):
    assert security_of(flags, wpa_flags) == kind


def test_a_name_that_is_not_utf_8_is_joined_by_its_own_bytes():
    seen = Network("Caf\ufffd", 50, "open", b"Caf\xe9")
    wifi = joining_profile(seen.name, "", seen)["802-11-wireless"]
    assert wifi == {"ssid": ("ay", b"Caf\xe9"), "hidden": ("b", False)}
