"""Evenings of Any game, played on phones as a host would."""

import re

import pytest
from playwright.sync_api import expect

from tablekeeper.engine.commands.lobby import ChooseGame, Start
from tests.phones.checks import WATCH_VIEWS, catch_up, layout_faults
from tests.web.daemon import until
from tests.web.seats import button, tap, touch

pytestmark = [pytest.mark.browser, pytest.mark.slow]

NAMES = ("Ann", "Bartholomew", "Cy", "Dee", "Eve", "Florentine", "Gus", "Hal")
BIRDS = """
[any.presets.Birds]
order = "together"
dice = "off"
rows = ["Birds", "Bonus cards", { name = "Loans", times = -3 }, { name = "Food", tiebreak = "highest" }]
"""  # noqa: E501
CLUES = '[any.presets.Clues]\norder = "together"\ndice = "off"\nwins = "chosen"'


def seated(guests, *seats, **options):
    names = {seat: NAMES[seat - 1] for seat in seats}
    return guests.phone(names, script=WATCH_VIEWS, **options)


def begin(guests, preset):
    for command in (ChooseGame("any", preset), Start(1)):
        assert guests.site.call(lambda it=command: guests.site.rig.table.submit(it)) is None


def look(guests, *pages):
    for page in pages:
        catch_up(page, guests.site)
        assert layout_faults(page) == []


def in_view(*targets):
    for target in targets:
        expect(target).to_be_in_viewport(ratio=1)


def reports(guests, field, value):
    until(lambda: guests.site.report[field] == value)


def scores(guests, *values):
    until(lambda: [seat["score"] for seat in guests.site.report["seats"].values()] == [*values])


def enter(phone, whose, keys):
    """On the pad that is in front, once it says whose it is and for which row."""
    pad = phone.locator(".any-pad").last
    expect(pad.locator(".who")).to_have_text(re.compile(whose))
    for key in keys:
        pad.get_by_role("button", name={"-": "Minus", "+": "Plus"}.get(key, key), exact=True).tap()
    pad.locator(".enter").tap()


def tick(phone, name):
    touch(phone.locator(".any-name:visible", has_text=name))


def roll(guests, phone, *faces):
    guests.play("".join(f"chance {face};" for face in faces))
    tap(phone, re.compile("^Roll (5d6|again)"))


def test_five_dice_to_the_last_box(table):
    guests = table(stored=True)
    phone, tv = seated(guests, 1, 2), guests.tv(script=WATCH_VIEWS)
    begin(guests, "Five dice")
    look(guests, phone)
    roll(guests, phone, 6, 2, 6, 3, 1)
    tap(phone, "Die 1 shows 6", "Die 3 shows 6")
    roll(guests, phone, 6, 5, 5)
    phone.get_by_text("Roll other dice").tap()
    tap(phone, "d20", "Roll")
    phone.evaluate("scrollTo(0, 0)")
    in_view(button(phone, "Die 5 shows 5"), button(phone, "Take 28 for Chance"))
    look(guests, phone, tv)
    tap(phone, "Take 25 for Full house")
    expect(phone.get_by_text("No roll from Bartholomew yet.")).to_be_visible()

    guests.play("cell 2 10 0")
    for row in (1, 2, 3, 4, 5, 6, 8, 9, 11, 12, 13):
        guests.play(f"cell 1 {row} 12; cell 2 {row} 5")
    for _player in range(2):
        roll(guests, phone, 1, 2, 3, 4, 6)
        tap(phone, "Take 16 for Chance")
    scores(guests, 25 + 11 * 12 + 35 + 16, 11 * 5 + 16)
    expect(phone.locator(".prompt h2")).to_have_text("Ann wins!")
    look(guests, phone, tv)


def test_a_category_game_for_seven_with_a_tie_break(table):
    guests = table(settings=BIRDS, stored=True)
    host, own = seated(guests, 1, 2, 3, 4, 5, 6), seated(guests, 7)
    tv = guests.tv(script=WATCH_VIEWS)
    begin(guests, "Birds")
    for row, keys in (("Birds", "30+8"), ("Bonus cards", "9"), ("Loans", "1")):
        enter(own, f"Gus{row}", keys)
    for seat, keys in enumerate(("40", "31", "22", "35", "18", "29")):
        enter(host, f"{NAMES[seat]}Birds", keys)
    until(lambda: guests.site.view.seat(6).score == 29)
    look(guests, host, own, tv)
    in_view(host.locator(".any-pad"), host.locator(".any-chips"))
    guests.play("keys table 4#5#6#7#8#9######")
    enter(host, "FlorentineLoans", "0")
    enter(host, "AnnFood", "2")
    look(guests, host, own, tv)
    enter(own, "GusFood", "3")
    reports(guests, "winners", [7])
    look(guests, host, tv)


def test_a_lost_co_op_game_is_one_tap(table):
    guests = table(stored=True)
    phone, tv = seated(guests, 1, 2, 3), guests.tv(script=WATCH_VIEWS)
    begin(guests, "Co-op")
    look(guests, phone, tv)
    tap(phone, "We lost")
    expect(tv.locator(".headline")).to_have_text("Nobody wins.")
    look(guests, phone, tv)
    assert guests.site.view.all_lost


def test_two_teams_with_no_score_are_four_taps_from_the_lobby(table):
    guests = table(settings=CLUES, stored=True)
    phone = seated(guests, 1, 2)
    guests.play("team 1 Ann, Cy; team 2 Ben, Di")
    tap(phone, "Clues", "Start Clues")
    tick(phone, "Ben & Di")
    look(guests, phone)
    tap(phone, "Save the result")
    reports(guests, "winners", [2])
    phone.get_by_text("Change who won").tap()
    tick(phone, "Ann & Cy")
    tap(phone, "Save the result")
    reports(guests, "winners", [1])


def test_blitz_on_one_phone(table):
    guests = table(stored=True)
    phone, tv = seated(guests, 1, 2), guests.tv(script=WATCH_VIEWS)
    begin(guests, "Chess 3+2")
    guests.play("wait 5")
    button(phone, "Ann: End my turn").tap()
    in_view(button(phone, "Bartholomew: End my turn"))
    look(guests, phone, tv)
    guests.play("wait 181")
    expect(phone.locator(".prompt h2")).to_have_text("Ann wins!")
    look(guests, phone, tv)


def test_a_quiz_with_a_host_who_is_no_contestant(table):
    guests = table(stored=True)
    ann, ben = seated(guests, 1), seated(guests, 2, 3)
    host = guests.open("/judge", (375, 553), WATCH_VIEWS, is_mobile=True)
    tap(host, "Be the referee")
    guests.until(lambda view: view.poster)
    guests.play("keys 1 #")
    begin(guests, "Quiz buzzer")
    button(ann, "Buzz!").tap()
    in_view(button(host, "Right answer"), button(host, "Next question"))
    look(guests, ann, ben, host)
    expect(button(ann, "Right answer")).to_have_count(0)
    tap(host, "Wrong answer")
    expect(button(ann, "Wait for the next question.")).to_be_disabled()
    button(ben, "Cy: Buzz!").tap()
    tap(host, "Right answer")
    scores(guests, 0, 0, 1)
    expect(button(ann, "Buzz!")).to_be_enabled()


def test_five_rounds_of_cards_with_two_slips(table):
    guests = table(stored=True)
    phone, tv = seated(guests, 1, 2, 3), guests.tv(script=WATCH_VIEWS)
    begin(guests, "Lowest points")
    rounds = (
        ("5", "0", "12"),
        ("33", "8", "0"),
        ("0", "9", "14"),
        ("7", "-5", "1"),
        ("2", "6", "0"),
    )
    for number, points in enumerate(rounds, start=1):
        for name, keys in zip(NAMES, points, strict=False):
            enter(phone, f"{name}Round {number}", keys)
    tap(phone, "Ann, Round 2: 33")
    look(guests, phone)
    enter(phone, "AnnRound 2: now 33", "3")
    tap(phone, "Cy, Round 3: 14")
    enter(phone, "CyRound 3", "14+4")
    scores(guests, 17, 18, 31)
    phone.get_by_text("End the game…").tap()
    tap(phone, "The best score wins")
    reports(guests, "winners", [1])
    assert guests.site.report["round"] == 5
    look(guests, phone, tv)


def test_a_shared_phone_gives_no_points_to_the_wrong_player(table):
    guests = table(stored=True)
    phone = seated(guests, 1, 2, 3)
    begin(guests, None)
    in_view(phone.locator(".any-chips"), phone.locator(".any-pad"))
    look(guests, phone)
    tap(phone, "4", "2", "Ann: End my turn")
    reports(guests, "turn", 2)
    touch(phone.locator(".any-chips").get_by_role("button", name="Cy"))
    tap(phone, "7")
    button(phone, "Add 7").dblclick()
    enter(phone, "Cy", "10")
    scores(guests, 42, 0, 17)


@pytest.mark.parametrize("preset", [None, "Passing"])
def test_the_whole_pad_is_in_view_under_eight_seats_a_clock_and_the_dice(table, preset):
    guests = table()
    phone = seated(guests, *range(1, 9))
    begin(guests, preset)
    for script in ("wait 1", "press roll; keys 1 12#"):
        guests.play(script)
        look(guests, phone)
        in_view(phone.locator(".any-chips"), phone.locator(".any-pad"))


def test_a_new_order_and_a_latecomer(table):
    guests = table(stored=True)
    phone = seated(guests, 1, 2, 3)
    begin(guests, "Passing")
    for _seat in range(3):
        tap(phone, "Pass for this round")
    button(phone, "Cy: I go first").tap()
    look(guests, phone)
    button(phone, "Ann: I am next").tap()
    reports(guests, "turn", 3)
    phone.get_by_text("Set the order").tap()
    tick(phone, "Bartholomew")
    look(guests, phone)
    tap(phone, "Start the round")
    reports(guests, "turn", 2)

    late = seated(guests, 4)
    late.get_by_label("Points to start with").fill("12")
    look(guests, late)
    tap(late, "Join this game")
    phone.get_by_text("Add a latecomer").tap()
    phone.get_by_label("Name").fill("Eve")
    tap(phone, "Join this game")
    scores(guests, 0, 0, 0, 12, 0)
    assert guests.site.report["seats"]["5"]["name"] == "Eve"


@pytest.mark.parametrize("preset", ["Points", "One-minute turn"])
def test_the_tv_shows_eight_seats_and_twenty_rows_in_german(table, preset):
    guests = table(stored=True)
    phone = seated(guests, *range(1, 9), locale="de")
    tv = guests.tv(script=WATCH_VIEWS, locale="de")
    begin(guests, preset)
    end_turn = "" if preset == "Points" else "press glass; wait 0.3;"
    turns = "".join(f"keys {seat} {12340 + seat}#; {end_turn}" for seat in range(1, 9))
    guests.play(f"pace 0; {turns} wait 61")
    look(guests, phone, tv)
    guests.play(f"pace 0; {turns * 19} wait 61; cell 1 1 5")
    look(guests, tv)
    sheet, news = (tv.locator(each).bounding_box() for each in (".any-grid", ".notice"))
    assert sheet["y"] + sheet["height"] <= news["y"]
    expect(tv.locator(".any-grid tbody tr")).to_have_count(20)
    all_fit = "(cells) => cells.every((cell) => cell.scrollWidth <= cell.clientWidth)"
    assert tv.locator(".any-grid td").evaluate_all(all_fit)


@pytest.mark.parametrize("entry", ["wait 0", "keys 1 5#"], ids=["no score", "a sheet"])
def test_a_result_on_the_tv_has_the_times_of_all_eight(table, entry):
    joined = "".join(f"press {seat};" for seat in range(1, 9))
    guests = table(f"{joined} keys 1 4#; {joined} press roll; {entry}", stored=True)
    tv = guests.tv(script=WATCH_VIEWS, locale="de")
    guests.play("press menu; keys 1 *5#")
    expect(tv.locator(".any-times tbody tr")).to_have_count(8)
    look(guests, tv)


def test_a_phone_that_waits_shows_the_time_of_the_turn_that_runs(table):
    guests = table()
    phone = seated(guests, 1)
    guests.play("press 2; press 3; keys 1 4#; wait 59; press 1")
    waiting = button(phone, "It is Seat 2's turn.")
    expect(waiting.get_by_role("timer")).to_have_text(re.compile(r"1:00|0:[3-5]\d"))
