"""What a table offers when it has neither keypads nor phones, and so no way to start a game."""

from collections.abc import Callable
from typing import Protocol

from tablekeeper.api.gestures import Button, Gesture
from tablekeeper.api.text import _
from tablekeeper.api.view import Poster, View
from tablekeeper.engine import Dialog, Mode, Option, Table
from tablekeeper.engine.commands.daemon import Close, Say


class Phones(Protocol):
    @property
    def on(self) -> bool: ...

    def turn_on(self) -> None:
        """And show the code."""


class Welcome(Mode):
    """It never holds up play: a big button closes it, and joins as usual."""

    def __init__(self, table: Table, phones: Phones | None, set_up: Callable[[], None]) -> None:
        self._table = table
        options = [Option("*", _("Later")), Option("#", _("Set up"), set_up)]
        advice = _("Set up the keypads and pads to play.")
        if phones:
            options.append(Option("", _("Phones"), phones.turn_on))
            advice = _("Play on your phones, or set up keypads and pads.")
        self._dialog = Dialog(_("Welcome"), (advice,), options)

    def poster(self) -> Poster:
        return self._dialog.poster()

    def handle(self, gesture: Gesture) -> bool:
        self._table.submit(Close(self))
        option = self._dialog.chosen_by(gesture) if isinstance(gesture, Button) else None
        if option and option.run:
            option.run()
        else:
            advice = _("For phones, set-up or shutting down, hold the menu button.")
            self._table.submit(Say(advice))
        return option is not None

    def gives_way(self, before: View, after: View) -> bool:
        """Somebody plays from a browser on the Pi itself."""
        return super().gives_way(before, after) or len(before.joined) != len(after.joined)
