"""Tag readers that are wired to the Pi, each under `[readers.seat-N]` or `[readers.table]`.

To add a kind, write a module with a `configure` like the ones here, and name it in `KINDS`.
"""

from collections.abc import Iterator
from importlib import import_module

from tablekeeper.api.section import Section
from tablekeeper.api.toml_text import toml_value
from tablekeeper.devices.component import Plan
from tablekeeper.devices.wiring import Wiring
from tablekeeper.errors import listed, suggestion
from tablekeeper.seats import SEATS

KINDS = ("rc522", "pn532", "rdm6300")
PLACES = (*(f"seat-{seat}" for seat in SEATS), "table")


def configure(settings: Section, wiring: Wiring) -> Iterator[Plan]:
    readers = settings.section("readers")
    for place in readers:
        if place not in PLACES:
            fix = f"Write [readers.table], or one of [readers.seat-1] to [readers.{PLACES[-2]}]."
            readers.refuse(place, f"is not a place for a reader. {suggestion(place, PLACES, fix)}")
        section = readers.section(place)
        if "kind" not in section:
            kinds = listed(map(toml_value, KINDS), "or")
            section.refuse(
                "kind", f"is missing. Use {kinds}. A USB keyboard-type reader needs no section."
            )
        driver = import_module(f"{__name__}.{section.choice('kind', KINDS[0], KINDS)}")
        yield driver.configure(section, wiring, place)
