"""Amounts with their units, for use in sentences: "1 coin", "3 squares"."""

from tablekeeper.api.text import Message, ngettext


def coins(count: int) -> Message:
    return ngettext("{count} coin", "{count} coins", count)


def points(count: int) -> Message:
    return ngettext("{count} point", "{count} points", count)


def squares(count: int) -> Message:
    return ngettext("{count} square", "{count} squares", count)
