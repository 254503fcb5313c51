"""What systemd runs after the daemon: one that was killed has left its outputs as they were."""

import os
from functools import partial

from tablekeeper.app.config import find_config
from tablekeeper.devices.component import Components, Needs
from tablekeeper.devices.gpio import open_pins
from tablekeeper.devices.hardware import Hardware, open_display_bus
from tablekeeper.errors import BadInput, TablekeeperError
from tablekeeper.virtual.clock import InlineWorker, VirtualClock
from tablekeeper.virtual.nodes import VirtualPorts


def reset_outputs() -> None:
    config, clock = find_config(None), VirtualClock()
    bus = partial(open_display_bus, config.wiring.display)
    hardware = Hardware(open_pins(config.wiring.backend), VirtualPorts(clock), bus)
    components = Components(clock, hardware, lambda _: None, Needs, lambda *_: InlineWorker())
    components.open((plan for plan in config.plans if plan.stays_on), keep_going=True)
    components.close()


def _may_have_left_outputs_on() -> bool:
    """A daemon that refused its settings or its data lit nothing, but to say so."""
    refused = os.environ.get("EXIT_STATUS") == str(BadInput.exit_status)
    return os.environ.get("SERVICE_RESULT") != "success" and not refused


if __name__ == "__main__" and _may_have_left_outputs_on():
    try:
        reset_outputs()
    except TablekeeperError:
        raise SystemExit from None  # the daemon has just said the same
