"""`tablekeeper play`."""

import argparse
import random
import secrets
import sys
from functools import partial
from pathlib import Path

from tablekeeper.app.config import add_config_flag, load_config
from tablekeeper.app.daemon import OpenJournal
from tablekeeper.app.storage import open_journal
from tablekeeper.app.virtual_time import in_virtual_time
from tablekeeper.journal.memory import MemoryJournal
from tablekeeper.textfile import read_stream, read_text
from tablekeeper.virtual.clock import VirtualClock
from tablekeeper.virtual.player import ScriptPlayer
from tablekeeper.virtual.script import Grammar


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", metavar="SCRIPT", help="the script, or - for standard input")
    add_config_flag(parser, default="the default values")
    parser.add_argument("--data", type=Path, metavar="DIR", help="keep the games here")
    parser.add_argument("--seed", type=int, metavar="N", help="make rolls and draws repeatable")


def run(arguments: argparse.Namespace) -> None:
    config = load_config(arguments.config)
    source, text = _read_script(arguments.script)
    acts = Grammar(config.registry).read(text, source)
    chance = (
        secrets.randbelow if arguments.seed is None else random.Random(arguments.seed).randrange
    )
    clock = VirtualClock()
    table = in_virtual_time(config, clock, chance, _journal(arguments.data, clock))
    try:
        ScriptPlayer(table, clock, print).play(acts, source)
    finally:
        table.close()


def _journal(data: Path | None, clock: VirtualClock) -> OpenJournal:
    if data is None:
        memory = MemoryJournal(clock)
        return lambda clock, worker: memory
    return partial(open_journal, data)


def _read_script(name: str) -> tuple[str, str]:
    if name == "-":
        return "standard input", read_stream(sys.stdin.buffer, "standard input")
    return name, read_text(Path(name))
