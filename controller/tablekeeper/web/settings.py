"""The `[web]` settings."""

from msgspec import Struct

from tablekeeper.api.section import Section

DEFAULT_PORT = 8420
HIGHEST_PORT = 65535


class WebSettings(Struct, frozen=True):
    enabled: bool
    port: int
    """0 is any free one."""
    lan: bool


def read_web(settings: Section) -> WebSettings:
    section = settings.section("web")
    return WebSettings(
        section.flag("enabled", True),
        section.integer("port", DEFAULT_PORT, 0, HIGHEST_PORT),
        section.flag("lan", False),
    )
