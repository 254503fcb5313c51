"""Loading, claims, and the outputs on the Pi's own pins."""

import subprocess
import sys
import tomllib

import pytest

from tablekeeper.api.section import Section
from tablekeeper.api.signals import Cue, Light
from tablekeeper.app import reset_outputs
from tablekeeper.app.config import configure
from tablekeeper.app.storage import newer_data_picture, unreadable_data_picture
from tablekeeper.cli.commands import run
from tablekeeper.clock import LoopClock
from tablekeeper.devices import hardware
from tablekeeper.devices.buzzer import Buzzer
from tablekeeper.devices.wiring import Wiring
from tablekeeper.engine.commands.daemon import Sound
from tablekeeper.errors import BadInput
from tablekeeper.journal.database import NewerFormat
from tablekeeper.journal.sqlite import Unreadable
from tablekeeper.outputs.tunes import BLINKS, TUNES
from tablekeeper.virtual.clock import VirtualClock
from tablekeeper.virtual.panel import VirtualPanel
from tablekeeper.virtual.pins import WiredPin, wired_pins
from tests.rig import Rig


def wiring_of(text):
    settings = Section(tomllib.loads(text), "table.toml")
    return Wiring(settings), settings.section("bell")


def levels(rig, name, seconds):
    """A pin's level in the middle of each tenth of a second."""
    seen = []
    for _ in range(round(seconds * 10)):
        rig.clock.advance(0.05)
        seen.append(int(rig.hands.pin(name).state))
        rig.clock.advance(0.05)
    return seen


@pytest.fixture
def writes(monkeypatch):
    """Every level that is written to GPIO 25."""
    written, write = [], WiredPin._set_state

    def note(pin, value):
        written.extend([value] * (pin.info.name == "GPIO25"))
        write(pin, value)

    monkeypatch.setattr(WiredPin, "_set_state", note)
    return written


@pytest.mark.parametrize(
    ("settings", "claim", "sentence"),
    [
        ("", ("claim_pins", 17), "and menu both use GPIO 17. Give each a pin of its own."),
        ("pins.lamp-1 = 9", ("claim_spi", 1), "and lamp-1 both use GPIO 9."),
        ('display.bus = "spi"', ("claim_spi", 0), "and the display both use chip select 0"),
        ("pins.roll = 15", ("claim_port", "/dev/serial0"), "and roll both use GPIO 15."),
    ],
)
def test_two_parts_on_one_pin_get_one_sentence(settings, claim, sentence):
    wiring, section = wiring_of(settings)
    with pytest.raises(BadInput) as refusal:
        getattr(wiring, claim[0])(section, "wire", "the bell", claim[1])
    assert str(refusal.value).startswith(f"table.toml: [bell] wire {sentence}")


def test_the_spi_bus_is_shared_but_a_port_is_not_under_any_name(tmp_path):
    wiring, section = wiring_of('display.bus = "spi"')
    wiring.claim_spi(section, "wire", "the bell", *wiring.free_selects)
    (tmp_path / "alias").symlink_to(tmp_path / "tty")
    wiring.claim_port(section, "port", "the bell", str(tmp_path / "tty"))
    with pytest.raises(BadInput, match="Give each a port of its own"):
        wiring.claim_port(section, "port", "the gong", str(tmp_path / "alias"))


def test_any_one_of_a_components_settings_loads_it():
    with pytest.raises(BadInput, match="chain-"):
        configure({"pins": {"chain-load": 4}})


def test_a_misspelt_section_of_a_component_that_is_not_loaded_is_recognised():
    with pytest.raises(BadInput, match='Did you mean "readers"'):
        configure({"reader": {}})


@pytest.mark.slow
def test_reading_the_settings_imports_no_driver_that_they_do_not_ask_for():
    code = "import sys; from tablekeeper.app.config import *; configure({}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    unwanted = ("devices.readers", "board_chain", "mqtt", "evdev", "spidev")
    assert "tablekeeper.devices.buzzer" in loaded
    assert [name for name in loaded if any(word in name for word in unwanted)] == []


def test_a_lamp_follows_its_seats_light_and_goes_out_with_the_daemon():
    rig = Rig("pins = { lamp-1 = 4, lamp-2 = 14 }").play("press 1")
    assert (levels(rig, "lamp-1", 1), levels(rig, "lamp-2", 1)) == ([1] * 10, [0] * 10)
    rig.play("press 2; keys 1 #")
    assert BLINKS[rig.view.seat(1).question.light] == BLINKS[Light.WAITED_FOR] == (600, 600)
    assert sum(levels(rig, "lamp-1", 2.4)) == 12
    rig.close()
    assert not any(levels(rig, "lamp-1", 2))


def test_the_running_seats_lamp_is_steady_until_its_time_is_up():
    rig = Rig("pins = { lamp-1 = 4, lamp-2 = 14 }\nany.seconds = 9")
    rig.play("press 1; press 2; keys 1 4#")
    assert (levels(rig, "lamp-1", 2), levels(rig, "lamp-2", 1)) == ([1] * 20, [0] * 10)
    assert rig.play("wait 9").hands.nodes["seat-1"].blink == BLINKS[Light.OVERDUE]


def test_the_buzzer_of_a_deserted_table_runs_no_pwm():
    rig = Rig().play("press roll; wait 603")
    assert (rig.hands.pin("buzzer").frequency, rig.hands.pin("buzzer").state) == (None, 0)


@pytest.mark.parametrize(("kind", "sounding"), [("active", 0), ("passive", 0.5)])
def test_an_active_low_buzzer_rests_high(kind, sounding):
    rig = Rig(f'buzzer = {{ kind = "{kind}", active_low = true }}')
    assert levels(rig, "buzzer", 0.1) == [1]
    rig.hands.daemon.components.find(Buzzer).play(((4000, 100), (0, 100), (4000, 100)))
    assert rig.hands.pin("buzzer").state == sounding
    assert levels(rig, "buzzer", 0.5) == [0, 1, 0, 1, 1]


@pytest.mark.parametrize("cue", [Cue.TICK, Cue.TIME_UP, Cue.WARNING, Cue.CHALLENGED, Cue.SHOUT])
def test_urgent_cues_lie_near_the_piezos_resonance(cue):
    assert all(3500 <= hertz <= 4500 for hertz, _ in TUNES[cue].notes if hertz)


@pytest.mark.parametrize(
    ("first", "gap", "heard"),
    [
        (Cue.ROLL, 0, (Cue.ROLL, Cue.WIN)),
        (Cue.SURPRISE, 0, (Cue.SURPRISE, Cue.WIN)),
        (Cue.ROLL, 0.1, (Cue.WIN,)),
        (Cue.ACCEPTED, 0, (Cue.WIN,)),
    ],
)
def test_one_moves_news_is_heard_in_order_and_later_news_interrupts(first, gap, heard):
    rig, tunes = Rig().play("wait 1"), []
    rig.hands.nodes["seat-1"].on_beep = tunes.append
    rig.table.submit(Sound(first, 1))
    rig.clock.advance(gap)
    rig.table.submit(Sound(Cue.WIN, 1))
    assert tunes[-1] == tuple(note for cue in heard for note in TUNES[cue].notes)


@pytest.mark.parametrize(
    ("settings", "pulses"),
    [("", 1), ('display.controller = "ssd1306"', 0), ("pins.roll = 25", 0)],
)
def test_an_ssd1309_on_i2c_is_reset_if_the_pin_is_free(settings, pulses, writes):
    rig = Rig(settings)
    assert writes.count(0) == pulses
    assert rig.screen().getbbox()


def test_the_default_controller_lights_an_ssd1306_too():
    rig = Rig()
    rig.hands.panel = VirtualPanel(configure({"display": {"controller": "ssd1306"}}).wiring.display)
    assert rig.play("power-cut").screen().getbbox()


def test_outputs_that_a_killed_daemon_left_on_are_reset(monkeypatch):
    config, pins = configure({"pins": {"lamp-1": 4}}), wired_pins(VirtualClock())
    rig = Rig()
    assert rig.screen().getbbox()
    for number in (4, 12):
        pins.pin(number).output_with_state(1)
    monkeypatch.setattr(reset_outputs, "find_config", lambda path: config)
    monkeypatch.setattr(reset_outputs, "open_pins", lambda backend: pins)
    monkeypatch.setattr(reset_outputs, "open_display_bus", lambda _: rig.hands.panel.open_bus())
    reset_outputs.reset_outputs()
    assert (pins.pin(4).state, pins.pin(12).state) == (0, 0)
    assert rig.hands.panel.image().getbbox() is None


@pytest.mark.parametrize(
    ("error", "cause", "picture"),
    [(NewerFormat, 99, newer_data_picture), (Unreadable, OSError(), unreadable_data_picture)],
)
def test_a_table_that_cannot_use_its_data_says_so_on_its_display(
    monkeypatch, tmp_path, error, cause, picture
):
    def refuse(*_, **__):
        raise error(tmp_path, cause)

    config = configure({})
    panel = VirtualPanel(config.wiring.display)
    monkeypatch.setattr(run, "open_journal", refuse)
    monkeypatch.setattr(run, "open_pins", lambda backend: wired_pins(VirtualClock()))
    monkeypatch.setattr(hardware, "open_display_bus", lambda _: panel.open_bus())
    with pytest.raises(error):
        run.real_table(config, tmp_path, LoopClock(None), may_upgrade=bool)
    assert panel.pixels() == picture().tobytes()
