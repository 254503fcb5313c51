"""The Judge's page, on a phone that is another device."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tablekeeper.engine.commands.choices import SetHouseRules
from tests.web.daemon import until
from tests.web.seats import button, shown, sit, tap, touch

pytestmark = pytest.mark.browser

SHOUTED = "press 1; press 2; name 2 <b>x</b>; keys 1 ##; keys 2 12345; press 2"


@pytest.fixture
def site(start_site, network):
    return start_site(stored=True, network=network)


@pytest.fixture
def host(site, pages, network):
    """It has become the referee, with no seat."""
    page = pages.guest(site, network.devices[0], "/judge")
    tap(page, "Be the referee")
    expect(page.get_by_role("heading", name="Now answer “Yes”")).to_be_visible()
    site.play("press glass")
    shown(page).to_contain_text("The referee")
    return page


def go(page, *links):
    for name in links:
        touch(page.get_by_role("link", name=name, exact=True))


def test_the_referee_runs_a_game_that_somebody_else_started(site, host):
    site.play("press 3; name 3 Cy")
    tap(host, "Seat somebody else in place of Cy")
    host.get_by_label("Name of seat 3").fill("Cyril")
    tap(host, "Save", "Remove Cyril", "Remove")
    until(lambda: not site.report["seats"])

    for title, key in (("The Mediums", "mediums"), ("Adigma", "adigma")):
        tap(host, title)
        shown(host).to_contain_text(title)
        assert site.report["game"] == key

    site.play(SHOUTED)
    undo = button(host, "Undo <b>x</b>'s shout")
    expect(undo).to_be_enabled()
    box = undo.bounding_box()
    for _ in range(2):
        host.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    tap(host, "Redo <b>x</b>'s shout", "Play on")
    until(lambda: not site.report["paused"])
    assert site.report["phase"] == "grade"

    host.get_by_label("Set to").fill("1e30")
    tap(host, "Correct it")
    expect(host.get_by_role("alert")).to_contain_text("Use a whole number from 0 to")
    host.get_by_label("Set to").fill("12")
    tap(host, "Correct it")
    expect(host.locator(".score")).to_have_text(["12", "0"])

    tap(host, "End the game…", "Cancel", "End the game…")
    assert site.report["phase"] == "grade"
    tap(host, "End it", "Back to the lobby", "Back to the result")
    until(lambda: site.report["phase"] == "over")


def test_house_rules_keep_what_is_typed_and_show_an_error_by_its_field(site, host):
    adigma = host.get_by_role("link", name=re.compile("^Adigma"))
    go(host, "Rules")
    touch(adigma)
    squares = host.get_by_label("Squares")
    host.get_by_text("Extra seconds for some seats").tap()
    host.get_by_label("Seat 2").fill("15")
    tap(host, "Save")
    expect(host.get_by_role("status")).to_contain_text("Saved")

    squares.fill("gain 2\n\n dubble")
    site.play("keys 1 2")
    shown(host).to_contain_text("Die")
    host.go_back()
    expect(adigma).to_contain_text("Not saved yet")
    touch(adigma)
    expect(squares).to_have_value("gain 2\n\n dubble")
    tap(host, "Save")
    error = host.get_by_role("alert")
    expect(error).to_contain_text("“Squares” has a mistake in line 2. Begin it with double")
    expect(error).to_be_in_viewport(ratio=1)
    expect(host.get_by_role("status")).to_have_text("Not saved.")

    squares.fill("gain 2\n double")
    tap(host, "Save")
    expect(host.get_by_role("status")).to_contain_text("Saved")
    saved = {"extra_seconds": {"2": 15}, "squares": ["gain 2", "double"]}
    assert site.rig.table.house_rules["adigma"] == saved
    tap(host, "Back to the table’s settings…")
    assert site.rig.table.house_rules["adigma"] == saved
    tap(host, "Drop the house rules")
    expect(host.get_by_label("Seat 2")).to_have_value("")


def test_history_shows_every_step_and_follows_corrections_made_elsewhere(site, host):
    rolls = "chance 3; keys 1 3; press roll; wait 1;" * 160
    site.play(f"press 1; name 1 Ann; keys 1 2#; {rolls} press menu; keys 1 *5#")
    go(host, "History")
    play = host.get_by_role("link", name="The Die")
    expect(play).to_contain_text("Ann160")
    play.tap()
    expect(host.get_by_text("Won by Ann")).to_be_visible()
    go(host, "Step by step")
    steps = host.locator(".steps").get_by_role("listitem")
    expect(steps.first).to_contain_text("The game begins")
    assert steps.count() > 320

    site.play("press menu; keys 1 *417#1")
    expect(steps.last).to_contain_text("7")
    go(host, "Score sheet")
    expect(host.get_by_role("row", name="Total").get_by_role("cell")).to_have_text(["7"])
    tap(host, "Strike from the standings")
    expect(host.get_by_text("Struck from the standings")).to_be_visible()
    tap(host, "Put back in the standings")
    expect(host.get_by_text("Struck from the standings")).to_have_count(0)
    go(host, "Plays", "Import and export")
    with host.expect_download() as download:
        go(host, "CSV")
    assert "Ann" in download.value.path().read_text()


def test_tonights_kit_follows_the_house_rules(site, host):
    site.call(
        lambda: site.rig.table.submit(SetHouseRules("adigma", {"squares": ["say Sing 🎤 a song"]}))
    )
    go(host, "Print")
    host.get_by_label("Rounds").fill("1")
    with host.expect_download(timeout=120_000) as download:
        tap(host, "Download the PDF")
    kit = PdfReader(io.BytesIO(download.value.path().read_bytes()))
    assert "Sing a song" in " ".join(" ".join(p.extract_text() for p in kit.pages).split())
    expect(host.get_by_text("The kit is ready, but without 🎤")).to_be_visible()


def test_phones_come_back_by_themselves_when_they_are_on_again(site, host, pages, network):
    pages.expect_an_outage()
    pages.expect_errors("403")
    ann = sit(pages.guest(site, network.devices[1]), 1, "Ann")
    tv = pages.guest(site, network.devices[1], "/scoreboard")
    site.play("keys 1 2#")
    go(host, "Table")
    tap(host, "Turn phones off…")
    expect(host.get_by_role("alertdialog")).to_contain_text("The game is paused.")
    tap(host, "Turn phones off")
    expect(ann.get_by_text("Phones are off at the table")).to_be_visible()
    assert site.report["paused"]

    code = site.invite()
    expect(ann.get_by_text("Phones are off at the table")).to_be_hidden()
    tap(ann, "Play on")
    until(lambda: not site.report["paused"])
    tv.get_by_label("Type the code").fill(code)
    tv.wait_for_url("**/scoreboard")
