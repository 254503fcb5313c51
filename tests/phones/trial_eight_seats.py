"""Eight long names on phones, the TV and the virtual table, in German: make test-phones"""

import pytest
from playwright.sync_api import expect

from tests.display.moments import AWKWARD
from tests.mediums.table import DECK, type_turns
from tests.phones.checks import WATCH_VIEWS, catch_up, layout_faults
from tests.web.virtual_page import TablePage

pytestmark = [pytest.mark.browser, pytest.mark.slow]

NAMES = dict(enumerate(AWKWARD, start=1))


def each(line, seats=NAMES):
    return "; ".join(map(line, seats))


def crowded_evening(site):
    """The die with all eight, then Adigma and The Mediums in the last seats."""
    site.play(each(lambda seat: f"press {seat}; name {seat} {NAMES[seat]}"))
    yield "too-many"
    site.play("keys 8 2")
    yield "lobby"
    site.play("keys 8 #")
    for roll in range(11):
        site.play(each(lambda seat, roll=roll: f"keys {seat} {(roll * seat + seat) % 7}"))
        site.play(f"chance {roll % 6 + 1}; press roll")
    site.play("keys 2 3; wait 9")
    yield "die-guess"
    site.play("press menu; keys 8 *4")
    yield "whom"
    site.play("keys 8 *5#")
    yield "die-over"
    site.play("keys 1 *0; keys 2 0; keys 3 0; keys 8 1##3; keys 7 3; keys 6 1")
    yield "adigma-solve"
    site.play(
        "keys 6 0; keys 8 12450; press 8; " + each(lambda seat: f"keys {seat} {seat}#", range(4, 9))
    )
    assert site.view.phase == "grade"
    yield "adigma-grade"
    site.play("press menu; keys 8 *5#; keys 4 *0; keys 5 3#")
    site.call(lambda: type_turns(site.rig, DECK[::3] + DECK[1::3] + DECK[2::3]))
    yield "mediums-scored"


def test_nothing_is_cut_off(table):
    guests, options = table(stored=True), {"script": WATCH_VIEWS, "locale": "de"}
    own = guests.phone({8: NAMES[8]}, **options)
    shared = guests.phone({seat: NAMES[seat] for seat in range(1, 8)}, **options)
    tv, faults = guests.tv(device=1, **options), []
    for moment in crowded_evening(guests.site):
        for page in (own, shared, tv):
            catch_up(page, guests.site)
            faults += [(moment, page.url, fault) for fault in layout_faults(page)]
    assert faults == []


def test_the_virtual_table_shows_five_seats_until_more_are_asked_for(start_daemon, network, pages):
    daemon = start_daemon(network=network)
    table = TablePage(pages.open(daemon.url, device=network.table), daemon)
    table.click("More seats")
    expect(table.page.locator(".seat")).to_have_count(8)
    table.press(*NAMES)
    table.keys(8, "2#6")
    table.reaches("guess")
    expect(table.page.locator('.seat[data-seat="8"]')).to_contain_text("Answered")
    table.shows_every_hint_whole()
    another_tab = pages.open(daemon.url, device=network.table)
    expect(another_tab.locator(".seat.joined")).to_have_count(8)
    expect(another_tab.get_by_role("button", name="Fewer seats")).to_be_disabled()
