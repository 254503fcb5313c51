"""The `[wifi]` settings."""

from typing import Literal

from tablekeeper.api.section import Section

HotspotMode = Literal["auto", "on", "off"]
MODES: tuple[HotspotMode, ...] = ("auto", "on", "off")


def read_hotspot_mode(settings: Section) -> HotspotMode:
    return settings.section("wifi").choice("hotspot", MODES[0], MODES)
