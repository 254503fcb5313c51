"""A page that is a list to choose from."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.view import Poster
from tablekeeper.clock import Job
from tablekeeper.errors import BadInput
from tablekeeper.maintenance.wizard import Page, Way


class Row(Struct, frozen=True):
    key: str
    """Its number. A row without one is reached by the table buttons, or by name in a terminal."""
    label: str
    run: Job
    remark: str = ""


class ListPage(Page):
    """A digit chooses at once. In a list that has longer numbers, `#` ends each."""

    def __init__(self, title: str, rows: Sequence[Row], back: Way, cursor: int = 0) -> None:
        super().__init__(title, (), (back, Way("Next", self._next), Way("Choose", self._choose)))
        self._rows = rows
        self._back = back
        self._cursor = cursor
        self._typed = ""

    def poster(self) -> Poster:
        rows = tuple((row.key, row.label, row.remark) for row in self._rows)
        title = f"{self._typed}, then #" if self._typed else self.title
        return replace(super().poster(), title=title, rows=rows, cursor=self._cursor)

    def key(self, node: str, key: str) -> bool:
        typed, self._typed = self._typed, ""
        keys = [row.key for row in self._rows]
        if key == "*" and typed:
            return True
        if not key.isdigit():
            return (not typed or typed in keys) and super().key(node, key)
        typed += key
        if not any(each.startswith(typed) for each in keys):
            return False
        self._cursor = keys.index(typed) if typed in keys else self._cursor
        if max(map(len, keys)) == 1:
            self._choose()
        else:
            self._typed = typed
        return True

    def type(self, text: str) -> None:
        word = text.lower()
        if word and self._back.label.lower().startswith(word):
            self._back.run()
            return
        for row in self._rows:
            if word and word in (row.key, row.label.lower()):
                row.run()
                return
        raise BadInput(f"Type a number or a name from the list, or {self._back.label.lower()}.")

    def _next(self) -> None:
        self._cursor, self._typed = (self._cursor + 1) % len(self._rows), ""

    def _choose(self) -> None:
        self._rows[self._cursor].run()
