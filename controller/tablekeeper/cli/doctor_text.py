"""How the doctor's live view looks in a terminal."""

import os
import shutil
import sys
from collections.abc import Sequence

_NAMES = 17
_HEADING = "Press, tap and move things. x counts presses and arrivals. Ctrl-C ends."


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
