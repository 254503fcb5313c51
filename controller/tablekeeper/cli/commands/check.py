"""`tablekeeper check`."""

import argparse
import sys
from pathlib import Path

from tablekeeper.app.config import add_config_flag, find_config
from tablekeeper.errors import quoted
from tablekeeper.settings.file import as_toml
from tablekeeper.textfile import read_text
from tablekeeper.virtual.script import Grammar


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scripts", nargs="*", type=Path, metavar="SCRIPT", help="scripts to check")
    add_config_flag(parser)


def run(arguments: argparse.Namespace) -> None:
    config = find_config(arguments.config)
    for script in arguments.scripts:
        Grammar(config.registry).read(read_text(script), str(script))
    source = f"{quoted(config.path, limit=500)}, and the" if config.path else "The"
    text = f"# {source} default values.\n\n{as_toml(config.applied)}"
    sys.stdout.buffer.write(text.encode(errors="backslashreplace"))  # TOML is always UTF-8
