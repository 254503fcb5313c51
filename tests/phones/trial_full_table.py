"""Eight phones and a TV, and twelve people as four teams on one phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.phones.checks import layout_faults
from tests.web.seats import button, prompt, seat_button, shown, tap, touch

pytestmark = [pytest.mark.browser, pytest.mark.slow]

ONE_ROLL = "[die]\nrounds = 1"
LONG_NAMES = (
    "Maximiliane Schmidt-Hohenzollern",
    "Maximilian Schmidt-Habsburg",
    "Bartholomäus von Württemberg",
    "Wolfgang Amadeus Weißmüller",
    "Anna-Katharina Großkreutz",
    "Konstantinos Papadopoulos",
    "María de los Ángeles Rodríguez",
    "Oluwaseun Adebayo-Williams",
)
TEAMS = (
    ("Ann", "Ben", "Cy"),
    ("Dolores", "Edmund", "Fatima"),
    ("Gwendolyn", "Hieronymus", "Isabella"),
    ("Joachim", "Kassandra", "Leopold"),
)


def test_eight_phones_and_a_tv_play_to_a_result(table):
    guests = table("keys 1 2", ONE_ROLL, stored=True)
    tv, phones = guests.tv(), []
    for name in LONG_NAMES:
        phones.append(phone := guests.phone(device=len(phones) % len(guests.devices)))
        phone.get_by_label("Your name").fill(name)
        phone.keyboard.press("Enter")
        expect(button(phone, "Start The Die")).to_be_visible()
    assert layout_faults(tv) == layout_faults(phones[-1]) == []

    tap(phones[0], "Start The Die")
    for phone, guess in zip(phones, "12345126", strict=True):
        tap(phone, f"Guess {guess}")
    guests.play("chance 6")
    tap(phones[3], "Roll the die")
    expect(tv.locator(".headline")).to_contain_text("Oluwaseun")
    shown(phones[7]).to_contain_text("Well played")
    prompt(phones[0]).to_contain_text("Oluwaseun")
    assert layout_faults(tv) == layout_faults(phones[0]) == []
    seats = guests.site.report["seats"].values()
    assert [(*seat["people"], seat["score"]) for seat in seats] == [
        (name, int(name == LONG_NAMES[7])) for name in LONG_NAMES
    ]


def test_twelve_people_play_as_four_teams_on_one_phone(table):
    guests = table("keys 1 2", ONE_ROLL, stored=True)
    phone, tv = guests.phone(), guests.tv()
    for number, team in enumerate(TEAMS):
        if number == 1:
            tap(phone, "Add a player on this phone")
        if number < 2:
            touch(phone.get_by_role("switch", name="A team"))
        phone.get_by_label("The player’s name").fill(", ".join(team))
        tap(phone, "Sit down as a team")
        expect(tv.get_by_role("list", name="Seats")).to_contain_text(team[-1])
    tap(phone, "Done", "Start The Die")
    for team, guess in zip(TEAMS, "1233", strict=True):
        shown(phone).to_contain_text(team[0])
        tap(phone, f"Guess {guess}")
    guests.play("chance 2")
    tap(phone, "Roll the die")
    expect(tv.locator(".headline")).to_have_text(re.compile(r"^Dolores \+2 win!"))
    expect(phone.locator(".standings .won")).to_contain_text("Dolores, Edmund, Fatima")
    assert layout_faults(tv) == layout_faults(phone) == []

    guests.play("wait 1")
    (play,) = phone.evaluate("fetch('/api/history.json').then((reply) => reply.json())")["games"]
    assert [(p["name"], p["seat"], p["score"], p["won"]) for p in play["players"]] == [
        (name, seat, int(seat == 2), seat == 2)
        for seat, team in enumerate(TEAMS, start=1)
        for name in team
    ]


def test_a_guest_merges_two_people_after_a_press_and_is_told_of_a_refusal(table):
    guests = table("press 2; name 2 Benn; press 3; name 3 Ben")
    phone = guests.phone({1: "Ann"})
    phone.goto(f"{guests.site.lan_url}/judge#people")
    tap(phone, "Edit Benn", "Merge into somebody else…", "Merge into Ben", "Merge them")
    dialog = phone.get_by_role("alertdialog")
    expect(dialog).to_contain_text("on the table itself")
    guests.play("press menu")
    expect(dialog).to_contain_text("The answer at the table was no.")
    tap(phone, "OK", "Merge into Ben", "Merge them")
    expect(dialog).to_contain_text("on the table itself")
    guests.play("press glass")
    expect(phone.locator(".lines bdi")).to_have_text(["Ben", "Ann"])
    tap(phone, "Edit Ben", "Remove this person…", "Remove")
    expect(phone.locator(".lines bdi")).to_have_text(["Ann"])


def test_a_latecomer_is_asked_whether_she_plays_for_somebody_or_replaces_him(table):
    guests = table("press 1; name 1 Ben; keys 1 2#")
    phone = guests.phone()
    touch(seat_button(phone, 1))
    expect(button(phone, "Play for Ben")).to_be_visible()
    tap(phone, "Replace Ben")
    phone.get_by_label("Your name").fill("Lea")
    tap(phone, "Sit down")
    expect(phone.get_by_role("alertdialog")).to_contain_text("Seat 1 must agree")
    assert guests.site.view.poster.lines == ("A phone asks to put Lea in your place.",)
    guests.play("press 1")
    shown(phone).to_contain_text("Lea")
    expect(button(phone, "Guess 1")).to_be_visible()


def test_the_crown_stays_with_the_winner_when_seats_are_swapped(table):
    guests = table("keys 1 2", ONE_ROLL, stored=True)
    ann, ben = guests.phone({1: "Ann"}), guests.phone({2: "Ben"})
    guests.play("keys 1 #3; keys 2 4; chance 3; press roll")
    for phone, seat in ((ann, 3), (ben, 1)):
        tap(phone, "Options", "Move to another seat")
        touch(seat_button(phone, seat))
        expect(phone.locator(".seat-header .badge")).to_have_accessible_name(f"Seat {seat}")
    shown(ann).to_have_text(re.compile("^Ann.*Well played"))
    shown(ben).to_have_text(re.compile("^Ben.*Game over.*0$"))
