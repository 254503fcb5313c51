"""One layer of the stack of modes."""

from collections.abc import Sequence

from tablekeeper.api.gestures import Gesture, Moved
from tablekeeper.api.places import Seat
from tablekeeper.api.questions import Question
from tablekeeper.api.text import Text
from tablekeeper.api.view import Poster, View
from tablekeeper.devices.readings import Reading
from tablekeeper.sensing.input_mapper import Input


class Mode:
    """Takes input, and says what each seat is asked and what the display shows.

    Whatever a mode does not answer falls to the mode below it. A command that it gives the table
    while it is taking an input is part of that input.
    """

    exclusive = False
    """Keys, buttons and pads are this mode's alone: it gets them by `read`, and none is played."""

    def read(self, reading: Reading, inputs: Sequence[Input]) -> None:
        """The topmost mode sees each reading as its driver gave it, and what it was taken for."""

    def handle(self, gesture: Gesture) -> bool:
        """Carry out a key, number or press, or raise `Refused`. False passes it down."""
        return False

    def moved(self, moved: Moved) -> bool:
        """Take a thing's arrival or departure. False passes it down."""
        return False

    def question(self, seat: Seat) -> Question | None:
        return None

    def headline(self) -> Text | None:
        return None

    def poster(self) -> Poster | None:
        """What takes the whole display, in place of the screen below."""
        return None

    def gives_way(self, before: View, after: View) -> bool:
        """Whether a change that it did not make ends a mode that was opened from outside."""
        return before.stage != after.stage

    def closed(self) -> None:
        """It has left the stack."""
