"""A file to import, of whichever kind it is."""

import codecs
import re
from collections.abc import Callable
from pathlib import Path

import msgspec

from tablekeeper.api.text import _
from tablekeeper.errors import BadInput
from tablekeeper.records.exchange.bgstats_reader import read_bgstats
from tablekeeper.records.exchange.collection import read_collection
from tablekeeper.records.exchange.playlog import PlayLog
from tablekeeper.records.exchange.report import LARGEST_FILE, WrongFile, check_size
from tablekeeper.textfile import decoded

_JSON = re.compile(rb"\s*+[\[{]\s*+[\[\]{}\"\d]")
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b")


def read_log(path: Path, name: str, progress: Callable[[float], None]) -> PlayLog:
    """The contents say what kind it is, since phones rename what they share."""
    try:
        check_size(path.stat().st_size, name)
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadInput(f"{name}: cannot be read ({error.strerror}). Check the path.") from None
    check_size(len(data), name)
    data = data.removeprefix(codecs.BOM_UTF8)
    if data.startswith(_ARCHIVES):
        advice = _("It is an archive or a workbook. Unpack it, or save it as “CSV UTF-8”.")
        raise WrongFile(name, advice)
    if _JSON.match(data):
        try:
            return read_bgstats(data, name, progress)
        except (UnicodeDecodeError, msgspec.DecodeError, RecursionError) as error:
            decoded(data, name)  # names the line, if the encoding is at fault
            advice = _("It is damaged or cut short ({fault}). Export it again.", fault=str(error))
            raise WrongFile(name, advice) from None
    text = decoded(data, name)
    if not text.strip():
        raise WrongFile(name, _("It is empty. Export it again."))
    if not re.search(r"(?i)object[ _-]?(name|id)", text[:100_000]):
        kinds = _("It is no BG Stats export, .bgsplay file or collection CSV from BoardGameGeek.")
        raise WrongFile(name, kinds)
    return read_collection(text, name)
