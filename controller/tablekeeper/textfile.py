"""The text files that people write: UTF-8, with or without its mark, and with any line ending."""

import re
import unicodedata
from pathlib import Path
from typing import BinaryIO

from tablekeeper.errors import BadInput

MEBIBYTE = 1 << 20

_MARKDOWN_FENCE = re.compile(r"```\w*\n(.*\n)```\s*+", re.DOTALL)
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff"))


class NotUtf8(BadInput):
    def __init__(self, name: str, line: int) -> None:
        fix = 'save the file as UTF-8 (in a spreadsheet, as "CSV UTF-8")'
        super().__init__(f"{name}:{line}: is not UTF-8 text, so {fix}.")
        self.line = line


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except OSError as error:
        raise BadInput(f"{path}: cannot be read ({error.strerror}). Check the path.") from None


def read_stream(stream: BinaryIO, name: str) -> str:
    data = stream.read(MEBIBYTE + 1)
    if len(data) > MEBIBYTE:
        raise BadInput(f"{name}: is over the limit of 1 MiB. Make it shorter.")
    return decoded(data, name)


def decoded(data: bytes, name: str) -> str:
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        # Zero bytes are valid UTF-8, but only UTF-16 and files that are not text have them.
        text = data.replace(b"\0", b"\xff").decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise NotUtf8(name, error.object.count(b"\n", 0, error.start) + 1) from None
    fenced = _MARKDOWN_FENCE.fullmatch(text)  # as copied from a page or a chat
    return "\n" + fenced[1] if fenced else text


def tidied(text: str) -> str:
    """A user's text with its accents composed, its spaces single and nothing invisible."""
    lines = unicodedata.normalize("NFC", text.translate(_INVISIBLE)).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())
