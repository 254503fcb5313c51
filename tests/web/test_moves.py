"""Moves and secrets, as the socket carries them."""

import json
import re
import socket

import pytest
from tablekeeper_pig import Pig

from tablekeeper.engine.commands.daemon import Say
from tablekeeper.engine.commands.lobby import NameSeat
from tests.mediums.table import DECK, type_turns
from tests.web.client import Client, guest
from tests.web.daemon import until

pytestmark = pytest.mark.slow

MOVED_ON = "The table has moved on. Look again."


@pytest.fixture
def phones(site):
    code = site.invite()
    return [guest(site.port, code, seat, name) for seat, name in ((1, "Ann"), (2, "Bob"))]


def test_a_move_from_a_stale_page_is_refused_and_overwrites_nothing(site, phones):
    site.play("keys 1 ##; keys 2 12345; press 2")
    page = phones[0].page
    old = page.question(1)
    site.play("keys 1 7#")
    assert page.ask("answer", seat=1, question=old, answer=3) == MOVED_ON
    assert site.view.scene.players[1].entry == 7


def test_a_move_is_not_applied_to_the_same_question_in_a_later_round(site, phones):
    page = phones[0].page
    site.play("keys 1 2#")
    old = page.question(1)
    site.play("keys 1 4; keys 2 4; press roll")
    assert page.ask("answer", seat=1, question=old, answer="3") == MOVED_ON
    assert not site.report["seats"]["1"]["guessed"]


def test_a_move_from_before_a_power_cut_is_refused(site, phones):
    page = phones[0].page
    old = page.question(1)
    site.play("power-cut")
    assert page.ask("answer", seat=1, question=old, answer="#") == MOVED_ON
    assert page.answer(1, "#") is None


def test_a_move_sent_twice_counts_once_even_if_its_question_still_stands(site, phones):
    page = phones[0].page
    move = {"do": "answer", "id": -1, "seat": 1, "question": page.question(1), "answer": "glass"}
    assert page.send(json.dumps(move)) is None
    assert phones[0].open().send(json.dumps(move)) is None
    assert site.view.glass.running


def test_a_keypad_and_a_phone_play_one_seat_together(site, phones):
    page = phones[0].page
    site.play("keys 1 ##12")
    assert [page.answer(1, key) for key in "34"] == [None, None]
    site.play("keys 1 5")
    assert page.answer(1, "big") is None
    assert site.play("keys 1 1").view.seat(1).typed == "1"
    assert page.answer(1, 6) is None
    assert (site.view.scene.players[1].entry, site.view.seat(1).typed) == (6, "")


def test_a_phone_can_work_the_whole_menu(site, phones):
    page = phones[1].page
    site.play("keys 1 ##")
    assert page.ask("pause", paused=True) is None
    assert phones[0].page.ask("pause", paused=True) is None
    assert {page.answer(2, each) for each in ("*", "2", "4", "1", "1", 9, "1")} == {None}
    site.play('expect phase "prepare"; expect seats.1.score 9; expect paused false')


def test_pages_are_told_what_happens_in_words_for_a_reader_with_no_keypad(site, phones):
    page = phones[0].page
    assert "#" not in page.now("view")["view"]["headline"]
    assert page.answer(1, "roll") is None
    site.play("wait 1")
    event = page.now("event")
    assert (event["kind"], event["text"]) == ("roll", f"The die shows {site.report['die']}.")


def test_a_guess_leaves_no_trace_in_what_pages_are_told(start_site):
    def told(guess):
        site = start_site().play("press 1; press 2; keys 1 2#")
        here = Client(site.port, here=True)
        page = here.open("/live?judge")
        site.play(f"keys 1 {guess}")
        view = page.now("view")["view"]
        for seat in view["seats"]:
            seat["question_id"] = seat["question_id"].partition("-")[2]
        view["match"] = view["revision"] = None  # both are random
        news = [
            text for text in page.heard if text.startswith(('{"type":"signal"', '{"type":"event"'))
        ]
        return view, news, page.latest["judge"], here.get("/api/report").text

    assert told(2) == told(5)


def test_the_mediums_totals_cannot_be_read_or_added_up(start_site):
    site = start_site(stored=True).play("press 1; press 2; keys 1 3#")
    site.call(lambda: type_turns(site.rig, DECK))
    site.play("press 1; press menu; keys 1 *411777#1")
    assert site.report["seats"]["1"]["score"] == 777
    here = Client(site.port, here=True)
    view = here.open().now("view")["view"]
    assert (view["sheet"], [seat["score"] for seat in view["seats"]]) == ([], [None] * 8)
    paths = (
        "/api/report",
        "/history/plays",
        "/history/plays/1",
        "/history/plays/1/steps",
        "/api/history.bgsplay",
        "/api/history/1.json",
        "/api/history.csv",
    )
    for text in (json.dumps(view["steps"]), *(here.get(path).text for path in paths)):
        assert not re.search(r"(?<![\w.])777(?!\w)", text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        b"\xff",
        '{"do": "sit", "seat": "1"}',
        '{"do": "sit", "seat": 0}',
        '{"do": "sit", "seat": 1, "name": "\\ud800"}',
        f'{{"do": "sit", "seat": 1, "name": "{"x" * 41}"}}',
        f'{{"do": "sit", "seat": {"9" * 5000}}}',
        '{"do": "answer", "seat": -1, "question": "", "answer": 1}',
        '{"do": "houserules", "game": "chess", "changes": {}}',
        f'{{"do": "houserules", "game": "die", "changes": {{"rounds": {"[" * 50_000}}}}}',
    ],
    ids=lambda text: repr(text[:45]),
)
def test_a_bad_message_gets_an_error_and_changes_nothing(site, text):
    page, before = Client(site.port, here=True).open(), site.view
    assert page.send(text)
    assert page.ask("ping") is None
    assert site.view == before


def test_a_stalled_page_holds_nothing_up_and_wakes_to_the_latest_state(site):
    here = Client(site.port, here=True)
    stalled, lively = here.open(max_queue=1), here.open()
    stalled.socket.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    lively.now("view")
    ballast, changes = "x" * 200_000, 100  # far more than the kernel holds for one socket
    for number in range(changes):
        site.call(lambda number=number: site.rig.table.submit(Say(f"{number} {ballast}")))
        assert lively.now("view")["view"]["notice"]["text"].startswith(f"{number} ")
    assert stalled.now("view") == lively.latest["view"]
    assert sum(ballast in text for text in stalled.heard) < changes / 2


def test_the_view_is_encoded_once_for_all_pages(site, monkeypatch):
    from tablekeeper.web import broadcast

    pages = [Client(site.port, here=True).open() for _ in range(4)]
    views, original = [], broadcast.without_secrets
    pages[-1].now("view")
    monkeypatch.setattr(
        broadcast, "without_secrets", lambda view: views.append(view) or original(view)
    )
    site.call(lambda: site.rig.table.submit(NameSeat(1, "Zoë")))
    assert {page.now("view")["view"]["seats"][0]["name"] for page in pages} == {"Zoë"}
    assert len(views) == 1


def test_by_plain_http_a_device_can_post_only_to_its_own_stream(site, phones):
    ann, bob = phones
    with ann.connect() as link:
        headers = f"Host: 127.0.0.1\r\nCookie: {ann.cookie}"
        link.sendall(f"GET /live?stream=1 HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        lines = link.makefile()
        assert any('"hello"' in line for line in lines)
        rename = json.dumps({"do": "sit", "id": 7, "seat": 1, "name": "Anne"}).encode()
        assert bob.get("/live?stream=1", body=rename).status == 410
        assert ann.get("/live?stream=1", body=b" " * 140_000).status == 413
        assert ann.get("/live?stream=1", body=rename).status == 204
        assert any('"reply","id":7' in line for line in lines)
    assert site.view.seat(1).name == "Anne"


def test_a_plug_in_with_no_pages_of_its_own_is_played_by_phone(start_site):
    site = start_site(plugins=[Pig])
    ann = guest(site.port, site.invite(), 1)
    assert ann.page.now("hello")["pages"] == ["adigma", "die", "mediums", "any"]
    assert ann.get("/static/games/pig/pages.js").status == 404
    assert ann.page.ask("choose", game="pig") is None
    site.play("press 2; keys 1 #; chance 4")
    roll = ann.page.now("view")["view"]["seats"][0]["question"]["actions"][0]
    assert ann.page.answer(1, roll["id"]) is None
    site.play("expect die 4")


@pytest.mark.expects_errors
def test_an_error_in_telling_the_pages_is_a_named_fault_and_play_goes_on(site, monkeypatch):
    page = Client(site.port, here=True).open()
    page.now("view")
    with monkeypatch.context() as broken:
        broken.setattr("tablekeeper.web.broadcast.without_secrets", None)
        site.play("press 1")
        assert until(lambda: site.report["faults"]) == ["pages"]
    site.play("press 2")
    until(lambda: not site.report["faults"])
    assert page.now("view")["view"]["seats"][1]["joined"]
