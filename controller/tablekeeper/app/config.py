"""Finds `table.toml`, and has every part read its settings from it."""

import argparse
from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec import Struct

from tablekeeper.api.section import Section
from tablekeeper.api.text import ENGLISH
from tablekeeper.devices.component import Plan
from tablekeeper.devices.wiring import CHAIN_PINS, Wiring
from tablekeeper.game_registry import GameRegistry, Plugin, installed_plugins
from tablekeeper.games import GAMES
from tablekeeper.network.settings import HotspotMode, read_hotspot_mode
from tablekeeper.settings.file import read_settings
from tablekeeper.translations import LANGUAGES
from tablekeeper.web.settings import WebSettings, read_web

USUAL_PLACES = (Path("table.toml"), Path("/etc/tablekeeper/table.toml"))

COMPONENTS: dict[str, tuple[str, ...]] = {
    "devices.oled": (),
    "devices.buzzer": (),
    "devices.switches": (),
    "devices.lamps": (),
    "devices.nodes.link": (),
    "devices.usb_input": (),
    "devices.readers": ("readers",),
    "devices.board_chain": tuple(f"pins.{name}" for name in CHAIN_PINS),
    "outputs.sound_and_lights": (),
    "outputs.display.renderer": (),
    "outputs.mqtt": ("mqtt",),
}
"""Every device and output, in the order of opening: its module, and the sections or settings
that load it. With none named, every table has it. See `devices/component.py`."""


class Config(Struct, frozen=True):
    path: Path | None
    language: str
    wiring: Wiring
    plans: tuple[Plan, ...]
    registry: GameRegistry
    web: WebSettings
    hotspot: HotspotMode
    applied: dict[str, Any]
    """Every setting, the defaults included."""

    @property
    def wired_pads(self) -> dict[str, str]:
        return {device: role for plan in self.plans for device, role in plan.pads.items()}


def add_config_flag(parser: argparse.ArgumentParser, default: str = "") -> None:
    default = default or f"{' or else '.join(map(str, USUAL_PLACES))}, if there is one"
    parser.add_argument(
        "--config", type=Path, metavar="F", help=f"the settings (default: {default})"
    )


def find_config(path: Path | None) -> Config:
    """The settings in force: the named file, or else the usual one, or else the defaults."""
    return load_config(path or next((place for place in USUAL_PLACES if place.exists()), None))


def load_config(path: Path | None) -> Config:
    return configure(read_settings(path) if path else {}, path, installed_plugins())


def configure(
    values: Mapping[str, Any], path: Path | None = None, plugins: Iterable[Plugin] = ()
) -> Config:
    settings = Section(values, str(path or "table.toml"))
    language = settings.section("table").choice("language", ENGLISH, tuple(LANGUAGES))
    registry = GameRegistry(GAMES, settings, plugins)
    wiring = Wiring(settings)
    plans: list[Plan] = []
    for module, needed in COMPONENTS.items():
        if not needed or any(_is_set(values, setting) for setting in needed):
            plans += import_module(f"tablekeeper.{module}").configure(settings, wiring)
        else:
            settings.section(needed[0].partition(".")[0])  # so that a misspelling is recognised
    web, hotspot = read_web(settings), read_hotspot_mode(settings)
    settings.finish()
    return Config(path, language, wiring, tuple(plans), registry, web, hotspot, settings.applied())


def _is_set(values: Any, path: str) -> bool:
    for key in path.split("."):
        values = values.get(key, False) if isinstance(values, Mapping) else False
    return values is not False
