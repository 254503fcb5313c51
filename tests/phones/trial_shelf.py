"""The shelf and its forms, as a host with a small phone would use them."""

import re
import runpy

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tablekeeper.devices.readings import Tags
from tablekeeper.journal import history
from tests.phones.checks import layout_faults
from tests.programs import ROOT
from tests.web.seats import button, tap, touch

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def judge(guests, address="", **options):
    """A seated phone, on the Judge's page."""
    phone = guests.phone({1: "Ann"}, (360, 640), **options)
    phone.goto(f"{guests.site.lan_url}/judge#rules{address}")
    return phone


def follow(page, name):
    touch(page.get_by_role("link", name=name))


def at_fault(page):
    return expect(page.locator("label:has([aria-invalid=true])"))


def is_sound(page):
    violations = Axe().run(page, options={"preload": False}).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []
    assert layout_faults(page) == []


def test_a_new_game_takes_its_name_and_one_tap_and_then_its_result_at_most_four(table, tmp_path):
    guests = table("press 2; name 2 Ben", stored=True)
    phone = guests.phone({1: "Ann"})
    phone.get_by_role("searchbox").press_sequentially("<b>Go</b> {1}")
    expect(button(phone, "Co-op")).to_be_visible()
    is_sound(phone)
    tap(phone, "Who won", "Start <b>Go</b> {1}", "Seat 2 Ben", "Save the result")
    guests.until(lambda view: view.winners == (2,))
    tap(phone, "Back to the lobby", "Adigma")

    tap(phone, "<b>Go</b> {1}", "Start <b>Go</b> {1}", "Seat 1 Ann", "Save the result")
    guests.until(lambda view: view.winners == (1,))
    guests.play("wait 2")
    assert [game.preset for game in history.games(tmp_path / "site-0")] == ["<b>Go</b> {1}"] * 2


def test_a_host_types_a_sheet_and_a_slip_is_shown_in_its_own_row(table):
    guests = table()
    host = judge(guests)
    host.get_by_role("searchbox").fill("Birds")
    tap(host, "Make “Birds”")
    host.get_by_role("combobox", name="Turns").select_option(
        label="No turns: everybody scores each round"
    )
    expect(host.get_by_label("Minutes")).to_have_count(0)
    for number, name in enumerate(("Eggs", "Slip", "Loans", "Nests"), start=1):
        row = host.get_by_label(f"Row {number}", exact=True)
        row.focus() if number == 1 else expect(row).to_be_focused()
        host.keyboard.type(f"{name}\n")
    host.get_by_label("Row 2", exact=True).fill("")
    tap(host, "Options of row 4", "Move up", "Options of row 4")
    host.get_by_label("Each one counts").fill("x")
    tap(host, "Options of row 4", "Save")
    at_fault(host).to_have_text("Each one counts")
    expect(host.locator(".rows > li").nth(3).get_by_role("alert")).to_contain_text('cannot be "x"')
    is_sound(host)
    host.get_by_label("Each one counts").fill("-3")
    host.reload()
    tap(host, "Save and choose")
    guests.until(lambda view: view.preset)
    rows = guests.site.call(lambda: guests.site.rig.table.shelf.stepped("any")[0].rules["rows"])
    assert rows == ["Eggs", "Nests", {"name": "Loans", "times": -3}]


def test_a_german_phone_is_refused_in_german_at_the_field_that_is_wrong(table):
    guests = table()
    host = judge(guests, "/adigma", locale="de")
    squares = host.get_by_label("Felder")
    expect(squares).to_have_value(re.compile("^verdoppeln\nverdoppeln\nhalbieren\nnimm 2\n"))
    squares.fill("Zurück 2\nnimm viel")
    host.locator("summary").tap()
    host.get_by_label("Platz 4").fill("x")
    tap(host, "Speichern")
    at_fault(host).to_have_text("Platz 4")
    expect(host.get_by_role("alert")).to_contain_text('für Platz 4 darf nicht "x" sein. Nimm eine')
    is_sound(host)
    host.get_by_label("Platz 4").fill("")
    tap(host, "Speichern")
    expect(host.get_by_role("alert")).to_have_text(
        "„Felder“ hat einen Fehler in Zeile 2. Gib eine Zahl von 1 bis 999 an, etwa „nimm 2“."
    )
    squares.fill("Zurück 2\nsag Sing vor")
    tap(host, "Speichern")
    expect(host.get_by_role("status")).to_contain_text("espeichert")
    expect(host.get_by_role("alert")).to_have_count(0)
    guests.until(lambda view: guests.site.rig.table.house_rules)
    assert guests.site.rig.table.house_rules["adigma"] == {"squares": ["back 2", "say Sing vor"]}


def test_a_host_makes_a_preset_tags_its_box_and_deletes_it_after_a_press(table):
    guests, name = table(), "<b>Rummy</b> 100% a/b"
    site, host = guests.site, judge(guests)
    follow(host, "Make a preset")
    host.get_by_label("Name").fill(name)
    host.get_by_label("Minutes").fill("x")
    tap(host, "Save")
    at_fault(host).to_have_text("Minutes")
    host.get_by_label("Minutes").fill("1,5")
    host.get_by_role("combobox", name="Dice").fill("2d6kh3")
    tap(host, "Save")
    expect(host.get_by_role("alert")).to_contain_text('“Dice” cannot be used. "2d6kh3" cannot keep')
    is_sound(host)
    host.get_by_role("combobox", name="Dice").fill("")
    tap(host, "Save")
    follow(host, name)
    tap(host, "Tag its box")
    expect(host.get_by_text("tap it on any pad")).to_be_visible()

    def tap_the_box():
        for tags in (("04aabbccddeeff",), ()):
            reading = Tags("virtual-seat-2", tags, site.rig.clock.now())
            site.call(lambda reading=reading: site.rig.table.read(reading))
            site.play("wait 3")

    tap_the_box()
    expect(button(host, "Another tag")).to_be_visible()
    site.call(site.phones.join_poster.hide)
    tap_the_box()
    assert (site.view.preset.label, site.view.preset.about) == (name, "1:30 a turn.")
    tap(host, "Delete…", "Delete")
    guests.until(lambda view: view.poster and view.poster.title == "Open the records?")
    assert site.view.preset
    guests.play("press glass").until(lambda view: view.preset is None)


def test_a_plug_ins_form_and_presets_come_from_its_one_declaration(table):
    pig = type("Pig", (runpy.run_path(ROOT / "examples/pig/tablekeeper_pig.py")["Pig"],), {})
    guests = table("press 2", plugins=[pig])
    host = judge(guests, "/pig")
    follow(host, "Make a preset like this")
    host.get_by_label("Name").fill("Piglet")
    host.get_by_label("Points to win").fill("0")
    tap(host, "Save")
    expect(host.get_by_role("alert")).to_have_text(
        "“Points to win” cannot be 0. Use a whole number from 1 to 1000."
    )
    host.get_by_label("Points to win").fill("5")
    tap(host, "Save and choose")
    guests.until(lambda view: view.preset)
    guests.site.call(guests.site.phones.join_poster.hide)
    guests.play('keys 1 #; chance 6; press 1; keys 1 #; expect winners [1]; expect preset "Piglet"')


def test_german_fits_the_referees_page_and_each_tab_keeps_its_own_place(table):
    guests = table("press 1; press 2; press glass")
    host = guests.open("/judge", (360, 500), is_mobile=True, locale="de")
    touch(host.get_by_role("button", name="Schiedsrichter"))
    guests.until(lambda view: view.poster and not view.poster.qr)
    guests.play("press glass")
    follow(host, "Drucken")
    host.get_by_role("combobox").first.select_option("full")
    expect(host.locator(".select > span").first).to_contain_text("an jedem Platz")
    assert layout_faults(host) == []
    host.evaluate("scrollTo(0, 40)")
    follow(host, "Regeln")
    expect(host.get_by_role("searchbox")).to_be_visible()
    expect(host.locator("html")).to_have_js_property("scrollTop", 0)
    follow(host, "Drucken")
    expect(host.locator("html")).to_have_js_property("scrollTop", 40)
