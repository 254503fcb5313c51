"""Saying no to a page, in that page's language."""

from tablekeeper.api.text import Text, named
from tablekeeper.engine import Refusal
from tablekeeper.errors import BadInput


class NotAllowed(BadInput):
    """A request is refused. `text` says why, and what to do instead."""

    def __init__(self, text: Text, path: tuple[str, ...] = ()) -> None:
        """`path` names the field of a form that is at fault."""
        super().__init__(named(text, {}))
        self.text = text
        self.path = path


def raise_if_refused(refusal: Refusal | None) -> None:
    """Pass the table's own refusal on to the page."""
    if refusal:
        raise NotAllowed(refusal.advice, refusal.path)
