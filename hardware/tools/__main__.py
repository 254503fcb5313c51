"""`make hardware`: make everything again, or only the kinds that are named."""

import argparse
import shutil
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from hardware.tools.breadboard import write_breadboard
from hardware.tools.diagrams import DIAGRAMS, WIRING, write_diagram
from hardware.tools.mounts import PRINTS, VIEWS, write_archive, write_picture, write_print
from hardware.tools.scad import HARDWARE, MOUNTS, export, read_sizes
from hardware.tools.templates import write_templates

_PROGRAMS = {
    "diagrams": {"dot": "graphviz"},
    "templates": {"openscad": "openscad"},
    "pictures": {"openscad": "openscad", "xvfb-run": "xvfb"},
    "prints": {"openscad": "openscad"},
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="make hardware")
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=", ".join(_PROGRAMS))
    kinds = parser.parse_args().kinds or list(_PROGRAMS)
    for kind in kinds:
        if kind not in _PROGRAMS:
            parser.error(f"choose from {', '.join(_PROGRAMS)}, not {kind!r}")
        for program, package in _PROGRAMS[kind].items():
            if not shutil.which(program):
                sys.exit(f"The {kind} need {program}. Install the package {package}.")
    try:
        _make(kinds)
    except RuntimeError as error:
        sys.exit(str(error))


def _make(kinds: list[str]) -> None:
    if "diagrams" in kinds:
        _write_each(write_diagram, DIAGRAMS, WIRING)
        write_breadboard(HARDWARE / "pictures" / "starter.svg")
    if "templates" in kinds:
        write_templates(read_sizes(), HARDWARE / "templates" / "cut-outs.pdf")
        export(MOUNTS / "table-top.scad", HARDWARE / "templates" / "table-top.svg")
    if "pictures" in kinds:
        _write_each(write_picture, VIEWS, HARDWARE / "pictures")
    if "prints" in kinds:
        folder = HARDWARE.parent / "build" / "mounts"
        _write_each(write_print, PRINTS, folder)
        write_archive(folder)


def _write_each(write: Callable[[str, Path], None], names: Iterable[str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        print(folder.relative_to(HARDWARE.parent) / name, flush=True)
        write(name, folder)


if __name__ == "__main__":
    main()
