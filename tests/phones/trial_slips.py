"""Taps that must land where the player meant them."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.seats import button, prompt, tap, touch

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SCORES_ONLY = "mediums.track_turns = false"
TALLY = "name 3 Dee; press 1; press 2; press 3; keys 1 3##4#5#7#"
UNCOVERING = "press 1; press 2; keys 1 ##; keys 2 12345; press 2; keys 1 4#; keys 2 6#; press 1"
UNCOVERING += "; keys 1 1#; keys 2 2#; press 1"


def spaces(guests, seat):
    return [entry.value for entry in guests.site.view.scene.entries if entry.seat == seat]


def test_a_chosen_name_holds_for_all_four_spaces_while_another_seat_enters(table):
    guests = table(TALLY, SCORES_ONLY)
    phone = guests.phone({1: "Ann"})
    tap(phone, re.compile("Dee$"), "Red 4", "Blue 5")
    prompt(phone).to_have_text("Where are Dee's tokens?")
    guests.play("keys 2 1#")
    tap(phone, "Green 7", "Yellow 8")
    prompt(phone).to_have_text("Where is Ann's red token?")
    assert [spaces(guests, seat) for seat in (1, 2, 3)] == [[], [1], [4, 5, 7, 8]]

    guests.play("keys 2 2#")
    tap(phone, "Take back your entry: Dee's yellow space")
    guests.until(lambda view: spaces(guests, 3) == [4, 5, 7])
    assert spaces(guests, 2) == [1, 2]


def test_the_next_round_does_not_cover_the_boards_that_are_being_fixed(table):
    guests = table(f"{TALLY}{'0#' * 12}", SCORES_ONLY)
    phone = guests.phone({1: "Ann"})
    tap(phone, "Fix an entry")
    expect(phone.locator(".four-boards")).to_be_visible()
    boards = phone.locator(".four-boards").bounding_box()
    assert button(phone, "Start round 2").bounding_box()["y"] >= boards["y"] + boards["height"]


def test_the_table_draws_a_square_only_after_a_warning(table):
    guests = table(UNCOVERING)
    phone, draw = guests.phone({1: "Ann"}), re.compile("Let the table draw it.*cannot be undone")
    tap(phone, draw, "Cancel")
    assert not guests.site.view.scene.uncovered
    tap(phone, draw, "Let the table draw it")
    guests.until(lambda view: view.scene.uncovered)


def test_a_number_with_too_many_digits_is_refused_whole(table):
    guests = table("press 1; press 2; keys 1 ##")
    phone = guests.phone({1: "Ann"})
    guests.play("press menu; keys 1 *421")
    tap(phone, *"1234", "Enter")
    expect(phone.locator("#news")).to_have_text("Use a number from 0 to 999.")
    assert guests.site.view.seat(2).score == 0


def test_a_refused_correction_is_forgotten_when_the_game_moves_on_or_the_tab_is_left(table):
    guests = table("press 1; press 2; keys 1 #")
    phone = guests.phone({1: "Ann"})
    phone.goto(f"{guests.site.lan_url}/judge")
    advice = phone.get_by_text("Use a whole number from 0 to 999.")

    def slip():
        phone.get_by_label("Set to").fill("1234")
        tap(phone, "Correct it")
        expect(advice).to_be_visible()

    slip()
    guests.play("keys 1 #")
    expect(advice).to_be_hidden()
    slip()
    for tab in ("Table", "Game"):
        touch(phone.get_by_role("link", name=tab, exact=True))
    expect(phone.get_by_label("Set to")).to_be_visible()
    expect(advice).to_be_hidden()


def test_any_games_pad_refuses_a_long_number_and_a_late_roll_for_the_order_asks_first(table):
    guests = table("press 1; press 2; keys 1 4#; keys 1 5#; press 1; press 2")
    phone = guests.phone({1: "Ann"})
    expect(phone.locator(".any-pad").first).to_be_visible()
    phone.keyboard.type("123456789\n")
    expect(phone.locator("#news")).to_contain_text("or a sum")
    assert guests.site.view.seat(1).score == 5

    phone.goto(f"{guests.site.lan_url}/judge")
    phone.locator("details", has_text="Roll for the order").last.locator("summary").tap()
    tap(phone, "Roll for the order")
    expect(phone.get_by_role("alertdialog")).to_contain_text("Undo stops at a draw.")
