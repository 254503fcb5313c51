"""What systemd runs after the daemon: one that was killed has left its outputs as they were."""

import os
from functools import partial

from tablekeeper.app.config import find_config
from tablekeeper.devices.buzzer import Buzzer
from tablekeeper.devices.gpio import open_pins
from tablekeeper.devices.oled import Oled, open_bus
from tablekeeper.errors import TablekeeperError
from tablekeeper.virtual.clock import InlineWorker, VirtualClock


def reset_outputs() -> None:
    wiring, clock = find_config(None).wiring, VirtualClock()
    Buzzer(wiring.buzzer, wiring.pins.get("buzzer"), open_pins(wiring.backend), clock).close()
    bus = partial(open_bus, wiring.display)
    Oled(wiring.display, bus, clock, InlineWorker(), lambda health: None).close()


if __name__ == "__main__" and os.environ.get("SERVICE_RESULT") != "success":
    try:
        reset_outputs()
    except TablekeeperError:
        raise SystemExit from None  # the daemon has just said the same
