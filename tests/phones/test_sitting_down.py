"""Sitting down by name, from one phone."""

import pytest
from playwright.sync_api import expect

from tests.phones.test_tap_counts import COUNTER
from tests.web.seats import shown, tap

pytestmark = [pytest.mark.browser, pytest.mark.slow]

NAMES = ("Ann", "Ben", "Cy", "Dee")


def an_earlier_evening(*names):
    seats = range(1, len(names) + 1)
    sit = (f"press {seat}; name {seat} {name}" for seat, name in zip(seats, names, strict=True))
    leave = (f"keys {seat} 0" for seat in seats)
    return "; ".join(["keys 1 2", *sit, "keys 1 #; press menu; keys 1 *5#*", *leave])


def test_four_known_people_sit_down_in_six_taps_and_the_phone_then_offers_its_owner_first(table):
    guests = table(an_earlier_evening(*NAMES))
    phone = guests.phone(script=COUNTER)
    tap(phone, "Cy", "Add a player on this phone", "Ann", "Dee", "Ben", "Done")
    expect(phone.locator(".seat-chooser bdi")).to_have_text(["Cy", "Ann", "Dee", "Ben"])
    assert phone.evaluate("inputs") == 6

    guests.play("keys 1 0; keys 2 0; keys 3 0; keys 4 0")
    shown(phone).to_have_text("Who are you?")
    names = phone.get_by_role("group", name="People").get_by_role("button")
    expect(names).to_have_text(["Cy", "Ann", "Ben", "Dee"])
    phone.get_by_label("Your name").fill("é")
    expect(names).to_have_text(["Ben", "Dee"])
