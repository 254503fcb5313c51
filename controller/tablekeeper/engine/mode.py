"""A layer of the stack of modes, and the layers that were opened from outside the engine."""

from collections.abc import Iterator, Sequence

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


class OpenModes:
    """Those that lie on top of the engine's own, topmost first."""

    def __init__(self) -> None:
        self._open: list[Mode] = []
        self._shown: list[Mode] = []
        """Those that the last view had."""

    def __iter__(self) -> Iterator[Mode]:
        return iter(self._open)

    @property
    def exclusive(self) -> bool:
        return bool(self._open) and self._open[0].exclusive

    def open(self, mode: Mode) -> None:
        """It replaces any that was open, but waits below an exclusive one."""
        if mode in self._open:
            return
        for other in [each for each in self._open if mode.exclusive or not each.exclusive]:
            self.close(other)
        self._open.append(mode)

    def close(self, mode: Mode) -> None:
        if mode in self._open:
            self._open.remove(mode)
            self._shown = [each for each in self._shown if each is not mode]
            mode.closed()

    def give_way(self, before: View, after: View) -> bool:
        """Close each mode that this change ends. Returns whether there was one."""
        ended = [mode for mode in self._shown if mode.gives_way(before, after)]
        for mode in ended:
            self.close(mode)
        self._shown = list(self._open)
        return bool(ended)
