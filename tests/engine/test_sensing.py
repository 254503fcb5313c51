import pytest

from tablekeeper.devices.readings import Tags
from tablekeeper.virtual.table import uid


def away_for(rig, thing, seconds):
    place = rig.hands.places[thing]
    rig.hands.put(thing, None)
    rig.clock.advance(seconds)
    rig.hands.put(thing, place)
    rig.clock.advance(0.5)


def holding(rig, seat):
    return rig.report["seats"][str(seat)]["holding"]


@pytest.mark.parametrize(("seconds", "held"), [(0.29, None), (0.31, 1)])
def test_a_thing_arrives_on_a_pad_only_after_being_away(adigma, seconds, held):
    away_for(adigma.play("put envelope-1 pad-1; keys 1 0"), "envelope-1", seconds)
    assert holding(adigma, 1) == held


@pytest.mark.parametrize(("seconds", "held"), [(0.29, 1), (0.31, None)])
def test_a_thing_arrives_in_a_dock_only_after_being_away(adigma, seconds, held):
    away_for(adigma.play("keys 1 1"), "envelope-1", seconds)
    assert holding(adigma, 1) == held


def test_a_flicker_in_a_dock_does_not_put_the_envelope_out(adigma):
    away_for(adigma, "envelope-1", 0.1)
    assert holding(adigma.play("keys 2 1"), 2) == 1


def test_a_sticker_that_keeps_missing_polls_arrives_once(adigma):
    adigma.play("put envelope-1 pad-1; keys 1 0")
    adigma.signals.clear()
    for _ in range(100):
        away_for(adigma, "envelope-1", 0.04)
    assert (holding(adigma, 1), adigma.signals) == (None, [])


def test_a_stalled_loop_is_no_absence(adigma):
    adigma.play("put envelope-1 pad-1; keys 1 0")
    adigma.clock.stall(2)
    adigma.play("wait 5")
    assert (holding(adigma, 1), adigma.report["faults"]) == (None, [])


@pytest.mark.parametrize(
    "outage", ["unplug seat-1; {}; plug seat-1", "unplug pad-1; {}; plug pad-1", "{}; power-cut"]
)
def test_after_an_outage_only_what_changed_has_arrived(adigma, outage):
    adigma.play("put envelope-1 pad-1; keys 1 0")
    for change, held in (("wait 4", None), ("put envelope-2 pad-1", 2)):
        adigma.play(f"press menu; {outage.format(change)}; wait 3; press menu")
        assert holding(adigma, 1) == held


def test_a_dead_reader_is_named_and_the_keys_still_work(adigma):
    adigma.play('unplug pad-2; expect faults ["pad-2"]; keys 2 3; expect seats.2.holding 3')
    assert adigma.view.faults[0].text == "Seat 2's pad does not answer"
    assert adigma.play("plug pad-2").report["faults"] == []


def test_a_node_that_is_missing_at_start_up_is_named_while_play_goes_on(adigma):
    adigma.play("unplug seat-2; unplug display; power-cut; press menu; keys 1 1")
    assert holding(adigma, 1) == 1
    assert adigma.play("wait 2").report["faults"] == ["display", "seat-2"]


def test_a_flickering_dock_is_named_and_ignored_until_it_steadies(adigma):
    def flicker(times):
        for change in range(times):
            adigma.hands.hold("dock-1", change % 2 == 1)
            adigma.clock.advance(0.1)

    flicker(12)
    adigma.play('expect faults ["dock-1"]; keys 1 1')
    adigma.hands.hold("dock-1", False)
    adigma.clock.advance(1)
    flicker(2)
    assert holding(adigma, 1) == 1
    assert (adigma.play("wait 3").report["faults"], holding(adigma, 1)) == ([], 1)


def test_an_unknown_sticker_gets_a_tone_and_a_sentence(adigma):
    assert adigma.cues("tap stranger pad-2") == [("warning", 2)]
    assert "does not know this tag" in adigma.view.notice.text


def test_a_pad_too_crowded_to_read_asks_to_be_cleared_and_loses_nothing(adigma):
    adigma.play("put envelope-1 pad-1; keys 1 0")
    adigma.table.read(Tags("virtual-seat-1", (), adigma.clock.now(), crowded=True))
    assert "Clear it" in adigma.view.notice.text
    adigma.clock.advance(1)
    adigma.table.read(Tags("virtual-seat-1", (uid("envelope-1"),), adigma.clock.now()))
    assert holding(adigma, 1) is None
