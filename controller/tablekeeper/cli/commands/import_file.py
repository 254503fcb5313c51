"""`tablekeeper import`."""

import argparse
import shlex
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from tablekeeper.api.names import printable
from tablekeeper.api.text import Wording
from tablekeeper.app.config import add_config_flag, find_config
from tablekeeper.app.storage import add_data_flag, data_to_read, refuse_a_file
from tablekeeper.errors import quoted
from tablekeeper.journal.importing import import_file
from tablekeeper.records.exchange.report import Report, Tally
from tablekeeper.records.offers import offers_of

_BAR_WIDTH = 40
_LONG_SECONDS = 0.5


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="a BG Stats export, a .bgsplay file, or BoardGameGeek's collection CSV",
    )
    add_data_flag(parser)
    add_config_flag(parser)
    parser.add_argument("--preview", action="store_true", help="only say what it would do")


def run(arguments: argparse.Namespace) -> None:
    data = arguments.data or data_to_read(None)
    refuse_a_file(data)
    offers = offers_of(find_config(arguments.config).registry.games.values())
    name, bar = printable(str(arguments.file)), _ProgressBar()
    try:
        report = import_file(arguments.file, name, data, offers, bar.show, arguments.preview)
    finally:
        bar.erase()
    print("\n".join(_lines(report, name, data, arguments.preview)))


class _ProgressBar:
    """On a terminal, once an import has turned out to be a long one."""

    def __init__(self) -> None:
        self._from = time.monotonic() + _LONG_SECONDS if sys.stderr.isatty() else float("inf")
        self._shown = ""

    def show(self, done: float) -> None:
        bar = f"[{'#' * int(done * _BAR_WIDTH):-<{_BAR_WIDTH}}] {done:4.0%}"
        if bar != self._shown and time.monotonic() > self._from:
            self._shown = bar
            print(bar, end="\r", file=sys.stderr, flush=True)

    def erase(self) -> None:
        if self._shown:
            print(" " * len(self._shown), end="\r", file=sys.stderr, flush=True)


def _lines(report: Report, name: str, data: Path, preview: bool) -> Iterator[str]:
    place = printable(str(data))
    if not report.changes:
        yield f"{name} has nothing new for {place}."
    elif preview:
        yield f"Nothing is changed yet. Importing {name} into {place} would give:"
    else:
        yield f"Imported {name} into {place}."
    for kind, tally in (
        ("Plays", report.plays),
        ("People", report.people),
        ("Games", report.games),
    ):
        if tally != Tally():
            yield f"  {kind + ':':7} {_tally(tally)}"
    for remark in report.remarks:
        examples = [quoted(each, 160) for each in remark.examples]
        more = ["..."] * (remark.count > len(examples))
        yield f"{Wording()(remark.text)} ({remark.count}): {', '.join(examples + more)}"
    if report.copy:
        command = ["tablekeeper", "restore", str(data / report.copy), f"--data={data}"]
        yield f"To go back: {printable(shlex.join(command))}"


def _tally(tally: Tally) -> str:
    counts = {"here already": tally.matched, "replaced": tally.replaced, "skipped": tally.skipped}
    others = (f"{count} {word}" for word, count in counts.items() if count)
    return ", ".join([f"{tally.added} added", *others])
