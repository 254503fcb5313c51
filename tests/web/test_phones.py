"""Turning phones on and off at the table, and the code."""

import contextlib
import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tablekeeper.engine.commands.daemon import Open
from tablekeeper.maintenance.welcome import Welcome
from tablekeeper.maintenance.wizard import Prompt, Wizard
from tablekeeper.network.address import likeliest
from tablekeeper.network.port import Port
from tablekeeper.web.admitted_devices import MOST_GUESTS, AdmittedDevices, Device
from tests.web.client import Client, guest, referee, scan
from tests.web.daemon import LAN_ADDRESS

pytestmark = pytest.mark.slow


def listens_beyond_loopback(site):
    with socket.socket() as probe:
        return probe.connect_ex((LAN_ADDRESS, site.port)) == 0


def test_the_menu_turns_phones_on_and_off_and_the_table_remembers(site):
    here = Client(site.port, here=True).open()
    assert not listens_beyond_loopback(site)
    site.play("press menu; keys 1 *8; expect paused false; power-cut")
    assert listens_beyond_loopback(site)
    assert here.ask("ping") is None
    site.play("press menu; keys 1 *82#; power-cut")
    assert not listens_beyond_loopback(site)


def test_the_tables_choice_outranks_the_setting(start_site):
    site = start_site("[web]\nlan = true")
    assert listens_beyond_loopback(site)
    site.play("press menu; keys 1 *82#; power-cut")
    assert not listens_beyond_loopback(site)


def test_the_menu_asks_before_it_turns_phones_off(site):
    site.invite()
    site.play("press menu; keys 1 *82")
    assert site.view.seat(1).question.prompt.startswith("Turn phones off?")
    assert listens_beyond_loopback(site.play("keys 1 *"))


def test_turning_phones_off_pauses_the_game_and_only_players_come_back(site):
    code = site.invite()
    player, watcher, host = guest(site.port, code, 2), guest(site.port, code), referee(site)
    site.play("keys 2 2#")
    site.call(site.phones.turn_off)
    with pytest.raises(ConnectionClosed, match="Phones are off"):
        player.page.now("view")
    assert (site.report["paused"], site.view.seat(2).phoned) == (True, False)
    site.play("power-cut").call(lambda: site.phones.port.set_lan(True))
    assert player.open().now("you")["seats"] == [2]
    assert host.open().now("you")["referee"]
    assert (watcher.get("/api/report").status, watcher.join(code).status) == (403, 403)


def test_a_new_code_shuts_out_the_old_one_and_those_who_only_watch(site):
    old = site.invite()
    player, watcher = guest(site.port, old, 1), guest(site.port, old)
    assert player.page.ask("newcode") is None
    with pytest.raises(ConnectionClosed, match="new code"):
        watcher.page.now("view")
    assert watcher.join(old).status == 403
    assert watcher.join(site.poster.code).status == 200
    assert player.page.now("you")["seats"] == [1]


def test_the_menu_can_forget_every_phone(site):
    player = guest(site.port, site.invite(), 1)
    site.play("press menu; keys 1 *83#")
    assert player.get("/api/report").status == 403
    assert site.poster.qr


def test_a_player_shows_the_code_to_the_next_guest_and_play_goes_on(site):
    player = guest(site.port, site.invite(), 1)
    site.play("press 2; keys 1 ##1; wait 700; keys 2 1")
    card = player.page.result("invitation")
    assert card["address"] == f"{LAN_ADDRESS}:{site.port}"
    assert Client(site.port).join(card["code"]).status == 200
    assert (site.view.poster, site.view.glass.running) == (None, True)


@pytest.mark.parametrize("address", ["10.0.0.7", "192.168.1.23", "192.168.178.123"])
def test_the_qr_code_on_the_displays_pixels_decodes_to_the_address(site, address):
    site.address = address
    code = site.invite()
    assert scan(site.call(site.rig.screen)) == f"http://{address}:{site.port}/#{code}"
    assert site.poster.lines[0] == f"{address}:{site.port}"


def test_the_code_stays_up_while_phones_join_and_gives_way_to_play(site):
    code = site.invite()
    ann, _ = guest(site.port, code, 1), guest(site.port, code, 2)
    assert site.view.poster
    assert ann.page.answer(1, "#") is None
    assert site.view.poster is None


@pytest.mark.parametrize("act", ["press 3", "keys 3 2", "press menu", "wait 181"])
def test_the_table_takes_the_code_down(site, act):
    site.invite()
    assert site.play(act).view.poster is None


def test_showing_the_code_stops_the_sand(site):
    site.play("press 1; press 2; keys 1 ##1; keys 2 1").invite()
    assert site.play("wait 60").view.poster
    assert site.report["hourglass"]["seconds_left"] > 29


def test_the_code_covers_the_welcome(site):
    site.call(
        lambda: site.rig.table.submit(Open(Welcome(site.rig.table, site.phones, lambda: None)))
    )
    site.call(site.phones.turn_on)
    assert site.poster.qr


def test_the_code_does_not_cover_set_up(site):
    site.call(lambda: Wizard(site.rig.table).show(Prompt("Set-up")))
    site.call(site.phones.turn_on)
    assert site.view.poster.title == "Set-up"


def test_a_table_on_no_network_says_so(site):
    site.address = None
    site.call(site.phones.turn_on)
    assert site.view.poster is None
    assert "no network" in site.view.notice.text


def test_a_code_lapses_but_those_who_used_it_stay(site):
    code = site.invite()
    early = guest(site.port, code)
    assert site.play("wait 300").invite() == code
    site.play("wait 601")
    assert Client(site.port).join(code).status == 403
    assert early.get("/api/report").status == 200


def test_no_code_is_right_before_one_is_shown(start_site):
    site = start_site("[web]\nlan = true")
    assert {Client(site.port).join(code).status for code in ("", "000000", "é")} == {403}


def test_guessing_from_many_addresses_is_limited_too_and_the_bar_lifts(site):
    code = site.invite()
    assert [Client(site.port).join("no").status for _ in range(31)] == [403] * 30 + [429]
    site.play("wait 5")
    assert Client(site.port).join(code).status == 200


def test_a_flood_of_requests_is_refused(site):
    site.invite()
    flooder = Client(site.port)
    assert [flooder.get("/api/report").status for _ in range(402)].count(429) in (2, 3)
    assert Client(site.port).get("/join").status == 200


def test_a_real_table_has_no_route_to_its_sensors(site):
    here = Client(site.port, here=True)
    assert here.get("/").headers["location"] == "/seat"
    assert here.get("/table/script").status == 404
    with pytest.raises(InvalidStatus):
        here.open("/table/live")


def test_a_full_guest_list_drops_the_oldest_device_without_a_seat():
    guests = AdmittedDevices().admit(Device("seated")).seat(Device("seated"), 1)
    for number in range(MOST_GUESTS):
        guests = guests.admit(Device(str(number)))
    assert (len(guests.admitted), guests.admitted[:2]) == (MOST_GUESTS, ("seated", "1"))


@pytest.mark.parametrize(
    ("others", "routed"),
    [
        ([("lo", "127.0.0.1"), ("docker0", "172.17.0.1")], []),
        ([("eth0", "169.254.3.4")], []),
        ([("eth1", "10.0.0.2")], ["wlan0"]),
        ([("tun0", "10.8.0.2")], ["tun0"]),
    ],
)
def test_the_address_shown_is_the_home_networks(others, routed):
    assert likeliest([*others, ("wlan0", "192.168.1.23")], routed) == "192.168.1.23"


def test_loopback_is_no_address_for_a_phone():
    assert likeliest([("lo", "127.0.0.1")], []) is None


def test_any_free_port_is_one_that_phones_can_be_let_in_on():
    """A port can be free on 127.0.0.1, and yet be taken on another of the machine's addresses."""
    with contextlib.ExitStack() as taken:
        for _ in range(500):
            taken.enter_context(socket.socket()).bind((LAN_ADDRESS, 0))
        for _ in range(200):
            with contextlib.closing(Port(0)) as port:
                port.set_lan(True)
                assert port.lan


def test_no_view_holds_the_code(site):
    heard = []
    site.call(lambda: site.rig.table.subscribe("an output", view=heard.append))
    site.invite()
    views = [heard[-1], site.view, site.call(lambda: site.rig.table.shown.in_words("de"))]
    assert [(view.poster.qr, view.poster.code) for view in views] == [("", "")] * 3
    assert site.poster.code
