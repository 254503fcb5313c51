"""The form of what the doctor finds. It is for the table's maker, so it is plain English."""

from typing import Literal

from msgspec import Struct

from tablekeeper.errors import TablekeeperError


class PartError(TablekeeperError):
    """A part cannot be opened. The doctor shows the `text` and the `fix` apart."""

    def __init__(self, text: str, fix: str) -> None:
        super().__init__(f"{text} {fix}")
        self.text = text
        self.fix = fix


class Finding(Struct, frozen=True):
    verdict: Literal["ok", "note", "failed"]
    subject: str
    """A word or two, such as "Seat 2 pad"."""
    text: str
    fix: str = ""


def ok(subject: str, text: str, fix: str = "") -> Finding:
    return Finding("ok", subject, text, fix)


def note(subject: str, text: str, fix: str = "") -> Finding:
    return Finding("note", subject, text, fix)


def failed(subject: str, text: str, fix: str) -> Finding:
    return Finding("failed", subject, text, fix)
