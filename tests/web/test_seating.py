"""Taking, moving between and losing seats."""

import pytest

from tablekeeper.web.seating import TAKEOVER_SECONDS
from tests.web.client import guest
from tests.web.daemon import until

pytestmark = pytest.mark.slow


@pytest.fixture
def join(site):
    code = site.invite()
    return lambda seat=None, name=None: guest(site.port, code, seat, name)


def names(site):
    return {int(seat): each["name"] for seat, each in site.report["seats"].items()}


def fall_asleep(phone, seat, witness):
    phone.page.close()
    until(lambda: seat in witness.now("you")["away"])


def test_a_seat_is_handed_on_in_a_game_with_its_name(site, join):
    ann, _ = join(1, "Ann"), join(2, "Bob")
    site.play("keys 1 #")
    assert ann.page.ask("handon", seat=1) is None
    heir = join(1)
    assert ann.page.answer(1, "#") == "This device does not play seat 1."
    assert heir.page.answer(1, "#") is None
    assert site.view.seat(1).name == "Ann"


def test_moving_seats_leaves_no_ghost(site, join):
    ann = join(1, "Ann").page
    assert ann.ask("moveto", seat=3, leaving=1) is None
    assert (names(site), ann.now("you")["seats"]) == ({3: "Ann"}, [3])
    assert ann.ask("handon", seat=3) is None
    assert ann.ask("sit", seat=4, name="Ann") is None
    assert names(site) == {4: "Ann"}
    site.play("keys 4 2#")
    assert "when it is over" in ann.ask("moveto", seat=5, leaving=4)


def test_the_result_keeps_its_names_when_seats_change_hands(start_site):
    site = start_site("[die]\nrounds = 1")
    code = site.invite()
    ann = guest(site.port, code, 1, "Ann").page
    site.play("keys 1 2#3; press roll")
    assert ann.ask("moveto", seat=2, leaving=1) is None
    guest(site.port, code, 1, "Cy")
    assert names(site) == {1: "Ann"}
    assert names(site.play("keys 1 *")) == {1: "Cy", 2: "Ann"}


def test_one_phone_plays_several_seats_beside_other_players(site, join):
    tablet, bob = join(1, "Ann").page, join(2, "Bob").page
    assert tablet.ask("sit", seat=3, name="Cy") is None
    site.play("press 4; keys 1 2#; keys 4 6")
    assert [tablet.answer(1, "1"), tablet.answer(3, "2"), bob.answer(2, "3")] == [None] * 3
    assert tablet.answer(2, "4") == "This device does not play seat 2."
    assert all(seat["guessed"] for seat in site.report["seats"].values())


def test_a_sleeping_phone_keeps_its_seat_unless_the_game_is_paused_and_is_told_why(site, join):
    _, bob, newcomer = join(1), join(2), join().page
    site.play("keys 1 #; press menu")
    assert newcomer.ask("sit", seat=2).startswith("Another phone plays this seat.")
    site.play("press menu")
    fall_asleep(bob, 2, newcomer)
    site.play("wait 600")
    assert "pause" in newcomer.ask("sit", seat=2)
    site.play("press menu")
    assert newcomer.ask("sit", seat=2) is None
    assert site.view.notice.text == "A phone now plays seat 2."
    woken = bob.open()
    you = woken.now("you")
    assert (you["seats"], you["lost"]) == (
        [],
        "Another phone took over seat 2 while you were away.",
    )
    assert woken.ask("dismiss") is None
    assert woken.now("you")["lost"] is None


@pytest.mark.parametrize("seats", [(1,), (1, 2)])
def test_the_only_phone_in_a_game_is_taken_over_after_a_stated_wait(site, join, seats):
    only, spare = join(), join().page
    for seat in seats:
        assert only.page.ask("sit", seat=seat) is None
    site.play("keys 1 2#; wait 100")
    fall_asleep(only, 1, spare)
    assert spare.now("you")["barred"]["1"]["until"] == site.rig.clock.now() + TAKEOVER_SECONDS
    site.play(f"wait {TAKEOVER_SECONDS - 1}")
    assert spare.ask("sit", seat=1)
    site.play("wait 1")
    assert spare.now("you")["barred"]["1"] is None
    assert [spare.ask("sit", seat=seat) for seat in seats] == [None] * len(seats)


def test_a_latecomer_is_in_the_next_game_and_has_no_say_in_this_one(site, join):
    ann, _ = join(1, "Ann"), join(2, "Bob")
    site.play("keys 1 ##")
    late = join(3, "Cy").page
    fall_asleep(ann, 1, late)
    assert (late.latest["you"]["next_game"], late.latest["you"]["may_pause"]) == ([3], False)
    assert None not in (late.ask("pause", paused=True), late.ask("invite"), late.ask("sit", seat=1))
    site.play("expect paused false; press menu")
    assert "Only this game's players" in late.answer(3, "*")
    assert None not in (late.rule("end"), late.ask("phonesoff"))
    site.play("keys 2 *5#; power-cut; keys 2 *")
    assert names(site) == {1: "Ann", 2: "Bob", 3: "Cy"}


def test_the_judge_renames_and_removes_players_in_the_lobby(site, join):
    ann, bob = join(1, "Ann").page, join(2, "Bob").page
    assert ann.ask("rename", seat=2, name="Robert") is None
    assert names(site) == {1: "Ann", 2: "Robert"}
    assert ann.ask("remove", seat=2) is None
    assert (names(site), site.view.seat(2).named) == ({1: "Ann"}, False)
    assert bob.now("you")["lost"] == "The Judge removed you from seat 2."
    site.play("press 3; keys 1 #")
    assert ann.ask("remove", seat=3) == "A player cannot be removed during a game."
    assert ann.ask("rename", seat=9, name="x") == "Choose a seat from 1 to 8."


def test_a_phone_keeps_its_seat_in_the_lobby_when_the_node_goes_down(site, join):
    join(2)
    site.play("press 3; unplug seat-2; unplug seat-3; wait 4")
    assert list(site.report["seats"]) == ["2"]
