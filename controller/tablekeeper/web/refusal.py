"""Saying no to a page, in that page's language."""

from tablekeeper.api.refusals import TranslatableError
from tablekeeper.api.text import Text
from tablekeeper.engine import Refusal


class NotAllowed(TranslatableError):
    """A request is refused. The advice says why, and what to do instead."""

    def __init__(self, advice: Text, path: tuple[str, ...] = (), status: int = 403) -> None:
        """`path` names the field of a form that is at fault. `status` is for plain HTTP."""
        super().__init__(advice)
        self.path = path
        self.status = status
        self.headers: dict[str, str] = {}


def raise_if_refused(refusal: Refusal | None) -> None:
    """Pass the table's own refusal on to the page."""
    if refusal:
        raise NotAllowed(refusal.advice, refusal.path)
