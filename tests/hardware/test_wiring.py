"""The wiring diagrams, against the pins that the daemon and the firmware use."""

import inspect
import re
from itertools import count

import pytest
from gpiozero.pins.pi import PiBoardInfo
from luma.core.interface.serial import spi

from hardware.tools.breadboard import MINUS, PLUS, WIRES, breadboard
from hardware.tools.diagrams import DIAGRAMS, WIRING
from hardware.tools.scad import HARDWARE
from tablekeeper.app.config import load_config
from tablekeeper.devices.oled import RESET_PIN
from tablekeeper.devices.wiring import BUS_PINS, DEFAULT_PINS
from tablekeeper_node import pins
from tests.hardware.netlist import Netlist, harness
from tests.programs import need

PI_4 = 0xB03115
SPACES = {"red": (1, 6), "blue": (2, 8), "green": (3, 10), "yellow": (5, 11)}
CHIPS = [f"chip-{number}" for number in range(pins.CHAIN_CHIPS)]


def places(diagram, part):
    connector = harness(diagram).connectors[part]
    return dict(zip(connector.pins, connector.pinlabels, strict=True))


def chain_input(number):
    return f"chip-{number // 8}:D{7 - number % 8}"


@pytest.mark.parametrize(
    "diagram", ["console", "display-i2c", "display-spi", "big-buttons", "docks"]
)
def test_the_pis_header_is_as_gpiozero_knows_it(diagram):
    header = PiBoardInfo.from_revision(PI_4).headers["J8"]
    assert places(diagram, "Pi") == {place: pin.name for place, pin in header.pins.items()}


@pytest.mark.parametrize("diagram", ["seat", "chain"])
def test_the_picos_pins_count_up_with_a_ground_at_every_fifth(diagram):
    numbers = count()
    expected = {n: "GND" if n % 5 == 3 else f"GP{next(numbers)}" for n in range(1, 30)}
    assert places(diagram, "Pico").items() >= (expected | {36: "3V3"}).items()


def test_every_default_pin_is_drawn_where_the_daemon_expects_it():
    console, big, docks = Netlist("console"), Netlist("big-buttons"), Netlist("docks")
    found = {"buzzer": console.through("buzzer:signal")["330 Ω"]}
    found |= {name: console.joined(f"{name}:NO") for name in ("menu", "roll", "glass")}
    for n in range(1, 6):
        found[f"big-{n}"] = big.joined(f"big-{n}:NO") - {f"filter-{n}:signal"}
        found[f"dock-{n}"] = docks.joined(f"dock-{n}:OUT")
    assert found == {name: {f"Pi:GPIO{pin}"} for name, pin in DEFAULT_PINS.items()}


@pytest.mark.parametrize("diagram", DIAGRAMS)
def test_every_part_has_ground_and_no_more_than_3_3_volts(diagram):
    wiring = Netlist(diagram)
    rails = {"GND": "GND", "COM": "GND", "cathode": "GND", "VCC": "3V3", "3V3": "3V3"}
    boards = wiring.parts.keys() & {"Pi", "Pico", "perfboard"}
    for board in boards:
        for name in wiring.parts.keys() - boards:
            for label in rails.keys() & wiring.parts[name].pinlabels:
                assert wiring.on(board, f"{name}:{label}") == {rails[label]}, f"{name}:{label}"
    assert not any(wiring.joined(pin) for pin in ("Pi:5V", "Pico:VBUS", "Pico:VSYS"))


def test_a_long_button_wire_has_a_pull_up_and_a_filter():
    big, inside = Netlist("big-buttons"), Netlist("button-filter")
    assert all(f"filter-{n}:signal" in big.joined(f"big-{n}:NO") for n in range(1, 6))
    assert inside.through("terminal:signal") == {"10 kΩ": {"Pi:3V3"}, "1 kΩ": {"Pi:GPIO", "C1:1"}}
    assert inside.on("Pi", "C1:2") == {"GND"}


def test_the_i2c_display_is_at_the_default_address_and_is_reset_by_the_table():
    wiring = Netlist("display-i2c")
    for label, pin in zip(("DIN", "CLK"), BUS_PINS["i2c"], strict=True):
        assert wiring.joined(f"display:{label}") == {f"Pi:GPIO{pin}"}
    assert wiring.on("Pi", "display:DC") == wiring.on("Pi", "display:CS") == {"GND"}
    assert wiring.joined("display:RST") == {f"Pi:GPIO{RESET_PIN}"}


def test_the_buzzers_transistor_has_a_pull_down():
    beyond = Netlist("transistor").through("transistor:base")
    assert beyond["1 kΩ"] == {f"Pi:GPIO{DEFAULT_PINS['buzzer']}"}
    assert "Pi:GND" in beyond["10 kΩ"]


def test_the_starters_picture_is_wired_as_its_settings_expect():
    config = load_config(HARDWARE / "examples" / "starter.toml")
    header = PiBoardInfo.from_revision(PI_4).headers["J8"].pins
    names = {PLUS: "3V3", MINUS: "GND"} | {place: pin.name for place, pin in header.items()}
    reader, pins = config.applied["readers"]["table"], config.wiring.pins
    signals = {"display": {"SDA": 2, "SCL": 3}, "buzzer": {"I/O": pins["buzzer"]}}
    signals["button"] = {name: pins[name] for name in ("menu", "roll", "glass")}
    signals["reader"] = {"SDA": 8 - reader["chip_select"], "RST": reader["reset_pin"]}
    signals["reader"] |= {"MISO": 9, "MOSI": 10, "SCK": 11}
    power = {PLUS: "3V3", "VCC": "3V3", "3.3V": "3V3", MINUS: "GND", "GND": "GND"}
    for wire in WIRES:
        expected = power.get(wire.label) or f"GPIO{signals[wire.part].pop(wire.label)}"
        assert names[wire.to] == expected, wire
    assert not any(signals.values())
    assert (HARDWARE / "pictures" / "starter.svg").read_text("utf-8") == breadboard()


def test_the_spi_display_is_wired_as_luma_drives_it():
    luma = inspect.signature(spi).parameters
    expected = {"DIN": 10, "CLK": 11, "CS": 8}
    expected |= {"DC": luma["gpio_DC"].default, "RST": luma["gpio_RST"].default}
    wiring = Netlist("display-spi")
    for label, pin in expected.items():
        assert wiring.joined(f"display:{label}") == {f"Pi:GPIO{pin}"}
        assert pin in BUS_PINS["spi"]


def test_a_seat_is_wired_as_the_firmware_expects():
    expected = {
        "reader:SDA": pins.READER_CS,
        "reader:SCK": pins.READER_SCK,
        "reader:MOSI": pins.READER_MOSI,
        "reader:MISO": pins.READER_MISO,
        "reader:RST": pins.READER_RST,
        **{f"keypad:row {n}": pin for n, pin in enumerate(pins.KEYPAD_ROWS, 1)},
        **{f"keypad:column {n}": pin for n, pin in enumerate(pins.KEYPAD_COLUMNS, 1)},
    }
    wiring = Netlist("seat")
    for end, pin in expected.items():
        assert wiring.joined(end) == {f"Pico:GP{pin}"}
    assert wiring.through("LED:anode") == {"330 Ω": {f"Pico:GP{pins.LED}"}}
    assert wiring.through("piezo:signal") == {"330 Ω": {f"Pico:GP{pins.PIEZO}"}}


def test_the_chain_is_wired_as_the_firmware_expects():
    wiring = Netlist("chain")
    listeners = [f"Pico:GP{pins.CHAIN_DATA}", *(f"{chip}:DS" for chip in CHIPS[:-1])]
    for chip, listener in zip(CHIPS, listeners, strict=True):
        assert wiring.joined(f"{chip}:Q7") == {listener}
        assert wiring.on("Pico", f"{chip}:CP") == {f"GP{pins.CHAIN_CLOCK}"}
        assert wiring.on("Pico", f"{chip}:PL") == {f"GP{pins.CHAIN_LOAD}"}
        assert wiring.on("Pico", f"{chip}:CE") == {"GND"}
    for number, level in enumerate(pins.CHAIN_STRAP, pins.CHAIN_SENSORS):
        assert wiring.on("Pico", chain_input(number)) == {"3V3" if level else "GND"}


def test_the_spaces_are_on_the_chain_in_order():
    spaces = [f"{name}:{n}" for name, (low, high) in SPACES.items() for n in range(low, high + 1)]
    wiring = Netlist("board-sensors")
    assert [wiring.joined(space) for space in spaces] == [
        {chain_input(number)} for number in range(pins.CHAIN_SENSORS)
    ]
    for chip in CHIPS:
        assert places("board-sensors", chip).items() <= places("chain", chip).items()


def test_a_space_with_a_broken_wire_reads_as_empty():
    assert "perfboard:3V3" in Netlist("board-space").through("chip:input")["10 kΩ"]


@pytest.mark.parametrize("diagram", DIAGRAMS)
def test_a_committed_diagram_says_what_its_source_says(diagram):
    def words(svg):
        return sorted(re.findall(r">([^<]+)</text>", svg))

    need("dot")
    committed = (WIRING / f"{diagram}.svg").read_text("utf-8")
    assert words(committed) == words(harness(diagram).svg), "run make hardware"
