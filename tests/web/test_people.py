"""Phones and the people who hold them: following, taking over, teams, and the guarded records."""

import json

import pytest

from tablekeeper.web.guard import EVENING_SECONDS
from tests.web.client import Client, guest, referee
from tests.web.test_seating import fall_asleep, names

pytestmark = pytest.mark.slow

STARTED = "keys 1 2#3; keys 2 4"
ENDING = "chance 3; press roll; press menu; keys 1 *5#"


@pytest.fixture
def join(site):
    code = site.invite()
    return lambda seat=None, name=None: guest(site.port, code, seat, name)


def seats_of(*pages):
    return [page.now("you")["seats"] for page in pages]


def someone(page, name):
    return page.result("findpeople", search=name)[0]


def test_after_a_swap_the_crown_and_a_reopened_game_follow_the_people(start_site):
    site = start_site(stored=True)
    code = site.invite()
    ann, ben = guest(site.port, code, 1, "Ann").page, guest(site.port, code, 2, "Bne").page
    site.play(f"{STARTED}; {ENDING}")
    for page, old, new in ((ann, 1, 3), (ben, 2, 1), (ann, 3, 2)):
        assert page.ask("moveto", seat=new, leaving=old) is None
    assert seats_of(ann, ben) == [[2], [1]]
    assert [seat.question.light == "winner" for seat in site.view.seats[:2]] == [False, True]

    assert ben.rule("undo") is None
    assert seats_of(ann, ben) == [[1], [2]]
    assert ben.ask("sit", seat=2, name="Ben") is None
    site.play("keys 1 *5#; wait 1")
    (play,) = json.loads(Client(site.port, here=True).get("/api/history.json").text)["games"]
    assert [(each["name"], each["won"]) for each in play["players"]] == [
        ("Ann", True),
        ("Ben", False),
    ]
    assert [each["name"] for each in ann.result("findpeople")] == ["Ann", "Ben"]


def test_a_newcomer_in_the_winners_seat_has_no_part_in_the_result(site, join):
    ann, _ = join(1, "Ann").page, join(2, "Ben")
    site.play(f"{STARTED}; {ENDING}")
    assert ann.ask("moveto", seat=4, leaving=1) is None
    cy = join(1, "Cy").page
    assert (cy.now("you")["next_game"], ann.now("you")["next_game"]) == ([1], [])
    assert "next game" in cy.rule("undo")
    assert ann.rule("undo") is None
    assert seats_of(ann, cy) == [[1], [3]]


@pytest.mark.parametrize(
    ("act", "denied"),
    [
        ("press 1", None),
        ("keys 1 #", None),
        ("press 2; keys 2 #; keys 1 *", "The answer at the table was no."),
        ("wait 61", "Nobody answered at the table."),
    ],
)
def test_a_seat_that_is_played_with_buttons_must_agree(site, join, act, denied):
    zed = join().page
    site.play(f"press 1; press 2; name 1 Ann; {STARTED}")
    assert zed.ask("sit", seat=1, name="Zed") is None
    assert (seats_of(zed), site.view.poster.title) == ([[]], "Ann, agree?")
    assert zed.rule("end")
    site.play(f'{act}; expect paused false; expect seats.1.name "Ann"; expect round 1')
    you = zed.now("you")
    assert (you["seats"], you["asking"], you["denied"]) == ([] if denied else [1], None, denied)
    if denied:  # so a watcher holds a game up only once
        assert "pause it first" in zed.ask("sit", seat=2)


@pytest.mark.parametrize(("replacing", "player"), [(False, "Ben"), (True, "Lea")])
def test_a_latecomer_plays_for_a_sleeper_unless_she_says_otherwise(site, join, replacing, player):
    ann, ben, lea = join(1, "Ann").page, join(2, "Ben"), join().page
    site.play(f"{STARTED}; press menu")
    fall_asleep(ben, 2, ann)
    assert lea.ask("sit", seat=2, name="Lea", replacing=replacing) is None
    assert (seats_of(lea), names(site)[2]) == ([[2]], player)


def test_a_phone_that_loses_three_seats_gets_one_message(site, join):
    ann, shared = join(1, "Ann").page, join().page
    assert [shared.result("sit", name=name) for name in "BCD"] == [2, 3, 4]
    assert [ann.ask("remove", seat=seat) for seat in (4, 2, 3)] == [None] * 3
    assert shared.now("you")["lost"] == "The Judge removed you from seats 2, 3 and 4."


def test_a_latecomer_gets_one_true_message(site, join):
    late = join().page
    site.play(f"press 1; press 2; {STARTED}")
    seat = late.result("sit", name="Cy")
    assert site.view.seat(seat).question.prompt == "You are in the next game."


def test_a_name_is_not_taken_from_another_phone_and_a_blank_one_is_explained(site, join):
    ann, other = join(1, "Ann").page, join().page
    assert "Ann has seat 1" in other.ask("sit", seat=2, people=[someone(ann, "an")])
    assert other.ask("sit", name="\u200b ") == "That name is blank. Type some letters."
    assert (names(site), seats_of(other), site.view.refused) == ({1: "Ann"}, [[]], None)


def test_after_a_deal_each_team_has_the_phone_of_a_member(site, join):
    phones = {name: join(seat, name).page for seat, name in enumerate("ABCD", start=1)}
    present = [someone(phones["A"], name) for name in phones]
    assert phones["A"].ask("deal", people=present, teams=2) is None
    teams = {int(seat): each["people"] for seat, each in site.report["seats"].items()}
    told = {name: phone.now("you") for name, phone in phones.items()}
    for seat, team in teams.items():
        assert sorted(told[name]["seats"] for name in team) == [[], [seat]]
        (notice,) = filter(None, (told[name]["lost"] for name in team))
        assert notice == f"You are in seat {seat} now, and another phone plays it."


def test_a_guest_changes_people_only_after_a_press_for_that_phone_and_evening(site, join):
    ann, ben = join(1, "Ann").page, join(2, "Ben").page
    rename = {"person": someone(ann, "Ann")["id"], "name": "Anna"}
    assert "at the table first" in ann.ask("editperson", **rename)
    assert ann.ask("allow", purpose="records") is None
    assert ann.answer(1, "#")
    site.play("press glass")
    assert ann.ask("editperson", **rename) is None
    assert names(site)[1] == "Anna"
    for order in ("editperson", "mergepeople", "removeperson"):
        assert "at the table first" in ben.ask(order, **rename, into=rename["person"])
    site.play(f"wait {EVENING_SECONDS}")
    assert "at the table first" in ann.ask("editperson", **rename)


def test_the_referee_and_the_machine_need_a_press_only_to_restore_or_change_the_wifi(site):
    for host in (referee(site).page, Client(site.port, here=True).open()):
        assert (host.ask("allow", purpose="records"), host.now("you")["asking"]) == (None, None)
        for purpose in ("restore", "wifi"):
            assert host.ask("allow", purpose=purpose) is None
            assert host.now("you")["asking"]
            site.play("press glass")


def test_no_press_sends_a_page_the_people_of_eight_full_teams(site, join):
    page = join().page
    teams = (", ".join(f"Person {seat} {each}" for each in range(12)) for seat in range(8))
    site.play("; ".join(f"press {n}; team {n} {team}" for n, team in enumerate(teams, start=1)))
    guesses = (f"keys {seat} 3" for seat in range(1, 9))
    for press in ("keys 1 2", "keys 1 #", *guesses, "press roll", "press menu"):
        page.now("view")
        page.heard.clear()
        site.play(press)
        page.now("view")
        assert sum(len(text.encode()) for text in page.heard) < 8000
        assert "Person 7 11" not in "".join(page.heard)


def test_a_removed_persons_plays_stay_and_name_them_nowhere(start_site):
    site = start_site(stored=True)
    site.play(f"press 1; press 2; team 1 Annika, Cy; name 2 Benno; {STARTED}; {ENDING}*")
    machine = Client(site.port, here=True)
    page = machine.open()
    for name in ("Annika", "Benno"):
        assert page.ask("removeperson", person=someone(page, name)["id"]) is None
    site.play("wait 1")
    for path in ("history.json", "history.csv", "history/1.json", "history/1.csv"):
        text = machine.get(f"/api/{path}").text
        assert ("Cy" in text, "Annika" in text, "Benno" in text) == (True, False, False)
