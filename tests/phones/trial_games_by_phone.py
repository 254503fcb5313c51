"""Games played from phones, with a scoreboard open, against the real daemon."""

import re

import pytest
from playwright.sync_api import expect

from tablekeeper.engine.commands.match import CorrectValue
from tests.web.client import scan_virtual_table
from tests.web.seats import button, offered, prompt, sit, tap, touch

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SETTINGS = '[adigma]\nsquares = ["gain 2", "double", "back 1", "nothing"]'


def test_adigma_through_a_restart_and_then_the_mediums(start_daemon, network, pages):
    daemon = start_daemon(SETTINGS, ["--lan"], network)
    with network.table.entered():
        scanned = scan_virtual_table(daemon.port)
    here, there = network.devices
    zoe = sit(pages.phone(scanned, device=here), 1, "Zoë")
    bold = sit(pages.phone(scanned, device=there), 2, "<b>x</b>")
    address, code = scanned.split("#")
    tv = pages.open(f"{address}scoreboard#{code}", (1280, 720), device=there)

    tap(zoe, "Start Adigma")
    tap(zoe, "Release the envelopes", "Take envelope 3")
    tap(bold, "Challenge Zoë for envelope 3")
    prompt(zoe).to_contain_text("<b>x</b> challenges you for envelope 3.")
    expect(tv.get_by_role("timer")).to_have_text(re.compile(r"^\d+$"))
    tap(bold, "I have envelope 3 now")
    tap(bold, *(f"Take envelope {number}" for number in (1, 2, 4, 5)), "Adigma!")
    tap(zoe, "Another number", "1", "2", "Enter")
    touch(bold.get_by_role("group", name="points").get_by_text("9"))

    pages.expect_an_outage()
    expect(button(zoe, "Confirm the points")).to_be_visible()
    daemon.restart(kill=False)
    expect(bold.get_by_text("The table has restarted")).to_be_visible()
    tap(bold, "Play on")

    tap(zoe, "Confirm the points")
    for phone, squares in ((zoe, "5"), (bold, "1")):
        touch(phone.get_by_role("group", name="Squares").get_by_text(squares))
    tap(zoe, "Confirm the moves")
    prompt(bold).to_contain_text("the square under")
    assert not re.search(r"\d", tv.locator(".headline").inner_text())
    expect(tv.locator(".square.next")).to_have_text("?")
    tap(bold, re.compile("Double"))
    expect(tv.locator(".headline")).to_contain_text("Zoë wins!")
    expect(tv.locator(".score")).to_have_text(["4", "24"])

    tap(zoe, "Back to the lobby", "The Mediums", "Start The Mediums")
    tap(zoe, "Play a red card", "Red 1")
    offered(bold, ".card")
    bold.keyboard.press("1")
    expect(button(bold, "Red 1")).to_be_disabled()
    bold.keyboard.type("4\n")
    expect(tv.get_by_role("img", name="Red: Zoë on 1. <b>x</b> on 4.")).to_be_visible()
    expect(tv.get_by_role("img", name="Face down")).to_have_count(2)


def test_the_plot_follows_a_correction_and_adigma_is_ranked_as_it_is_won(table):
    round_one = "keys 1 ##12345; press 1; keys 1 9#; keys 2 20#; keys 3 5#; press 1"
    moves = "keys 1 5#; keys 2 3#; keys 3 1#; press 1; keys 1 4#; keys 1 1#"
    guests = table(f"press 1; press 2; press 3; {round_one}; {moves}", SETTINGS)
    tv = guests.tv()
    expect(tv.locator(".standings .badge")).to_have_text(["1", "2", "3"])
    expect(tv.locator(".score")).to_have_text(["0", "9", "20"])

    guests.site.call(lambda: guests.site.rig.table.submit(CorrectValue(2, "score", 40)))
    expect(tv.locator(".plot .unseen")).to_have_text("Seat 1: 0. Seat 2: 40. Seat 3: 20.")
    heights = tv.locator(".plot polyline").evaluate_all("(all) => all.map((l) => l.points[1].y)")
    assert heights[1] < heights[2] < heights[0]
