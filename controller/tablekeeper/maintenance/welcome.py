"""What a table offers when it has neither keypads nor phones, and so no way to start a game."""

from typing import Protocol

from tablekeeper.api.gestures import Button, Gesture
from tablekeeper.api.text import _
from tablekeeper.api.view import Poster, View
from tablekeeper.clock import Job
from tablekeeper.engine import Mode, Table
from tablekeeper.engine.commands.daemon import Close, Say


class Phones(Protocol):
    @property
    def on(self) -> bool: ...

    def turn_on(self) -> None:
        """And show the code."""


class Welcome(Mode):
    """It never holds up play: a big button closes it, and joins as usual."""

    def __init__(self, table: Table, phones: Phones | None, set_up: Job) -> None:
        self._table = table
        self._phones = phones
        self._set_up = set_up

    def poster(self) -> Poster:
        if self._phones is None:
            advice = _("Set up the keypads and pads to play.")
        else:
            advice = _("Play on your phones, or set up keypads and pads.")
        buttons = (_("Later"), _("Phones") if self._phones else "", _("Set up"))
        return Poster(_("Welcome"), (advice,), buttons=buttons)

    def handle(self, gesture: Gesture) -> bool:
        self._table.submit(Close(self))
        if gesture == Button("roll") and self._phones:
            self._phones.turn_on()
        elif gesture == Button("glass"):
            self._set_up()
        else:
            self._table.submit(Say(_("For phones, set-up or shutting down, hold the menu button.")))
            return gesture == Button("menu")
        return True

    def gives_way(self, before: View, after: View) -> bool:
        """Somebody plays from a browser on the Pi itself."""
        return super().gives_way(before, after) or len(before.joined) != len(after.joined)
