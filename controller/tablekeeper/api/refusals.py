"""The reasons for which the table says no."""

from enum import StrEnum

from tablekeeper.api.text import Text, message, named
from tablekeeper.errors import BadInput


class Code(StrEnum):
    """The report's `refused` field holds one of these, or one of a game's own `refusals`."""

    NOT_PLAYING = "not-playing"
    WRONG_PHASE = "wrong-phase"
    NOTHING_TYPED = "nothing-typed"
    OUT_OF_RANGE = "out-of-range"
    PLAYER_COUNT = "player-count"
    PAUSED = "paused"
    CANNOT_UNDO = "cannot-undo"
    CANNOT_REDO = "cannot-redo"
    STALE_QUESTION = "stale-question"
    GAME_ERROR = "game-error"
    NOT_YOUR_TURN = "not-your-turn"


class Refused(Exception):
    """No, and what to do instead. With no `advice`, the table repeats what it is waiting for.

    Play does not change. `noted` is the same state with a note of the attempt, for a rule that
    looks back at one.
    """

    def __init__(self, code: StrEnum, advice: Text = "", noted: object = None) -> None:
        super().__init__(code.value)
        self.code = code
        self.advice = advice
        self.noted = noted


class TranslatableError(BadInput):
    """Bad input of which a page can tell in its reader's language. As text, it is in English."""

    def __init__(self, advice: Text, in_a_terminal: str = "") -> None:
        super().__init__(in_a_terminal or named(advice, {}))
        self.advice = message(advice)
