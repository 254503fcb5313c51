"""One device that plays several seats."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.seats import button, seat_button, shown, sit, tap, touch

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PLAYERS = {1: "Ann", 2: "Ben", 3: "Cy", 4: "Dee"}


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
