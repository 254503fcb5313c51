"""How the doctor's findings and its live view look in a terminal."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence

from tablekeeper.devices.findings import Finding
from tablekeeper.errors import counted

_VERDICTS = {"ok": "ok", "note": "note", "failed": "FAILED"}
_INDENT = 21
_NAMES = 17
_HEADING = "Press, tap and move things. x counts presses and arrivals. Ctrl-C ends."


def findings_text(findings: Sequence[Finding]) -> str:
    width = max(60, shutil.get_terminal_size().columns - 1) if sys.stdout.isatty() else 1000
    lines = [line for finding in findings for line in _lines(finding, width)]
    failures = sum(finding.verdict == "failed" for finding in findings)
    verdict = f"{counted(failures, 'check')} failed." if failures else "No check failed."
    return "\n".join([*lines, "", verdict])


def _lines(finding: Finding, width: int) -> Iterator[str]:
    margin = " " * _INDENT
    head = f"{_VERDICTS[finding.verdict]:8}{finding.subject} ".ljust(_INDENT)
    fix = f"Fix: {finding.fix}" if finding.verdict == "failed" else finding.fix
    for first, text in ((head, finding.text), (margin, fix)):
        yield from textwrap.wrap(
            text,
            width,
            initial_indent=first,
            subsequent_indent=margin,
            break_long_words=False,
            break_on_hyphens=False,
        )


class LiveView:
    """Redraws itself in place. Where it cannot, as in a pipe, it prints each row that changes."""

    def __init__(self) -> None:
        self._rows: dict[str, str] = {}
        self._drawn = 0
        self._redraws = sys.stdout.isatty() and os.environ.get("TERM", "dumb") != "dumb"
        print(_HEADING, flush=True)

    def show(self, rows: Sequence[tuple[str, str]]) -> None:
        if dict(rows) == self._rows:
            return
        lines = {name: f"{name:{_NAMES}} {text}" for name, text in rows}
        columns, height = shutil.get_terminal_size()
        if self._redraws and len(rows) < height:
            up = f"\x1b[{self._drawn}F" if self._drawn else ""
            text = "".join(f"{line[: columns - 1]}\x1b[K\n" for line in lines.values())
            print(f"{up}{text}\x1b[J", end="", flush=True)
            self._drawn = len(rows)
        else:
            self._drawn = 0
            for name, text in rows:
                if self._rows.get(name) != text:
                    print(lines[name], flush=True)
        self._rows = dict(rows)
