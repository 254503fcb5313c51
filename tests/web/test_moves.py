"""Seats, moves and secrets, as the socket carries them."""

import json
import socket

import pytest

from tests.mediums.table import DECK, type_turns
from tests.web.client import Client, guest
from tests.web.daemon import until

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


def test_a_seat_is_handed_on_with_its_name(site, phones):
    site.play("keys 1 #")
    assert phones[0].page.ask("handon", seat=1) is None
    heir = guest(site.port, site.invite(), 1)
    assert phones[0].page.answer(1, "#") == "This device does not play seat 1."
    assert heir.page.answer(1, "#") is None
    assert site.view.seat(1).name == "Ann"


def test_a_sleeping_phone_keeps_its_seat_unless_the_game_is_paused(site, phones):
    newcomer = guest(site.port, site.invite()).page
    site.play("keys 1 #; press menu")
    assert newcomer.ask("sit", seat=2) == "Another phone plays this seat."
    site.play("press menu")
    phones[1].page.close()
    until(lambda: site.call(lambda: len(site.broadcast.lines)) == 2)
    assert "paused" in newcomer.ask("sit", seat=2)
    site.play("press menu")
    assert newcomer.ask("sit", seat=2) is None
    assert site.view.notice.text == "A phone now plays seat 2."
    assert phones[1].open().now("you")["seats"] == []


def test_a_phone_keeps_its_seat_in_the_lobby_when_the_node_goes_down(site, phones):
    site.play("press 3; unplug seat-2; unplug seat-3; wait 4")
    assert list(site.report["seats"]) == ["1", "2"]


def test_a_guess_leaves_no_trace_in_what_pages_are_told(start_site):
    def told(guess):
        site = start_site().play("press 1; press 2; keys 1 2#")
        here = Client(site.port, here=True)
        page = here.open("/live?desk")
        site.play(f"keys 1 {guess}")
        view = page.now("view")["view"]
        for seat in view["seats"]:
            seat["question_id"] = seat["question_id"].partition("-")[2]
        signals = [text for text in page.heard if '"signal"' in text]
        return view, signals, {**page.latest["desk"], "stamp": ""}, here.get("/api/report").text

    assert told(2) == told(5)


def test_the_mediums_totals_cannot_be_read_or_added_up(start_site):
    site = start_site(stored=True).play("press 1; press 2; keys 1 3#")
    site.call(lambda: type_turns(site.rig, DECK))
    site.play("press 1; press menu; keys 1 *411777#1")
    assert site.report["seats"]["1"]["score"] == 777
    here = Client(site.port, here=True)
    view = here.open().now("view")["view"]
    assert (view["sheet"], [seat["score"] for seat in view["seats"]]) == ([], [None] * 5)
    paths = ("/api/report", "/judge/history", "/api/history/1.json", "/api/history.csv")
    for text in (json.dumps(view["steps"]), *(here.get(path).text for path in paths)):
        assert "777" not in text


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
        site.call(lambda number=number: site.rig.table.warn(f"{number} {ballast}"))
        assert lively.now("view")["view"]["notice"]["text"].startswith(f"{number} ")
    assert stalled.now("view") == lively.latest["view"]
    assert sum(ballast in text for text in stalled.heard) < changes / 2


def test_the_view_is_encoded_once_for_all_pages(site, monkeypatch):
    from tablekeeper.web import broadcast

    pages = [Client(site.port, here=True).open() for _ in range(4)]
    views, for_pages = [], broadcast.for_pages
    pages[-1].now("view")
    monkeypatch.setattr(broadcast, "for_pages", lambda view: views.append(view) or for_pages(view))
    site.call(lambda: site.rig.table.rename(1, "Zoë"))
    assert {page.now("view")["view"]["seats"][0]["name"] for page in pages} == {"Zoë"}
    assert len(views) == 1
