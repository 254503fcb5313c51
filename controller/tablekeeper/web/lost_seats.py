"""Tells a device why it no longer has some seats, in one message however many they are."""

from collections.abc import Callable, Mapping

from tablekeeper.api.places import Seat
from tablekeeper.api.text import Message, all_of, ngettext, sentences

Reason = Callable[[list[Seat]], Message]


def freed(seats: list[Seat]) -> Message:
    return ngettext(
        "The Judge freed seat {numbers} for another phone.",
        "The Judge freed seats {numbers} for other phones.",
        len(seats),
        numbers=all_of(seats),
    )


def removed(seats: list[Seat]) -> Message:
    return ngettext(
        "The Judge removed you from seat {numbers}.",
        "The Judge removed you from seats {numbers}.",
        len(seats),
        numbers=all_of(seats),
    )


def taken_over(seats: list[Seat]) -> Message:
    return ngettext(
        "Another phone took over seat {numbers} while you were away.",
        "Other phones took over seats {numbers} while you were away.",
        len(seats),
        numbers=all_of(seats),
    )


def shared(seats: list[Seat]) -> Message:
    return ngettext(
        "You are in seat {numbers} now, and another phone plays it.",
        "Your players are in seats {numbers} now, and other phones play them.",
        len(seats),
        numbers=all_of(seats),
    )


def explained(lost: Mapping[Seat, Reason]) -> Message | None:
    seats: dict[Reason, list[Seat]] = {}
    for seat in sorted(lost):
        seats.setdefault(lost[seat], []).append(seat)
    return sentences(*(reason(its) for reason, its in seats.items())) if seats else None
