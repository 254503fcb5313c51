"""When the table starts its own Wi-Fi, and when it gives it up."""

import pytest

from tablekeeper.network import radio
from tests.network.air import HOME, HOME_PASSWORD

CAFE, CAFE_PASSWORD = 'Café "{Zoë}" 5;G', "it's: \\ ñ $HOME"


def test_a_working_connection_is_never_touched(home):
    home.wait(900)
    assert (home.radio.network, home.radio.calls) == (HOME, [])


def test_a_cable_counts_as_a_network(home):
    home.radio.wired, home.radio.routers = True, {}
    home.wait(300)
    assert home.radio.calls == []


def test_the_hotspot_starts_after_a_minute_with_no_network_and_a_scan(home):
    assert 60 <= home.lose_the_router() <= 80
    assert home.radio.calls == ["scan", "start_hotspot"]


def test_short_gaps_do_not_add_up(home):
    for _ in range(3):
        home.radio.routers = {}
        home.wait(50)
        home.radio.routers = {HOME: HOME_PASSWORD}
        home.wait(10)
    assert home.radio.calls == []


def test_a_router_that_is_back_during_the_scan_is_kept(home):
    home.radio.routers = {}
    home.rig.clock.call_at(65, lambda: home.radio.routers.update({HOME: HOME_PASSWORD}))
    home.wait(120)
    assert (home.radio.network, home.radio.calls) == (HOME, ["scan"])


def test_it_waits_for_phones_to_be_on_and_ends_with_them(home):
    home.phones.turn_off()
    home.radio.routers = {}
    home.wait(300)
    assert home.radio.calls == []
    home.phones.turn_on()
    assert home.until_hotspot() < 20
    home.phones.turn_off()
    home.wait(20)
    assert home.radio.hotspot is None


def test_off_means_never(start_place):
    place = start_place('wifi.hotspot = "off"')
    place.radio.routers = {}
    place.wait(300)
    assert place.radio.calls == []


def test_on_means_at_once_and_for_good(start_place):
    place = start_place('wifi.hotspot = "on"')
    assert place.until_hotspot() < 20
    place.wait(400)
    assert place.radio.calls == ["scan", "start_hotspot"]


@pytest.mark.parametrize("attached", [1, None])
def test_the_hotspot_stays_while_a_phone_is_or_may_be_attached(cabin, attached):
    cabin.radio.phones, cabin.radio.routers = attached, {HOME: HOME_PASSWORD}
    cabin.wait(400)
    assert cabin.radio.calls == []


@pytest.mark.parametrize("script", ["", "press 1; press 2; keys 1 ##"])
def test_it_goes_home_two_minutes_after_the_last_phone_in_a_game_or_not(cabin, script):
    cabin.play(script)
    cabin.radio.phones, cabin.radio.routers = 1, {HOME: HOME_PASSWORD}
    cabin.wait(100)
    cabin.radio.phones = 0
    cabin.wait(115)
    assert cabin.radio.calls == []
    cabin.wait(25)
    assert (cabin.radio.network, cabin.radio.hotspot) == (HOME, None)


def test_with_home_still_away_the_hotspot_is_back_at_once_each_time(cabin):
    for _ in range(2):
        assert 120 <= cabin.wait(200, until=lambda: "stop_hotspot" in cabin.radio.calls) < 165
        assert cabin.until_hotspot() < 5
        assert cabin.radio.calls == ["stop_hotspot", *["scan", "join_known"] * 2, "start_hotspot"]
        cabin.radio.calls.clear()


def test_one_scan_that_misses_the_router_does_not_keep_it_from_home(cabin):
    cabin.radio.routers, cabin.radio.scans_needed = {HOME: HOME_PASSWORD}, 2
    cabin.wait(170)
    assert (cabin.radio.network, "start_hotspot" in cabin.radio.calls) == (HOME, False)


def test_with_nothing_to_go_back_to_it_never_blinks_until_a_cable_comes(cabin):
    cabin.radio.known = {}
    cabin.wait(400)
    assert cabin.radio.calls == []
    cabin.radio.wired = True
    cabin.wait(200)
    assert cabin.radio.hotspot is None


def test_showing_the_code_puts_the_search_off(cabin):
    cabin.wait(110)
    cabin.phones.show_code()
    cabin.wait(110)
    assert cabin.radio.calls == []


def test_a_new_daemon_takes_over_the_hotspot_and_its_password(cabin):
    cabin.radio.phones = 1
    cabin.play("power-cut")
    cabin.wait(200)
    assert (cabin.radio.calls, cabin.wifi.credentials()) == ([], cabin.radio.hotspot)


def test_a_network_is_joined_with_its_name_and_password_as_typed(cabin):
    cabin.radio.routers[CAFE] = CAFE_PASSWORD
    cabin.wifi.join(CAFE, CAFE_PASSWORD)
    cabin.wait(1.5)
    assert cabin.radio.hotspot, "the page must get its answer first"
    cabin.wait(200)
    assert (cabin.radio.network, cabin.wifi.not_joined) == (CAFE, None)


@pytest.mark.parametrize(
    ("name", "why"), [(CAFE, "The password is wrong"), ("Nowhere", "That network does not answer")]
)
def test_after_a_failure_the_hotspot_is_back_within_a_minute_and_says_why(cabin, name, why):
    cabin.radio.routers[CAFE] = CAFE_PASSWORD
    cabin.wifi.join(name, "wrong password")
    assert cabin.until_hotspot() < 60
    assert cabin.notice == f"{name} was not joined. {why}."
    assert name not in cabin.radio.known


def test_after_a_failure_at_home_it_is_at_home_again(home):
    home.wait(1)
    home.wifi.join("Nowhere", "wrong password")
    home.wait(120)
    assert (home.radio.network, home.radio.calls) == (HOME, ["scan", "join", "join_known"])


def test_a_join_that_is_asked_for_during_a_scan_follows_it(home):
    home.radio.routers[CAFE] = CAFE_PASSWORD
    home.wifi.scan()
    home.rig.clock.call_at(3, lambda: home.wifi.join(CAFE, CAFE_PASSWORD))
    home.wait(60)
    assert home.radio.network == CAFE


def test_joining_a_network_ends_always_for_good(start_place):
    place = start_place('wifi.hotspot = "on"')
    place.until_hotspot()
    place.wifi.join(HOME, HOME_PASSWORD)
    place.wait(60)
    place.play("power-cut")
    place.wait(100)
    assert (place.radio.network, place.wifi.mode) == (HOME, "auto")


def test_a_hotspot_that_will_not_start_is_named_and_tried_once_a_minute(home):
    home.radio.routers, home.radio.refusal = {}, radio.NO_HOTSPOT
    home.wait(220)
    assert home.faults == ["The table's own Wi-Fi will not start"]
    assert home.radio.calls.count("start_hotspot") == 3
    home.radio.refusal = None
    home.until_hotspot()
    assert home.faults == []
