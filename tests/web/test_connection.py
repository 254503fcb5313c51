"""A phone on a bad network, as another device in a network namespace."""

import pytest
from playwright.sync_api import expect

from tablekeeper.engine.commands.lobby import NameSeat
from tests.web.client import Client
from tests.web.daemon import until
from tests.web.seats import button, shown, sit, tap

pytestmark = pytest.mark.browser


@pytest.fixture
def site(start_site, network):
    return start_site(network=network)


@pytest.fixture
def phone(network):
    return network.devices[0]


def plays_on(site, page, name):
    """A change goes each way."""
    site.call(lambda: site.rig.table.submit(NameSeat(1, name)))
    shown(page).to_contain_text(name)
    tap(page, "Pause")
    until(lambda: site.report["paused"])
    site.play("press menu")
    expect(button(page, "Pause")).to_be_visible()


@pytest.mark.parametrize("trouble", ["refuse", "hang"])
def test_a_page_plays_by_plain_http_when_its_websocket_is_blocked(site, pages, phone, trouble):
    pages.expect_errors("WebSocket")
    site.sockets = trouble
    page = sit(pages.guest(site, phone), 1, "Ann")
    plays_on(site, page, "Anne")


def test_a_move_made_as_the_websocket_hangs_arrives_by_plain_http(site, pages, phone):
    pages.expect_errors("WebSocket")
    page = sit(pages.guest(site, phone), 1, "Ann")
    site.sockets = "hang"
    tap(page, "Pause")
    until(lambda: site.report["paused"])
    site.play("press menu")
    plays_on(site, page, "Anne")


def test_a_phone_out_of_range_says_so_and_catches_up(site, pages, phone):
    pages.expect_an_outage()
    page = sit(pages.guest(site, phone), 1, "Ann")
    with phone.unplugged():
        expect(page.get_by_text("Looking for the table")).to_be_visible()
    plays_on(site, page, "Anne")


def test_a_dead_phone_is_noticed_whichever_way_it_was_connected(site, pages, network):
    """Only the kernel can notice one that used plain HTTP, so this takes its real 15 s."""
    pages.expect_an_outage()
    first, second = network.devices
    sit(pages.guest(site, first), 1, "Ann")
    site.sockets = "refuse"
    sit(pages.guest(site, second), 2, "Bob")
    site.sockets = "pass"
    with network.table.entered():
        here = Client(site.port, here=True).open()
    assert here.now("you")["away"] == []
    with first.unplugged(), second.unplugged():
        while here.latest["you"]["away"] != [1, 2]:
            here.receive()
