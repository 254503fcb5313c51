"""The light ways to play, with one phone for everybody, and how many taps they take."""

import re

import pytest
from playwright.sync_api import expect

from tablekeeper.sensing.enrolment import Enrolment
from tests.web.seats import button, prompt, seat_button, sit, tap, touch

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PLAYERS = {1: "Ann", 2: "Ben", 3: "Cy", 4: "Dee"}

#: Counts every tap and key that reaches the page, whatever the test meant to send.
COUNTER = """
window.inputs = 0;
for (const name of ["click", "keydown"]) addEventListener(name, () => inputs++);
"""


def number(phone, group, value):
    touch(phone.get_by_role("group", name=group).get_by_role("button", name=str(value), exact=True))


def shown(phone):
    return expect(phone.get_by_role("heading", level=1))


def test_a_round_of_light_adigma_for_four_takes_17_taps(table):
    guests = table()
    phone = guests.phone(PLAYERS, script=COUNTER)
    guests.site.call(lambda: guests.site.rig.table.enrol(Enrolment()))  # a table with no pads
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
    tap(phone, "Start The Mediums")
    phone.evaluate("inputs = 0")

    tap(phone, "Score the round")
    for colour, cards in (("Red", 4), ("Blue", 5), ("Green", 7)):
        number(phone, colour, cards)
    spaces = {"Ann": (4, 5, 7, 8), "Ben": (3, 6, 8, 9), "Cy": (1, 2, 3, 5), "Dee": (0, 0, 0, 0)}
    for name, its in spaces.items():
        expect(phone.get_by_role("button", pressed=True)).to_contain_text(name)
        for colour, space in zip(("Red", "Blue", "Green", "Yellow"), its, strict=True):
            tap(phone, f"{colour} {space}" if space else f"{colour}, the centre")
    points = phone.get_by_role("region", name="Points in round 1").locator("b")
    expect(points).to_have_text(["+12", "+4", "−12", "0"])
    tap(phone, "Start round 2")
    guests.until(lambda view: view.round == 2)

    assert phone.evaluate("inputs") == 21
    expect(points.last).to_be_in_viewport(ratio=1)


def test_a_slip_in_a_scored_round_is_fixed_on_the_boards(table):
    script = "keys 1 3; press 1; press 2; keys 1 ##4#5#7#0#0#0#0#; keys 2 0#0#0#0#"
    phone = table(script, "[mediums]\ntrack_turns = false").phone({1: "Ann"})
    tap(phone, "Fix an entry", re.compile("^Seat 2"), "Red 4")
    expect(phone.locator(".round-points b")).to_have_text(["0", "+3"])


def test_guesses_stay_secret_on_a_shared_phone_beside_another_phone_and_a_keypad(table):
    guests = table("press 3; keys 3 2")
    shared = sit(guests.phone(), 1, "Ann")
    tap(shared, "Add a player on this phone")
    touch(seat_button(shared, 4))
    shared.get_by_label("The player’s name").fill("Dee")
    tap(shared, "Sit down")
    own = guests.phone({2: "Ben"})
    tap(shared, "Start The Die")

    faces = shared.locator(".faces")
    untouched = faces.aria_snapshot().replace(" [disabled]", "")
    tap(shared, "Guess 5")
    shown(shared).to_contain_text("Dee")
    assert faces.aria_snapshot().replace(" [disabled]", "") == untouched
    expect(faces.locator(":focus")).to_have_count(0)
    expect(shared.locator("#news")).to_be_empty()
    tap(shared, "Guess 2", re.compile("Ann$"))
    shown(shared).to_contain_text("Ann")
    assert faces.aria_snapshot().replace(" [disabled]", "") == untouched

    tap(own, "Guess 6")
    expect(own.get_by_role("button", pressed=True)).to_have_text(re.compile("^Guess 6"))
    own.reload()
    expect(own.get_by_role("button", pressed=True)).to_have_text(re.compile("^Guess 6"))
    guests.play("keys 2 1")  # on the keypad, so the phone must not go on showing 6
    expect(own.get_by_role("button", pressed=True)).to_have_count(0)

    guests.play("keys 3 3; chance 5")
    tap(shared, "Roll the die")
    expect(own.locator(".rolls tbody td")).to_have_text(["", "5", "1", "3", "2"])
    expect(own.locator("#news")).to_contain_text(re.compile("5.*Ann"))


def test_the_machine_itself_plays_a_seat_in_each_tab(table, network):
    guests = table()
    first = sit(guests.pages.phone(f"{guests.site.url}/seat", device=network.table), 1, "Ann")
    second = guests.pages.open(f"{guests.site.url}/seat", context=first.context)
    tap(second, "Options", "Play another seat in this tab")
    sit(second, 2, "Ben")
    guests.play("keys 1 2#3")
    for tab, name in ((first, "Ann"), (second, "Ben")):
        expect(button(tab, "Guess 1")).to_be_visible()
        shown(tab).to_contain_text(name)


def test_a_shared_phone_is_told_when_one_of_its_players_is_removed(table, network):
    guests = table()
    phone = guests.phone(PLAYERS)
    judge = guests.pages.phone(f"{guests.site.url}/judge", device=network.table)
    tap(judge, re.compile("^Remove Cy"))
    touch(judge.get_by_role("alertdialog").get_by_role("button").first)
    expect(phone.get_by_role("alert")).to_contain_text("Judge")
    expect(phone.locator(".seat-chooser bdi")).to_have_text(["Ann", "Ben", "Dee"])
    tap(phone, "OK")
    expect(phone.get_by_role("alert")).to_be_hidden()
