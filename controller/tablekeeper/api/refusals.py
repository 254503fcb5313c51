"""The closed list of reasons for which the table says no."""

from enum import StrEnum

from tablekeeper.api.text import Text


class Code(StrEnum):
    """Public: the report's `refused` field holds one of these."""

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

    NOT_JUDGE = "not-judge"
    STILL_HOLDING = "still-holding"
    NO_CHALLENGE = "no-challenge"
    ENVELOPES_MISSING = "envelopes-missing"
    ENTRIES_MISSING = "entries-missing"
    TOO_FEW_COINS = "too-few-coins"
    PAST_DESTINATION = "past-destination"
    NO_SUCH_SQUARE = "no-such-square"
    SQUARE_USED = "square-used"

    GUESSES_MISSING = "guesses-missing"

    NOT_YOUR_TURN = "not-your-turn"
    CARD_PLAYED = "card-played"
    COLOUR_EXHAUSTED = "colour-exhausted"
    MUST_MOVE = "must-move"
    NO_SUCH_SPACE = "no-such-space"
    SPACE_TAKEN = "space-taken"
    BOARD_DIFFERS = "board-differs"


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
