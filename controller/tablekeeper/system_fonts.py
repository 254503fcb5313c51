"""Finds installed fonts for letters that our own lack, by asking fontconfig."""

import subprocess
from functools import lru_cache

from msgspec import Struct

_FIELDS = r"%{weight}\t%{slant}\t%{width}\t%{family[0]}\t%{fontformat}\t%{index}\t%{file}\n"
_PLAIN_STYLE = ["80", "0", "100"]  # fontconfig's regular, upright and normal width
_TIMEOUT_SECONDS = 10


class SystemFont(Struct, frozen=True):
    path: str
    index: int
    """Which font it is, in a file that holds several."""
    truetype: bool


def fonts_with(text: str) -> tuple[SystemFont, ...]:
    """The fonts that have every letter of `text`, plain sans-serif ones first."""
    return _fonts_with(" ".join(f"{ord(letter):x}" for letter in sorted(set(text))))


@lru_cache(256)
def _fonts_with(charset: str) -> tuple[SystemFont, ...]:
    command = ["fc-list", "--format", _FIELDS, f":outline=true:color=false:charset={charset}"]
    try:
        answer = subprocess.run(command, capture_output=True, timeout=_TIMEOUT_SECONDS, check=True)
    except (OSError, subprocess.SubprocessError):
        return ()
    rows = [line.split("\t", 6) for line in answer.stdout.decode(errors="replace").splitlines()]
    rows.sort(key=lambda row: (row[:3] != _PLAIN_STYLE, "Sans" not in row[3], row[3], row[6]))
    return tuple(SystemFont(row[6], int(row[5]), row[4] == "TrueType") for row in rows)
