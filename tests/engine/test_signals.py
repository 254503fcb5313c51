from itertools import pairwise

import pytest

from tablekeeper.api.signals import Cue, Light
from tablekeeper.engine.commands.daemon import Warn
from tablekeeper.outputs.tunes import BLINKS, TUNES
from tests.rig import Rig


def listen(rig):
    """Records the buzzer's tones as "table", and each piezo's tunes by seat."""
    heard = {"table": [], 1: [], 2: [], 3: []}
    rig.clock.advance(3)
    rig.hands.pin("buzzer").on_tone = heard["table"].append
    for seat in (1, 2, 3):
        rig.hands.nodes[f"seat-{seat}"].on_beep = heard[seat].append
    return heard


def blink(rig, seat):
    return rig.hands.nodes[f"seat-{seat}"].blink


def test_every_cue_has_its_own_rhythm_and_every_light_its_own_blink():
    rhythms = {tuple(ms for _, ms in TUNES[cue].notes) for cue in Cue}
    assert len(rhythms) == len(Cue)
    assert len({BLINKS[light] for light in Light}) == len(Light)


def test_a_refusal_sounds_and_flashes_at_that_seat_alone(adigma):
    heard = listen(adigma)
    adigma.play("keys 2 7")
    assert heard[2][-1] == TUNES[Cue.REFUSED].notes
    assert (heard["table"], heard[1], blink(adigma, 2)) == ([], [], BLINKS[Light.REFUSED])
    assert blink(adigma.play("wait 1"), 2) == BLINKS[Light.OFF]


def test_a_challenged_seat_hears_and_sees_it(adigma):
    heard = listen(adigma)
    adigma.play("keys 1 1; keys 2 1")
    assert (heard[1][-1], blink(adigma, 1)) == (
        TUNES[Cue.CHALLENGED].notes,
        BLINKS[Light.CHALLENGED],
    )
    assert blink(adigma.play("wait 30"), 1) == BLINKS[Light.OVERDUE]


def test_a_seat_with_no_node_is_told_by_the_tables_buzzer(adigma):
    heard = listen(adigma.play("keys 1 1; unplug seat-1"))
    adigma.play("keys 2 1")
    assert {hertz for hertz, _ in TUNES[Cue.CHALLENGED].notes} <= set(heard["table"])


def test_a_click_never_drowns_the_alarm(adigma):
    adigma.play("keys 1 1; keys 2 1; wait 26.4")
    heard = listen(adigma)
    adigma.play("wait 0.2; press 3; keys 1 6; wait 2")
    alarm = TUNES[Cue.TIME_UP].notes
    assert [hertz for hertz in heard["table"] if hertz] == [hertz for hertz, _ in alarm if hertz]
    assert heard[1] == [alarm]


def test_an_active_buzzer_gives_each_note_its_own_beep():
    rig = Rig('buzzer.kind = "active"').play("press 1; press 2")
    heard = listen(rig)
    rig.play("keys 1 #; wait 1")
    assert [bool(tone) for tone in heard["table"]] == [True, False] * len(TUNES[Cue.GO].notes)
    assert all(a != b for a, b in pairwise(heard["table"]))


def test_mute_silences_everything_and_is_remembered(adigma):
    heard = listen(adigma.play("press menu; keys 1 *71; power-cut"))
    adigma.play("press menu; keys 1 1; keys 2 1; wait 31")
    assert not any(tune for tunes in heard.values() for tune in tunes)
    assert blink(adigma, 1) == BLINKS[Light.OVERDUE]


@pytest.mark.parametrize("stop", ["close", "power_cut"])
def test_the_buzzer_falls_silent_when_the_daemon_stops_in_mid_beep(stop):
    rig = Rig().play("press glass; wait 29.6")
    assert rig.hands.pin("buzzer").tone
    getattr(rig.hands, stop)()
    assert rig.hands.pin("buzzer").tone == 0


def test_the_buzzer_is_ready_for_ten_minutes_and_then_costs_nothing(rig):
    pin = rig.hands.pin("buzzer")
    rig.play("press 1; wait 595")
    assert (pin.frequency, pin.tone) == (1000, 0)
    rig.play("wait 10")
    assert (pin.frequency, pin.tone) == (None, 0)


def test_a_sleeping_buzzer_plays_the_whole_click_once_lgpio_is_awake(rig):
    rig.play("wait 700")
    heard, pressed = [], rig.clock.now()
    rig.hands.pin("buzzer").on_tone = lambda tone: heard.append((tone, rig.clock.now() - pressed))
    rig.play("press 1; wait 1")
    [(hertz, ms)] = TUNES[Cue.CLICK].notes
    assert heard == [
        (hertz, pytest.approx(0.02, abs=0.001)),
        (0, pytest.approx(0.021 + ms / 1000, abs=0.001)),
    ]


def test_the_buzzer_stays_ready_for_the_ticks_of_a_long_glass():
    rig = Rig("adigma.hourglass_seconds = 900").play("press glass; wait 890")
    assert rig.hands.pin("buzzer").frequency == 1000


def test_a_muted_buzzer_costs_nothing(adigma):
    assert adigma.play("press menu; keys 1 *7; wait 2").hands.pin("buzzer").frequency is None


def test_a_warning_at_start_up_is_shown_until_somebody_comes(rig):
    def showing():
        notice = rig.view.notice
        return notice.text if notice.until > rig.clock.now() else None

    rig.table.submit(Warn("The saved data was damaged."))
    assert rig.cues("unplug seat-5; wait 300") == [("warning", None)]
    assert showing() == "The saved data was damaged."
    rig.play("press 1; wait 10")
    assert showing() is None


def test_a_pin_that_will_not_close_does_not_keep_the_buzzer_sounding(monkeypatch):
    def busy():
        monkeypatch.undo()  # it is busy only once, and closes when it is collected
        raise RuntimeError("GPIO busy")

    rig = Rig().play("press glass; wait 29.6")
    monkeypatch.setattr(rig.hands.pin("menu"), "close", busy)
    rig.close()
    assert rig.hands.pin("buzzer").tone == 0
