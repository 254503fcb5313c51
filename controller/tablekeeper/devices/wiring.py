"""What is wired where: the standard pins, and the settings that change them."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from tablekeeper.settings.section import Section, is_integer

#: BCM numbers. Every input has a pull-up, and is active when pulled to ground.
#: The buzzer's pin is pulled down while the Pi boots, so it stays quiet.
DEFAULT_PINS: Mapping[str, int] = {
    "buzzer": 12,
    "menu": 17,
    "roll": 27,
    "glass": 22,
    "big-1": 5,
    "big-2": 6,
    "big-3": 13,
    "big-4": 19,
    "big-5": 26,
    "dock-1": 18,
    "dock-2": 23,
    "dock-3": 16,
    "dock-4": 20,
    "dock-5": 21,
}

#: The pins that each display bus takes for itself. SPI includes luma's DC and reset lines.
BUS_PINS: Mapping[str, tuple[int, ...]] = {"i2c": (2, 3), "spi": (7, 8, 9, 10, 11, 24, 25)}

_LOWEST_PIN, _HIGHEST_PIN = 2, 27  # 0 and 1 belong to the HAT EEPROM
_DAY = 86_400


class DisplayWiring(Struct, frozen=True):
    controller: str
    bus: str
    port: int
    address: int
    rotate: int
    contrast: int
    dim_seconds: int
    blank_seconds: int


class Wiring(Struct, frozen=True):
    backend: str
    pins: Mapping[str, int]
    """By the names of `DEFAULT_PINS`. A part that is not fitted is left out."""
    buzzer: str
    display: DisplayWiring
    node_ports: tuple[str, ...]
    """Serial ports, or patterns of them, to try besides the Picos that are found on USB."""


def read_wiring(settings: Section) -> Wiring:
    display = _read_display(settings.section("display"))
    return Wiring(
        backend=settings.section("gpio").choice("backend", "auto", ("auto", "lgpio", "rpigpio")),
        pins=_read_pins(settings.section("pins"), display.bus),
        buzzer=settings.section("buzzer").choice("kind", "passive", ("passive", "active")),
        display=display,
        node_ports=settings.section("nodes").texts("ports", ()),
    )


def _read_display(section: Section) -> DisplayWiring:
    bus = section.choice("bus", "i2c", tuple(BUS_PINS))
    return DisplayWiring(
        controller=section.choice("controller", "ssd1309", ("ssd1306", "ssd1309", "sh1106")),
        bus=bus,
        port=section.integer("port", 1 if bus == "i2c" else 0, 0, 99),
        address=section.integer("address", 0x3C, 0x08, 0x77),
        rotate=section.choice("rotate", 0, (0, 180)),
        contrast=section.integer("contrast", 200, 1, 255),
        dim_seconds=section.integer("dim_seconds", 180, 0, _DAY),
        blank_seconds=section.integer("blank_seconds", 900, 0, _DAY),
    )


def _read_pins(section: Section, bus: str) -> dict[str, int]:
    wanted = f"a BCM number from {_LOWEST_PIN} to {_HIGHEST_PIN}, or false if it is not fitted"
    users = dict.fromkeys(BUS_PINS[bus], f"the display's {bus.upper()} bus")
    pins = {}
    for name, standard in DEFAULT_PINS.items():
        pin = section.value(name, standard, _is_pin, wanted)
        if pin is False:
            continue
        if pin in users:
            clash = f"and {users[pin]} both use GPIO {pin}. Give each a pin of its own."
            section.refuse(name, clash)
        users[pin] = name
        pins[name] = pin
    return pins


def _is_pin(value: Any) -> bool:
    return value is False or is_integer(value, _LOWEST_PIN, _HIGHEST_PIN)
