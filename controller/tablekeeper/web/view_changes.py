"""Sends a page only what has changed in the view. `static/view-changes.js` puts it together.

A change is one of these:

    [value]                     a new value
    {"seats": {"2": change}}    changes to some of the keys or items of the old value
    [null, change]              in a list: the item before this one, with that change
"""

from typing import Any

import msgspec

from tablekeeper.api.view import View
from tablekeeper.web.page_connection import encoded

_WORTH_SHORTENING = 200
"""In bytes. Seats are mostly asked the same, so a long change often repeats its neighbour's."""


class ViewEdition:
    """The view in one language. Each message is made once, however many pages need it."""

    def __init__(self, view: View) -> None:
        self._data = msgspec.json.decode(msgspec.json.encode(view))
        self._messages: dict[object, str] = {}
        self._identity = object()  # as a key, it keeps no older edition alive

    def after(self, sent: object) -> str | None:
        """The message for a page that was last `sent` that edition, if it needs one."""
        known = sent._identity if isinstance(sent, ViewEdition) else None
        if known not in self._messages:
            if not isinstance(sent, ViewEdition):
                self._messages[known] = encoded("view", view=self._data)
            elif sent._data != self._data:
                self._messages[known] = encoded("view", change=change(sent._data, self._data))
        return self._messages.get(known)


def change(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() <= new.keys():
        differing = (key for key in new if key not in old or old[key] != new[key])
        return {key: change(old.get(key), new[key]) for key in differing}
    if isinstance(old, list) and isinstance(new, list) and len(old) <= len(new):
        places = (at for at in range(len(new)) if old[at : at + 1] != [new[at]])
        return {at: _item_change(old[at] if at < len(old) else None, new, at) for at in places}
    return [new]


def _item_change(old: Any, items: list[Any], at: int) -> Any:
    own = change(old, items[at])
    if at == 0 or _size(own) < _WORTH_SHORTENING:
        return own
    return min(own, [None, change(items[at - 1], items[at])], key=_size)


def _size(value: object) -> int:
    return len(msgspec.json.encode(value))
