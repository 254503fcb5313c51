"""The Judge's orders, and the history."""

import json

import pytest

from tablekeeper.cli.main import main
from tests.web.client import Client, guest

GRADED = "press 1; press 2; keys 1 ##; keys 2 12345; press 2; keys 1 4#; keys 2 6#"


@pytest.fixture
def judge(site):
    return Client(site.port, here=True).open("/live?desk")


def test_undo_goes_back_several_steps_and_pauses(site, judge):
    site.play(GRADED)
    assert judge.rule("undo", steps=3) is None
    site.play('expect phase "solve"; expect paused true')
    assert judge.rule("redo") is None
    site.play('expect phase "grade"; expect paused true')


def test_an_order_about_a_game_that_has_moved_on_is_refused(site, judge):
    site.play(GRADED)
    stamp = judge.now("desk")["stamp"]
    site.play("press menu; keys 1 *21; keys 2 9#")  # as many steps, and the last has the same name
    for order in ("undo", "redo", "end"):
        assert judge.ask(order, stamp=stamp) == "The table has moved on. Look again."
    assert judge.ask("correct", stamp=stamp, seat=1, field="score", value=1)
    assert site.view.scene.players[0].entry == 9


def test_a_refused_undo_says_why_and_does_not_pause(site, judge):
    site.play("press 1; keys 1 2#3; press roll")
    assert judge.rule("undo") == "Undo stops at roll 1."
    assert judge.rule("undo", steps=2) == "Choose a step from the list."
    site.play("expect paused false")


def test_corrections_keep_to_the_games_limits(site, judge):
    site.play(GRADED)
    assert judge.rule("correct", seat=2, field="square", value=22) == "Use a number from 0 to 21."
    assert judge.rule("correct", seat=3, field="score", value=1) == "Seat 3 is not in this game."
    assert judge.rule("correct", seat=2, field="score", value=12) is None
    assert judge.rule("end") is None
    site.play('expect seats.2.score 12; expect phase "over"')


def test_house_rules_wait_for_the_next_game_and_outlast_a_power_cut(site, judge):
    site.play("press 1; press 2; keys 1 ##")
    assert judge.ask("houserules", game="adigma", changes={"hourglass_seconds": 7}) is None
    assert "1 to 3600" in judge.ask("houserules", game="adigma", changes={"hourglass_seconds": 0})
    assert site.play("keys 1 1; keys 2 1").view.glass.seconds == 30
    site.play("power-cut; keys 1 *5#*##1; keys 2 1")
    assert site.view.glass.seconds == 7


def test_during_a_game_the_page_belongs_to_whoever_started_it(site):
    code = site.invite()
    ann, bob = (guest(site.port, code, *who, "/live?desk") for who in ((1, "Ann"), (2, "Bob")))
    assert bob.get("/api/history.json").status == 200
    site.play("keys 1 ##")
    stamp = ann.page.now("desk")["stamp"]
    assert bob.page.ask("undo", stamp=stamp).startswith("Ann started this game")
    assert bob.get("/api/history.json").status == 403
    assert ann.page.ask("free", seat=2) is None
    assert bob.page.now("you")["seats"] == []
    assert ann.page.ask("undo", stamp=stamp) is None


def test_the_exports_are_those_of_the_command_line(start_site, tmp_path, capsys):
    site = start_site(stored=True).play("press 1; name 1 =Zoë; keys 1 2#3; press roll")
    here = Client(site.port, here=True)
    for form in ("csv", "json"):
        for path, number in (("history", []), ("history/1", ["1"])):
            main(["history", *number, "--data", str(tmp_path / "site-0"), f"--{form}"])
            reply = here.get(f"/api/{path}.{form}")
            assert reply.text == capsys.readouterr().out
            assert reply.headers["content-disposition"].endswith(f'.{form}"')
    assert json.loads(here.get("/judge/history").text)["count"] == 1
    for path in ("history/2.csv", "history/x.csv", "history.xml", f"history/{'9' * 5000}.csv"):
        reply = here.get(f"/api/{path}")
        assert (reply.status, str(tmp_path) in reply.text) == (404, False)
