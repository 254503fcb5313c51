"""What is wired where: the default pins, the settings that change them, and who has which."""

import os
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from tablekeeper.api.section import Section, is_integer
from tablekeeper.seats import SEATS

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

#: These three groups are not fitted unless the settings give them pins.
MORE_BUTTONS = tuple(name for seat in SEATS if (name := f"big-{seat}") not in DEFAULT_PINS)
LAMP_PINS = {seat: f"lamp-{seat}" for seat in SEATS}
CHAIN_PINS = ("chain-load", "chain-clock", "chain-data")

#: The pins that each display bus takes. SPI includes luma's DC and reset lines.
BUS_PINS: Mapping[str, tuple[int, ...]] = {"i2c": (2, 3), "spi": (7, 8, 9, 10, 11, 24, 25)}

_SPI_PINS = (7, 8, 9, 10, 11)  # the kernel holds both chip selects, used or not
_SPI_SELECTS = (8, 7)
_UART_PINS = (14, 15)
_UARTS = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")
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
    large_print: bool = False
    """For a 0.96-inch display: what matters most fills the screen."""


class Wiring:
    """The settings that `Hardware` is built from, and every part's claim to a pin or a port.

    A claim names the setting that makes it, and the `user` that a later clash will be told of.
    """

    def __init__(self, settings: Section) -> None:
        backends = ("auto", "lgpio", "rpigpio")
        self.backend = settings.section("gpio").choice("backend", "auto", backends)
        self.display = _read_display(settings.section("display"))
        self.node_ports = settings.section("nodes").texts("ports", ())
        """Serial ports, or patterns of them, to try besides the Picos that are found on USB."""
        self.pins: dict[str, int] = {}
        """By their names under `[pins]`. A part that is not fitted is left out."""
        self._pin_users: dict[int, str] = {}
        self._select_users: dict[int, str] = {}
        self._port_users: dict[str, str] = {}
        self._claim_display(settings.section("display"))
        self._read_pins(settings.section("pins"))

    def claim_pins(self, section: Section, key: str, user: str, *pins: int) -> None:
        for pin in pins:
            _claim(self._pin_users, pin, section, key, user, f"GPIO {pin}", "a pin")

    def claim_spi(self, section: Section, key: str, user: str, select: int) -> None:
        """Parts share SPI bus 0, but each needs one of its two chip selects, 0 or 1."""
        self.claim_pins(section, key, "the SPI bus", *_SPI_PINS)
        what = f"chip select {select} (GPIO {_SPI_SELECTS[select]})"
        _claim(self._select_users, select, section, key, user, what, "a chip select")

    def claim_port(self, section: Section, key: str, user: str, port: str) -> None:
        """A serial port, under any of its names. The Pi's own one takes two pins as well."""
        _claim(self._port_users, os.path.realpath(port), section, key, user, port, "a port")
        if port in _UARTS:
            self.claim_pins(section, key, user, *_UART_PINS)

    def is_free(self, pin: int) -> bool:
        return pin not in self._pin_users

    @property
    def free_selects(self) -> list[int]:
        return [select for select in range(len(_SPI_SELECTS)) if select not in self._select_users]

    @property
    def claimed_ports(self) -> tuple[str, ...]:
        return tuple(self._port_users)

    def _claim_display(self, section: Section) -> None:
        bus = self.display.bus
        if bus == "spi":
            self.claim_spi(section, "bus", "the display", 0)
        own = filter(self.is_free, BUS_PINS[bus])
        self.claim_pins(section, "bus", f"the display's {bus.upper()} bus", *own)

    def _read_pins(self, section: Section) -> None:
        wanted = f"a BCM number from {_LOWEST_PIN} to {_HIGHEST_PIN}, or false if it is not fitted"
        for name in (*DEFAULT_PINS, *MORE_BUTTONS, *LAMP_PINS.values(), *CHAIN_PINS):
            default = DEFAULT_PINS.get(name, False)
            if (pin := section.value(name, default, _is_pin, wanted)) is not False:
                self.claim_pins(section, name, name, pin)
                self.pins[name] = pin


def _claim(
    users: dict[Any, str], item: object, section: Section, key: str, user: str, name: str, kind: str
) -> None:
    if (other := users.setdefault(item, user)) != user:
        section.refuse(key, f"and {other} both use {name}. Give each {kind} of its own.")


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
        large_print=section.flag("large_print", False),
    )


def _is_pin(value: Any) -> bool:
    return value is False or is_integer(value, _LOWEST_PIN, _HIGHEST_PIN)
