"""Wrong starts, old pages, lost seats and dead phones."""

import re

import pytest
from playwright.sync_api import expect

from tablekeeper.engine.commands.daemon import Warn
from tests.web.daemon import until
from tests.web.seats import button, prompt, seat_button, shown, tap, touch

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SOLVING = "press 1; press 2; keys 1 ##"

#: Lets a test hold back what the table sends, as a sleeping phone's radio does.
SLEEPY = """
const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", { set(hear) {
    const held = [];
    const send = this.send.bind(this);
    this.send = (text) => { if (text.includes('"answer"')) window.asleep = false; send(text); };
    set.call(this, (event) => {
        if (window.asleep && event.data.includes('"view"')) return held.push(event);
        [...(window.asleep ? [] : held.splice(0)), event].forEach(hear);
    });
}});
"""


def test_a_notice_covers_no_button(table):
    guests = table("press 1; keys 1 2#4")
    phone = guests.phone({1: "Ann"})
    guests.site.call(
        lambda: guests.site.rig.table.submit(Warn("A sentence as long as any other. " * 3))
    )
    notice = phone.locator("#news p")
    expect(notice).to_contain_text("A sentence")
    area = notice.bounding_box()
    for each in phone.get_by_role("button").all():
        box = each.bounding_box()
        assert box["y"] >= area["y"] + area["height"] or box["x"] >= area["x"] + area["width"]


def test_a_tap_on_an_old_page_is_visibly_refused_and_the_page_catches_up(table):
    guests = table(SOLVING)
    phone = guests.phone({2: "Ben"}, script=SLEEPY)
    phone.evaluate("window.asleep = true")
    guests.play("keys 1 12345; press 1")
    tap(phone, "Take envelope 3")
    expect(phone.locator("#news")).to_have_text("The table has moved on. Look again.")
    prompt(phone).to_contain_text("notepad")
    assert [player.entry for player in guests.site.view.scene.players] == [None, None]


def test_giving_up_a_seat_asks_first_and_says_what_is_lost(table):
    guests = table()
    phone = guests.phone({1: "Ann"})
    tap(phone, "Leave")
    expect(phone.get_by_role("alertdialog")).to_contain_text("loses its name")
    tap(phone, "Cancel", "Options", "Move to another seat")
    touch(seat_button(phone, 3))
    guests.until(lambda view: [(s.number, s.name) for s in view.joined] == [(3, "Ann")])

    tap(phone, "Leave", "Free the seat")
    shown(phone).to_have_text("Who are you?")
    assert guests.site.view.joined == ()


def test_a_wrong_start_is_called_off_and_the_lobby_leads_back_to_the_result(table):
    guests = table("press 1; keys 1 2#")
    phone = guests.phone({1: "Ann"})
    tap(phone, "Pause", "Open the menu", re.compile("^End"), re.compile("^Call"))
    expect(button(phone, "Start The Die")).to_be_visible()
    guests.play("keys 1 #3; chance 3; press 1; press menu; keys 1 *5#")
    tap(phone, "Back to the lobby", "Back to the result")
    prompt(phone).to_contain_text("Ann wins")


def test_a_dead_phones_seat_is_taken_over_after_a_wait_and_it_is_told_why(table):
    guests = table("press 1; keys 1 2#")
    guests.pages.expect_an_outage()
    dying, spare = guests.phone({1: "Ann"}, device=1), guests.phone()
    with guests.devices[1].unplugged():

        def time_passes_until(words):
            guests.play("wait 3")
            spare.wait_for_timeout(100)
            return words in seat_button(spare, 1).inner_text()

        until(lambda: time_passes_until("You can take over in"))
        expect(seat_button(spare, 1)).to_be_disabled()
        until(lambda: time_passes_until("Take over."))
        touch(seat_button(spare, 1))
        tap(spare, "Play for Ann", "Guess 4")
        guests.until(lambda view: view.scene.can_roll)
    expect(dying.get_by_role("alert")).to_contain_text("Another phone")
