"""The Judge's orders, and the history."""

import json

import pytest

from tablekeeper.cli.main import main
from tablekeeper.devices.readings import Tags
from tests.web.client import Client, guest, referee

pytestmark = pytest.mark.slow

GRADED = "press 1; press 2; keys 1 ##; keys 2 12345; press 2; keys 1 4#; keys 2 6#"


@pytest.fixture
def judge(site):
    return Client(site.port, here=True).open("/live?judge")


def test_undo_goes_back_several_steps_and_pauses(site, judge):
    site.play(GRADED)
    assert judge.rule("undo", steps=3) is None
    site.play('expect phase "solve"; expect paused true')
    assert judge.rule("redo") is None
    site.play('expect phase "grade"; expect paused true')


def test_an_order_about_a_game_that_has_moved_on_is_refused(site, judge):
    site.play(GRADED)
    revision = site.view.revision
    site.play("press menu; keys 1 *21; keys 2 9#")  # as many steps, and the last has the same name
    for order in ("undo", "redo", "end"):
        assert judge.rule(order, revision=revision) == "The table has moved on. Look again."
    assert judge.rule("correct", revision=revision, seat=1, field="score", value=1)
    assert site.view.scene.players[0].entry == 9


def test_a_page_can_send_no_command_but_a_ruling(site, judge):
    site.play("press 1; press 2")
    for name in ("Leave", "leave", "SetDemo"):
        assert judge.rule(name, seat=1, on=True) is not None
    assert len(site.view.joined) == 2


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
    refusal = judge.ask("houserules", game="adigma", changes={"hourglass_seconds": 0})
    assert refusal == "“Hourglass, in seconds” cannot be 0. Use a whole number from 1 to 3600."
    assert judge.latest["reply"]["path"] == ["hourglass_seconds"]
    assert site.play("keys 1 1; keys 2 1").view.glass.seconds == 30
    site.play("power-cut; keys 1 *5#*##1; keys 2 1")
    assert site.view.glass.seconds == 7


def test_during_a_game_the_page_belongs_to_whoever_started_it(site):
    code = site.invite()
    ann, bob = (guest(site.port, code, *who, "/live?judge") for who in ((1, "Ann"), (2, "Bob")))
    assert bob.get("/api/history.json").status == 200
    site.play("keys 1 ##")
    revision = site.view.revision
    assert bob.page.rule("undo", revision=revision).startswith("Ann started this game")
    refused = bob.get("/api/history.json")
    assert (refused.status, refused.text.startswith("Ann started this game")) == (403, True)
    assert ann.page.ask("free", seat=2) is None
    assert bob.page.now("you")["seats"] == []
    assert ann.page.rule("undo", revision=revision) is None


def test_a_wrong_start_is_called_off_and_the_lobby_leads_back_to_the_result(site, judge):
    site.play("press 1; press 2; keys 1 #")
    assert judge.rule("calloff") is None
    site.play(f'expect phase "lobby"; {GRADED}')
    assert judge.rule("tolobby") == "End the game first."
    assert [judge.rule(order) for order in ("end", "tolobby", "toresult")] == [None] * 3
    site.play('expect phase "over"')


def test_the_referee_has_the_page_with_no_seat_whoever_starts_the_game(site):
    host, ann = referee(site), guest(site.port, site.invite(), 1, "Ann")
    site.play("press 2; keys 1 ##; power-cut")
    assert ann.page.rule("end") == "Another device is the referee, and has the Judge's page."
    assert host.page.ask("pause", paused=False) is None
    assert host.page.rule("undo") is None
    assert (host.page.now("you")["seats"], host.get("/api/history.json").status) == ([], 200)
    assert host.page.ask("noreferee") is None
    assert ann.page.rule("end") is None


@pytest.mark.parametrize(
    ("act", "granted"),
    [("press glass", True), ("keys 3 #", True), ("press menu", False), ("wait 61", False)],
)
def test_the_referees_role_is_granted_only_at_the_table(site, act, granted):
    asker = guest(site.port, site.invite(), 1).page
    assert asker.ask("referee", asking=True) is None
    assert site.view.poster.title == "New referee?"
    assert None not in [asker.answer(1, answer) for answer in ("#", "glass")]
    site.play(f"{act}; expect paused false; expect hourglass null")
    you = asker.now("you")
    assert (you["referee"], you["asking"], not you["denied"]) == (granted, None, granted)
    assert site.poster.qr


def test_asking_to_be_the_referee_cannot_hold_the_table_up(site):
    asker = guest(site.port, site.invite()).page
    for _ in range(3):
        assert [asker.ask("referee", asking=each) for each in (True, False)] == [None, None]
    assert "Wait a minute" in asker.ask("referee", asking=True)
    site.play("wait 60; press 1; keys 1 2#")
    assert "pause it first" in asker.ask("referee", asking=True)
    site.play("expect paused false")


def test_a_tag_is_enrolled_for_a_preset_and_then_chooses_it(site, judge):
    def tap(*uids):
        node = site.rig.table.sensing.enrolment.node_of("seat-2")
        for present in (uids, ()):
            site.call(lambda: site.rig.table.read(Tags(node, present, site.rig.clock.now())))  # noqa: B023
            site.play("wait 1")

    assert judge.ask("enrolbox", game="any", preset="Rummy") == "Save the preset first."
    assert judge.ask("addgame", game="any", name="Rummy", rules={"seconds": 90}) is None
    rummy = judge.latest["reply"]["result"]
    assert judge.ask("enrolbox", game="any", preset=rummy) is None
    box = judge.now("judge")["enrolling"]
    tap("04aabbccddeeff")
    site.play("wait 5")
    assert (judge.now("judge")["boxes"], site.view.game) == ([box], "adigma")
    tap("04aabbccddeeff")
    assert (site.view.game, site.view.preset.name) == ("any", "Rummy")


def test_a_game_is_struck_from_the_standings_and_put_back(start_site):
    site = start_site("[die]\nrounds = 1", stored=True)
    site.play("press 1; press 2; name 1 Ann; keys 1 2#3; keys 2 4; press roll")
    here = Client(site.port, here=True)

    def ranked():
        return [person["name"] for person in json.loads(here.get("/history/people").text)["items"]]

    for struck, names in ((True, []), (False, ["Ann"])):
        reply = here.get("/history/plays/1/struck", body=json.dumps({"struck": struck}))
        site.play("wait 1")
        assert (reply.status, ranked()) == (200, names)


def test_the_exports_are_those_of_the_command_line(start_site, tmp_path, capsys):
    site = start_site(stored=True).play("press 1; name 1 =Zoë; keys 1 2#3; press roll")
    here = Client(site.port, here=True)
    for form in ("csv", "json"):
        for path, number in (("history", []), ("history/1", ["1"])):
            main(["history", *number, "--data", str(tmp_path / "site-0"), f"--{form}"])
            reply = here.get(f"/api/{path}.{form}")
            assert reply.text == capsys.readouterr().out
            assert reply.headers["content-disposition"].endswith(f'.{form}"')
    assert json.loads(here.get("/history/plays").text)["count"] == 1
    for path in ("history/2.csv", "history/x.csv", "history.xml", f"history/{'9' * 5000}.csv"):
        reply = here.get(f"/api/{path}")
        assert (reply.status, str(tmp_path) in reply.text) == (404, False)
