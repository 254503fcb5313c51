"""Text that is not plain UTF-8: reading it as Windows-1252, and noticing when that is wrong.

A file does not say which code page it is in. A few words are too little for a statistical
detector, so this goes by spelling: which letters a language has, and where in a word they stand.
"""

import re
from collections.abc import Mapping

from msgspec import Struct

from tablekeeper.errors import quoted

# Windows-1252 as Windows reads it: its five unused bytes pass through.
_WESTERN = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_TO_BYTE = {ord(letter): byte for byte, letter in enumerate(_WESTERN)}

_FOLLOWER = f"[\x80-\xbf{_WESTERN[0x80:0xA0]}]"
_ENCODED_TWICE = re.compile(
    r"(?!(?<![a-z])[ÃÄÅÎÏÑ][’“”»…\xa0](?![^\W\d]|[ ][ ]))"  # not „Ä“ or IRMÃ…, which are right
    rf"(?:[Â-ÅÈÎ-Ñ]{_FOLLOWER}|(?:[âï]{_FOLLOWER}|á[º»]|ðŸ{_FOLLOWER}){_FOLLOWER})+"
    rf"|(?:[ã-é]{_FOLLOWER}{{2}}){{2,}}"
)

_OTHER_ALPHABET = re.compile(r"[À-ÖØ-öø-ÿ]{4}|(?<![^\W\d])[À-ÖØ-öø-ÿ]{3}(?![^\W\d])")
_SYMBOL_IN_A_WORD = re.compile(r"[a-z][ŽŠŒŸ]|[A-Za-z][ƒˆ‰‡†¤¥£¹³¿¡§‚„¾][a-z]|[\x80-\x9f]")
# Where no western language puts these letters, but a central European one puts what they hide.
_MISPLACED = re.compile(
    r"è[aeiouyíák]|\bè\w|ì\w|ù\w|ò[aeo]|ø[íáì]|[^cuqbdlvrtnpms\W]ê\b|\wæ\b|ñ(?![aeiouáéíóú])"
    r"|œ(?![uidns])|õ(?!e)|ã[^oeism\W]|º\w|\wþ|[a-z]{2}[¹³]|[£³¯Ÿ][a-zó]|û\b"
)
_CENTRAL_ALPHABETS = (
    "ąćęłńóśźż",  # Polish
    "áäčďéěíĺľňóôŕřšťúůýž",  # Czech and Slovak
    "áéíóöőúüű",  # Hungarian
    "ăâîşţ",  # Romanian
    "čćđšž",  # Croatian and Slovene
)
_WORD = re.compile(r'[^\s",;|]+')


class Doubt(Struct, frozen=True):
    """A word that had to be guessed."""

    line: int
    word: str
    other_reading: bool = False
    """Windows-1250 makes other letters of it, which are as likely."""
    garbled: str = ""
    """Why the guess must be wrong, if it must."""


def decode_lines(data: bytes) -> tuple[list[str], list[int]]:
    """Each line by itself, since two editors may have written them, and which were not UTF-8."""
    lines, guessed = [], []
    for number, raw in enumerate(data.split(b"\n"), start=1):
        try:
            line = raw.decode()
        except UnicodeDecodeError:
            line = raw.decode("latin-1").translate(_WESTERN)
            guessed.append(number)
        lines.append(_ENCODED_TWICE.sub(_decoded_again, line))
    return lines, guessed


def _decoded_again(run: re.Match[str]) -> str:
    try:
        return _bytes(run[0]).decode()
    except UnicodeDecodeError:
        return run[0]


def _bytes(western: str) -> bytes:
    return western.translate(_TO_BYTE).encode("latin-1", "replace")


def doubt(guessed: Mapping[int, str]) -> Doubt | None:
    """The most doubtful word of some lines, by number, that were read as Windows-1252."""
    words = [
        (number, word, _bytes(word).decode("cp1250", "replace"))
        for number, line in guessed.items()
        for word in _WORD.findall(line)
        if not word.isascii()
    ]
    letters = {c for *_, word in words for c in word.lower() if c.isalpha() and not c.isascii()}
    may_be_central = any(letters <= set(alphabet) for alphabet in _CENTRAL_ALPHABETS)
    differing = [each for each in words if may_be_central and each[1] != each[2]]
    for number, word, central in differing:
        if _MISPLACED.search(word.lower()) and not _OTHER_ALPHABET.search(word):
            return _looks_like(number, central, "Windows-1250 (Central European)")
    for number, word, _ in words:
        if _OTHER_ALPHABET.search(word):
            cyrillic = _bytes(word).decode("cp1251", "replace")
            return _looks_like(number, cyrillic, "Windows-1251 (Cyrillic), or in one like it")
        if _SYMBOL_IN_A_WORD.search(word):
            return Doubt(number, word, garbled=f"has garbled letters, {quoted(word, 30)}")
    return next((Doubt(*each[:2], bool(differing)) for each in differing or words), None)


def _looks_like(line: int, word: str, code_page: str) -> Doubt:
    return Doubt(line, word, garbled=f"{quoted(word, 30)} seems to be in the encoding {code_page}")
