"""The view that is on show, in words for each kind of reader."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper import translations
from tablekeeper.api.places import Seat
from tablekeeper.api.text import Message, Wording
from tablekeeper.api.view import Poster, SeatView, View


class ShownView:
    """Keeps the draft that was last published. The table's state may be ahead of it."""

    def __init__(self, draft: View, names: Mapping[Seat, str]) -> None:
        self.draft, self.names = draft, names
        self._readers: dict[tuple[str | None, bool], _Reader] = defaultdict(_Reader)
        self._word()

    def replace(self, draft: View, names: Mapping[Seat, str]) -> bool:
        """Returns whether anything has changed."""
        if changed := (draft, names) != (self.draft, self.names):
            self.draft, self.names = draft, names
            self._word()
        return changed

    def wording(self, language: str | None = None, for_pages: bool = False) -> Wording:
        """With the names that the view has. By default it speaks the table's language."""
        language = language or self.draft.language
        return translations.wording(language, self.names, self.draft.enter_key, for_pages)

    def in_words(self, language: str | None = None, for_pages: bool = False) -> View:
        """`for_pages` is for a reader who has no keypad."""
        reader = self._readers[language, for_pages]
        return _without_code(reader.of(self.draft, self.wording(language, for_pages)))

    def _word(self) -> None:
        self.on_display = self._readers[None, False].of(self.draft, self.wording())
        """For the table's own display alone, since it may hold the code that lets phones in."""
        self.view = _without_code(self.on_display)


class _Reader:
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


def _without_code(view: View) -> View:
    poster = view.poster
    return (
        replace(view, poster=Poster(poster.title))
        if poster and (poster.qr or poster.code)
        else view
    )


def _without_keypad_actions(seat: SeatView) -> SeatView:
    actions = tuple(action for action in seat.question.actions if not action.keypad_only)
    return replace(seat, question=replace(seat.question, actions=actions))
