"""Any game as a host would try it: on phones, with the scoreboard, and on the virtual table."""

import pytest
from playwright.sync_api import expect

from tests.web.daemon import until
from tests.web.seats import button, choose, sit, tap
from tests.web.virtual_page import TablePage

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def begin(site, phone, preset):
    choose(phone, preset)
    tap(phone, f"Start {preset}")
    until(lambda: site.report["phase"] == "play")


def reports(site, field, values):
    until(lambda: [seat[field] for seat in site.report["seats"].values()] == values)


def test_a_turn_is_one_tap_and_a_score_its_digits_and_one_more(pages, site):
    ada, ben = (sit(pages.phone(f"{site.url}/seat"), *each) for each in ((1, "Ada"), (2, "Ben")))
    for play in (play_blitz_chess, play_a_quiz):
        play(site, ada, ben)
        site.play("press menu; keys 1 *5#*")
    play_two_dice(site, ada, ben, pages.open(f"{site.url}/scoreboard", reduced_motion="reduce"))


def play_blitz_chess(site, ada, ben):
    begin(site, ada, "Chess 3+2")
    site.play("wait 5")
    tap(ada, "End my turn")
    expect(button(ada, "It is Ben's turn.")).to_contain_text("2:57")
    button(ben, "End my turn").press("Enter")
    until(lambda: site.report["turn"] == 1)


def play_two_dice(site, ada, ben, tv):
    begin(site, ada, "Two dice")
    site.play("chance 6; chance 2")
    tap(ada, "Roll 2d6")
    expect(tv.get_by_role("img", name="Ada rolls 6 and 2, which makes 8.")).to_be_visible()
    tap(ada, "2", "9", "Add 29", "End my turn")
    expect(button(ben, "End my turn")).to_be_visible()
    ben.keyboard.type("3-15\n")
    reports(site, "score", [29, -12])

    ben.get_by_text("Roll other dice").tap()
    site.play("chance 8; chance 7; chance 20")
    tap(ben, "d8", "d8", "d20", "+1", "Roll")
    until(lambda: site.report["total"] == 36)
    site.play("wait 70; press menu; keys 1 *5#")
    expect(tv.get_by_role("row", name="Total")).to_have_text("Total29−12")
    expect(tv.locator(".any-times").get_by_role("row", name="Ben")).to_contain_text("1:10")
    expect(tv.get_by_text("8: rolled 1, expected 0.1", exact=True)).to_be_attached()


def play_a_quiz(site, ada, ben):
    begin(site, ada, "Quiz buzzer")
    tap(ben, "Buzz!")
    expect(button(ada, "Ben buzzed first.")).to_be_disabled()
    tap(ada, "Right answer")
    tap(ada, "Buzz!")
    until(lambda: site.report["turn"] == 1)
    reports(site, "score", [0, 1])


def test_the_virtual_table_plays_five_dice_and_keeps_standings_by_preset(pages, start_daemon):
    daemon = start_daemon('[any.presets.Yacht]\ndice = "5d6"\nrolls = 3\ntarget = 20')
    table = TablePage(pages.open(daemon.url, reduced_motion="reduce"), daemon)
    table.press(1)
    table.keys(1, "44")
    table.reports("preset", "Yacht")
    table.keys(1, "#")
    table.reaches("play")
    table.press("roll")
    expect(table.page.locator("#cloth .any-place")).to_have_count(5)
    table.keys(1, "25")
    expect(table.page.locator("#cloth .held")).to_have_count(2)
    table.keys(1, "#24#")
    table.reports("seats.1.score", 24)
    table.press(1)
    table.reports("winners", [1])
    table.page.goto(f"{daemon.url}/judge#history")
    expect(table.page.get_by_role("heading", name="Yacht")).to_be_visible()
