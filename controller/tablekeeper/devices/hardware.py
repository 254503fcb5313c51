"""What the drivers stand on. It is all that a virtual table replaces."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from luma.core.interface.serial import i2c, spi
from msgspec import Struct

from tablekeeper.devices.serial_port import Ports, SerialPorts
from tablekeeper.devices.wiring import DisplayWiring, Wiring

_RESET_SECONDS = 0.01


class Hardware(Struct, frozen=True):
    pins: Any
    """A gpiozero pin factory. Only the doctor goes on with None, when it cannot be opened."""
    ports: Ports
    """Where the nodes are."""
    open_bus: Callable[[], Any]
    """Opens the display's luma interface."""
    loop: asyncio.AbstractEventLoop | None = None
    """For real serial and USB devices, which may join a virtual table too. None in a script."""


def real_hardware(wiring: Wiring, pins: Any, loop: asyncio.AbstractEventLoop) -> Hardware:
    ports = SerialPorts(loop, wiring.node_ports, wiring.claimed_ports)
    return Hardware(pins, ports, partial(open_display_bus, wiring.display), loop)


def open_display_bus(wiring: DisplayWiring) -> Any:
    """luma's interface to the Pi's own I2C or SPI."""
    if wiring.bus == "i2c":
        return i2c(port=wiring.port, address=wiring.address)
    return spi(port=wiring.port, reset_hold_time=_RESET_SECONDS, reset_release_time=_RESET_SECONDS)
