"""What the pages look like, at every moment of every game."""

import re

import pytest
from playwright.sync_api import expect

from tablekeeper.engine.commands.lobby import ChooseGame
from tests.phones.checks import WATCH_VIEWS, catch_up, layout_faults, words_on
from tests.phones.moments import NAMES, evening
from tests.web.daemon import until
from tests.web.seats import button, shown, tap

pytestmark = [pytest.mark.browser, pytest.mark.slow]

KEYPAD_WORDING = re.compile(r"[#*]|\b[Pp]ress(es)? (a|your|the|\d)|big button|\b[Ll]end\b")
SOLVING = "press 1; press 2; press 3; keys 1 ##"


def test_every_moment_fits_a_small_phone_and_a_tv_and_mentions_no_keypad(table):
    guests = table()
    pages = guests.phone({1: NAMES[1]}, script=WATCH_VIEWS), guests.tv(script=WATCH_VIEWS)
    faults = []
    for moment in evening(guests.site):
        for page in pages:
            catch_up(page, guests.site)
            keyed = filter(KEYPAD_WORDING.search, words_on(page))
            faults += [(moment, page.url, fault) for fault in (*layout_faults(page), *keyed)]
        if moment == "adigma-over":
            for page in pages:
                expect(page.locator(".standings")).to_contain_text("<b>x</b>")
    assert faults == []


def test_a_first_visit_takes_under_120_kb(table):
    """From the scanned code to the lobby, in German, headers included. Any game is the largest."""
    guests = table()
    guests.site.call(lambda: guests.site.rig.table.submit(ChooseGame("any")))
    page = guests.pages.phone("about:blank", device=guests.devices[0], locale="de")
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(f"{guests.site.lan_url}/seat#{guests.site.invite()}")
    page.locator(".choice").first.tap()
    page.get_by_role("textbox").fill("Ann")
    page.keyboard.press("Enter")
    expect(page.locator(".game-icon").last).to_be_visible()
    until(lambda: page.title() and any("any/icon.svg" in request.url for request in requests))
    sizes = [request.sizes() for request in requests]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    assert 30_000 < total < 120_000


def test_being_waited_for_shows_wherever_the_page_is_scrolled_and_in_the_options(table):
    guests = table(f"{SOLVING}; keys 2 3")
    phone = guests.phone({2: "Ben"})
    phone.evaluate("scrollTo(0, 9999)")
    expect(phone.locator(".prompt")).not_to_be_in_viewport()
    guests.play("keys 1 3")
    expect(phone.get_by_text("Challenged", exact=True)).to_be_in_viewport(ratio=1)
    tap(phone, "Options")
    guests.play("wait 31")
    shown(phone).to_contain_text("Time is up")

    phone.go_back()
    expect(button(phone, "Let go of envelope 3")).to_be_visible()
    phone.evaluate("scrollTo(0, 9999)")
    tap(phone, "Pause")
    expect(button(phone, "Play on")).to_be_in_viewport(ratio=1)


def test_a_glass_beside_time_is_up_says_whose_it_is(table):
    guests = table("press 4; name 4 Dee;" + SOLVING + "; keys 1 1; keys 2 2; keys 3 1; keys 4 2")
    phone, tv = guests.phone({1: "Ann"}), guests.tv()
    guests.play("wait 31")
    for place in (phone.locator(".prompt"), tv.locator("header")):
        expect(place).to_contain_text(re.compile("Time is up.*Dee"))
        expect(place.get_by_role("timer")).to_be_visible()


def test_long_names_that_share_a_start_stay_distinct(table):
    names = [f"The Incredible Team of {end}" for end in ("Smith", "Jones", "Smithson")]
    names += ["The Incredible Hulk", "ÅÉÎÕÜ"]
    joins = (f"press {seat}; name {seat} {name}" for seat, name in enumerate(names, start=1))
    tv = table(";".join(joins) + "; keys 1 ##1; keys 2 1").tv()
    shortened = ["The…Smith", "The…Jones", "The…Smithson", "The…Hulk", "ÅÉÎÕÜ"]
    expect(tv.locator(".standings bdi")).to_have_text(shortened)
    expect(tv.locator(".headline")).to_contain_text("The…Jones challenges The…Smith")
    assert tv.locator(".standings bdi").last.evaluate(_INK_IS_INSIDE)


_INK_IS_INSIDE = """(name) => {
    const pen = document.createElement("canvas").getContext("2d");
    pen.font = getComputedStyle(name).font;
    const ink = pen.measureText(name.textContent);
    const spare = name.clientHeight - ink.fontBoundingBoxAscent - ink.fontBoundingBoxDescent;
    return ink.actualBoundingBoxAscent <= ink.fontBoundingBoxAscent + spare / 2;
}"""


def test_a_phone_starts_in_its_browsers_language_and_can_change_it(table):
    guests = table()
    phone = guests.phone({1: "Ann"}, locale="de-AT")
    expect(phone.locator("html")).to_have_attribute("lang", "de")
    expect(button(phone, "Optionen")).to_be_visible()
    tap(phone, "Optionen")
    phone.get_by_role("combobox").select_option("es")
    expect(button(phone, "Opciones")).to_be_visible()
    spanish = guests.site.call(lambda: guests.site.rig.table.shown.in_words("es", for_pages=True))
    expect(phone.locator(".prompt h2")).to_have_text(spanish.seat(1).question.prompt)
    assert guests.site.view.language == "en"
