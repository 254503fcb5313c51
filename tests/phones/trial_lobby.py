"""Inviting the next guest, and choosing among many games and presets."""

import io
import re
import runpy

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.phones.checks import layout_faults
from tests.programs import ROOT
from tests.web.seats import button, choose, prompt, shown, sit, tap

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_latecomer_scans_a_players_phone_and_is_in_the_next_game(table):
    guests = table("press 1; keys 1 2#")
    ann = guests.phone({1: "Ann"})
    tap(ann, "Options", "Invite another phone")
    code = ann.get_by_role("img", name="QR code")
    expect(code).to_be_in_viewport(ratio=1)
    expect(code).to_have_js_property("complete", True)
    (scanned,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(ann.screenshot())))
    assert guests.site.view.menu is None

    ben = sit(guests.pages.phone(scanned.text, device=guests.devices[1]), 2, "Ben")
    expect(ben.get_by_role("main")).to_contain_text("next game")
    expect(button(ben, "Pause")).to_be_hidden()
    guests.play("press menu; keys 1 *5#*#")
    prompt(ben).to_contain_text("What will the die show?")


def test_a_preset_is_chosen_with_one_tap_and_shows_on_the_tv(table):
    guests = table(settings='[any.presets."<i>Rummy</i>"]\nseconds = 90')
    phone, tv = guests.phone({1: "Ann"}), guests.tv()
    choose(phone, "<i>Rummy</i>")
    expect(tv.get_by_role("list", name="Presets").locator("[aria-current]")).to_have_text(
        "<i>Rummy</i>"
    )
    tap(phone, re.compile("^Start"))
    shown(tv).to_have_text("<i>Rummy</i>")
    assert guests.site.report["seats"]["1"]["seconds_left"] == pytest.approx(90, abs=1)


def test_a_twelfth_game_with_no_pages_is_chosen_and_played(table):
    pig = runpy.run_path(ROOT / "examples/pig/tablekeeper_pig.py")["Pig"]
    games = [type("Pig", (pig,), {"key": f"pig{n}", "title": f"Pig {n}"}) for n in range(5, 13)]
    guests = table("press 2; name 2 Ben", "[pig12]\ntarget = 5", plugins=games)
    phone, tv = guests.phone({1: "Ann"}), guests.tv()
    choose(phone, "Pig 12")
    offers = tv.get_by_role("list", name="Games").get_by_role("listitem")
    expect(offers.nth(11)).to_have_attribute("aria-current", "true")
    assert layout_faults(tv) == layout_faults(phone) == []

    guests.play("chance 6")
    tap(phone, "Start Pig 12", re.compile("^Roll"))
    expect(tv.get_by_role("img", name="The die shows 6")).to_be_visible()
    expect(tv.locator(".standings [aria-current]")).to_contain_text("Ann")
    assert layout_faults(tv) == layout_faults(phone) == []
    tap(phone, re.compile("^(Hold|Keep)"))
    expect(tv.locator(".headline")).to_have_text("Ann wins!")
    expect(tv.locator(".score")).to_have_text(["6", "0"])
