"""Puts the view's draft into words for one kind of reader."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.text import Message, Wording
from tablekeeper.api.view import SeatView, View


class WordedView:
    """Remembers its last work, since an input changes only a few of the view's messages."""

    def __init__(self) -> None:
        self._last: tuple[Wording, View, View] | None = None

    def of(self, draft: View, wording: Wording) -> View:
        # The sheet and the report's fields are plain JSON, and too long to search for messages.
        short = replace(draft, sheet=(), fields={}, seat_fields={})
        if wording.for_pages:
            short = replace(short, seats=tuple(map(_without_keypad_actions, short.seats)))
        if self._last and self._last[0] == wording:
            worded: View = _reworded(short, *self._last)
        else:
            worded = wording.apply(short)
        self._last = wording, short, worded
        return replace(
            worded, sheet=draft.sheet, fields=draft.fields, seat_fields=draft.seat_fields
        )


def _reworded(new: Any, wording: Wording, old: Any, old_words: Any) -> Any:
    if new == old:
        return old_words
    if type(new) is type(old) and isinstance(new, Struct) and not isinstance(new, Message):
        changed = {
            name: _reworded(value, wording, getattr(old, name), getattr(old_words, name))
            for name in new.__struct_fields__
            if (value := getattr(new, name)) != getattr(old, name)
        }
        return replace(old_words, **changed)
    if type(new) is type(old) is tuple and len(new) == len(old):
        return tuple(
            _reworded(item, wording, *was) for item, *was in zip(new, old, old_words, strict=True)
        )
    return wording.apply(new)


def _without_keypad_actions(seat: SeatView) -> SeatView:
    actions = tuple(action for action in seat.question.actions if not action.keypad_only)
    return replace(seat, question=replace(seat.question, actions=actions))
