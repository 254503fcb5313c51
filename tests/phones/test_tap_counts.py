"""How many taps a round takes in the light ways, with one phone for everybody."""

import re

import pytest
from playwright.sync_api import expect

from tablekeeper.engine.commands.daemon import Enrol
from tablekeeper.sensing.enrolment import Enrolment
from tests.web.seats import button, prompt, shown, tap, touch

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PLAYERS = {1: "Ann", 2: "Ben", 3: "Cy", 4: "Dee"}

#: Counts every tap and key that reaches the page, whatever the test meant to send.
COUNTER = """
window.inputs = 0;
for (const name of ["click", "keydown"]) addEventListener(name, () => inputs++);
"""


def number(phone, group, value):
    touch(phone.get_by_role("group", name=group).get_by_role("button", name=str(value), exact=True))


def test_a_round_of_light_adigma_for_four_takes_17_taps(table):
    guests = table()
    phone = guests.phone(PLAYERS, script=COUNTER)
    guests.site.call(
        lambda: guests.site.rig.table.submit(Enrol(Enrolment()))
    )  # a table with no pads
    tap(phone, "Start Adigma")
    prompt(phone).to_contain_text("Play the light way?")
    tap(phone, "Play the light way")
    expect(button(phone, "Release the envelopes")).to_be_visible()
    phone.evaluate("inputs = 0")

    tap(phone, "Release the envelopes")
    for _turn in range(3):
        tap(phone, re.compile("^Turn the"))
        expect(button(phone, re.compile("^Stop the"))).to_be_visible()
        guests.play("wait 31")
    tap(phone, "Cy: Adigma!")
    for name, points in (("Ben", 4), ("Cy", 10), ("Dee", 4), ("Ann", 3)):
        number(phone, name, points)
    tap(phone, "Confirm the points")
    for name, squares in (("Ann", 2), ("Ben", 2), ("Cy", 5), ("Dee", 0)):
        prompt(phone).to_contain_text("coins")
        shown(phone).to_contain_text(name)
        number(phone, "Squares", squares)
    tap(phone, "Confirm the moves")
    for under, surprise in (("Ann", "Gain 3"), ("Cy", "Double")):
        prompt(phone).to_contain_text(under)
        tap(phone, re.compile(surprise))
    expect(button(phone, "Release the envelopes")).to_be_visible()

    assert phone.evaluate("inputs") == 17
    seats = guests.site.report["seats"].values()
    assert [(seat["score"], seat["square"]) for seat in seats] == [(4, 2), (5, 2), (12, 5), (4, 0)]


def test_a_round_of_score_only_mediums_for_four_takes_21_taps(table):
    guests = table("keys 1 3", "[mediums]\ntrack_turns = false")
    phone = guests.phone(PLAYERS, script=COUNTER)
    tap(phone, "Start Light Mediums")
    phone.evaluate("inputs = 0")

    tap(phone, "Score the round")
    for colour, cards in (("Red", 4), ("Blue", 5), ("Green", 7)):
        number(phone, colour, cards)
    spaces = {"Ann": (4, 5, 7, 8), "Ben": (3, 6, 8, 9), "Cy": (1, 2, 3, 5), "Dee": (0, 0, 0, 0)}
    for name, its in spaces.items():
        expect(phone.get_by_role("button", name=name, pressed=True)).to_be_visible()
        for colour, space in zip(("Red", "Blue", "Green", "Yellow"), its, strict=True):
            tap(phone, f"{colour} {space}" if space else f"{colour}, the centre")
    points = phone.get_by_role("region", name="Points in round 1").locator("b")
    expect(points).to_have_text(["+12", "+4", "−12", "0"])
    tap(phone, "Start round 2")
    guests.until(lambda view: view.round == 2)

    assert phone.evaluate("inputs") == 21
    expect(points.last).to_be_in_viewport(ratio=1)
