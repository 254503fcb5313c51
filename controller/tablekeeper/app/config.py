"""Finds `table.toml`, and has every part read its settings from it."""

import argparse
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from tablekeeper.devices.wiring import Wiring, read_wiring
from tablekeeper.game_registry import GameRegistry
from tablekeeper.games import GAMES
from tablekeeper.settings.file import read_settings
from tablekeeper.settings.section import Section
from tablekeeper.web.settings import WebSettings, read_web

USUAL_PLACES = (Path("table.toml"), Path("/etc/tablekeeper/table.toml"))


class Config(Struct, frozen=True):
    path: Path | None
    wiring: Wiring
    registry: GameRegistry
    web: WebSettings
    applied: dict[str, Any]
    """Every setting, the standard ones included."""


def add_config_flag(parser: argparse.ArgumentParser, default: str = "") -> None:
    default = default or f"{' or else '.join(map(str, USUAL_PLACES))}, if there is one"
    parser.add_argument(
        "--config", type=Path, metavar="F", help=f"the settings (default: {default})"
    )


def find_config(path: Path | None) -> Config:
    """The settings in force: the named file, or else the usual one, or else the standard values."""
    return load_config(path or next((place for place in USUAL_PLACES if place.exists()), None))


def load_config(path: Path | None) -> Config:
    return configure(read_settings(path) if path else {}, path)


def configure(values: Mapping[str, Any], path: Path | None = None) -> Config:
    settings = Section(values, str(path or "table.toml"))
    registry = GameRegistry(GAMES, settings)
    wiring = read_wiring(settings)
    web = read_web(settings)
    settings.finish()
    return Config(path, wiring, registry, web, settings.applied())
