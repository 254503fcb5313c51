"""One pad and one keypad in the middle, and the offer of the light way."""

import pytest
from msgspec.structs import replace

from tablekeeper.api.gestures import ERASE
from tablekeeper.api.places import TABLE, box
from tablekeeper.devices.readings import Tap
from tablekeeper.engine import Answer
from tablekeeper.engine.commands.daemon import Enrol


def test_the_lobby_is_worked_from_the_middle(rig):
    rig.play("tap piece-3 pad-table; press table")
    assert rig.view.notice.text.startswith("Which seat?")
    rig.play('keys table 2; keys table 2; expect game "die"; keys table 0; keys table #')
    assert (list(rig.report["seats"]), rig.view.starter, rig.report["asking"]) == (["2", "3"], 2, 2)


@pytest.mark.parametrize(("key", "code"), [("9", "out-of-range"), ("*", None)])
def test_which_seat_takes_only_a_seat(rig, key, code):
    rig.play(f"press table; keys table {key}")
    assert (rig.report["refused"], rig.report["seats"]) == (code, {})
    rig.play('keys table 3; expect game "mediums"')


def test_it_cannot_say_who_holds_an_envelope(adigma):
    adigma.play('expect asking null; keys table 1; expect refused "wrong-phase"')
    adigma.play("put envelope-2 pad-table; expect seats.1.held []")


def test_it_works_the_menu_and_can_be_lent(adigma):
    adigma.play("press menu; keys table *62; keys table 4; expect seats.2.holding 4")
    adigma.play('press menu; keys table *5#; keys table *; expect phase "lobby"')


def test_backspace_only_clears(adigma):
    adigma.play("keys 3 12345; press 3; keys table 12")
    for _ in range(2):
        adigma.hands.key(TABLE, ERASE)
        adigma.play("wait 0.5; expect refused null")
    adigma.play('keys table #; expect refused "nothing-typed"')


def test_digits_typed_for_one_seat_never_count_for_the_next(adigma):
    adigma.play("keys 3 12345; press 3; keys table 7")
    assert adigma.table.submit(Answer(1, adigma.view.seat(1).question_id, 2)) is None
    adigma.play("expect asking 2; keys table 5#")
    assert [player.entry for player in adigma.view.scene.players] == [None, 2, 5]


def test_a_games_box_chooses_its_preset(rig):
    name = list(rig.table.games["any"].presets)[1]
    enrolment = rig.table.sensing.enrolment
    rig.table.submit(
        Enrol(replace(enrolment, stickers={**enrolment.stickers, "04aa": box("any", name)}))
    )
    rig.table.read(Tap("virtual-table", "04aa", 1.0))
    assert (rig.report["game"], rig.report["preset"]) == ("any", name)


def test_its_key_steps_through_the_presets_and_back_to_none(rig):
    presets = list(rig.table.games["any"].presets)
    seen = [rig.play("keys 1 4").report["preset"] for _ in range(len(presets) + 2)]
    assert seen == [None, *presets, None]


@pytest.fixture
def no_pads(rig):
    enrolment = rig.table.sensing.enrolment
    rig.table.submit(Enrol(replace(enrolment, nodes={"virtual-table": "table"})))
    return rig.play("press 1; press 2; keys table #")


@pytest.mark.parametrize(("answer", "tracks"), [("keys table #", False), ("press roll", True)])
def test_a_table_with_no_pads_offers_the_light_way_once(no_pads, answer, tracks):
    assert (no_pads.view.poster.title, no_pads.report["phase"]) == ("Play the light way?", "lobby")
    no_pads.play(f'{answer}; expect phase "prepare"; press menu; keys table *50')
    no_pads.play('keys table 21; keys table #; expect phase "prepare"')
    assert no_pads.table.game.settings.track_envelopes == tracks


def test_the_offer_can_be_left_unanswered(no_pads):
    assert no_pads.play("keys table *").view.poster is None
    assert no_pads.play("keys table #").view.poster
