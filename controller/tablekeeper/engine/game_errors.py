"""Keeps an error in a game's own code from stopping the table."""

import logging
from types import TracebackType

from tablekeeper.api.refusals import Refused

log = logging.getLogger(__name__)


class GameError(Exception):
    """A game's own code raised. That costs at most the game, and never the table."""


class Blame:
    """Turns whatever is raised inside it into a `GameError`. A refusal is no error."""

    def __init__(self, key: str, *expected: type[Exception]) -> None:
        self._key = key
        self._expected = (Refused, GameError, *expected)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> None:
        if isinstance(error, Exception) and not isinstance(error, self._expected):
            log.error("The game %s has a fault.", self._key, exc_info=error)
            raise GameError from error
