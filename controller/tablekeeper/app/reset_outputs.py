"""What systemd runs after the daemon: one that was killed has left its outputs as they were."""

import os
from functools import partial

from PIL.Image import Image

from tablekeeper.app.config import Config, find_config
from tablekeeper.devices.component import Components, Needs
from tablekeeper.devices.gpio import open_pins
from tablekeeper.devices.hardware import Hardware, open_display_bus
from tablekeeper.devices.oled import Frame, Oled
from tablekeeper.errors import BadInput, TablekeeperError
from tablekeeper.virtual.clock import InlineWorker, VirtualClock
from tablekeeper.virtual.nodes import VirtualPorts


def reset_outputs() -> None:
    config = find_config(None)
    bus = partial(open_display_bus, config.wiring.display)
    hardware = Hardware(open_pins(config.wiring.backend), VirtualPorts(VirtualClock()), bus)
    _open_outputs(config, hardware).close()


def leave_on_display(config: Config, hardware: Hardware, picture: Image) -> None:
    """For a daemon that will not start. The panel keeps its picture with nobody driving it."""
    components = _open_outputs(config, hardware)
    components.find(Oled).show(partial(Frame, picture))
    components.drop()


def _open_outputs(config: Config, hardware: Hardware) -> Components:
    """With no loop and no threads, so that each call has been carried out when it returns."""
    clock = VirtualClock()
    components = Components(clock, hardware, lambda _: None, Needs, lambda *_: InlineWorker())
    components.open((plan for plan in config.plans if plan.stays_on), keep_going=True)
    return components


def _may_have_left_outputs_on() -> bool:
    """A daemon that refused its settings or its data lit nothing, but to say so."""
    refused = os.environ.get("EXIT_STATUS") == str(BadInput.exit_status)
    return os.environ.get("SERVICE_RESULT") != "success" and not refused


if __name__ == "__main__" and _may_have_left_outputs_on():
    try:
        reset_outputs()
    except TablekeeperError:
        raise SystemExit from None  # the daemon has just said the same
