"""What the Judge's page knows beyond the view, and the orders that it gives."""

import os
from functools import partial
from typing import Any

from tablekeeper.api.places import Seat
from tablekeeper.errors import BadInput, quoted
from tablekeeper.web import permissions
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.moves import heed
from tablekeeper.web.page_connection import PageRequest, encoded
from tablekeeper.web.phones import Phones


class Ruling(PageRequest, frozen=True):
    """An order about the game as the page last saw it."""

    stamp: str


class Undo(Ruling, frozen=True):
    steps: int = 1


class Redo(Ruling, frozen=True):
    pass


class Correct(Ruling, frozen=True):
    seat: Seat
    field: str
    value: int


class End(Ruling, frozen=True):
    pass


class HouseRules(PageRequest, frozen=True):
    game: str
    changes: dict[str, Any]
    """Only what differs from the settings file."""


class Free(PageRequest, frozen=True):
    seat: Seat


class PhonesOff(PageRequest, frozen=True):
    pass


Order = Undo | Redo | Correct | End | HouseRules | Free | PhonesOff


class Judge:
    def __init__(self, phones: Phones) -> None:
        self._phones = phones
        self._seen: object = None
        self._last_step: object = None
        self._stamp = "lobby"

    def desk(self) -> str:
        session = self._phones.table.session
        match = session.match
        return encoded(
            "desk",
            stamp=self.stamp(),
            correctables=match.game.correctables(match.state) if match else (),
            rules=session.registry.rules,
            changes=session.choices.house_rules,
        )

    def stamp(self) -> str:
        """Changes with each step, undo and redo. It is random, as a digest would betray secrets."""
        match = self._phones.table.session.match
        done, undone = (match.undo_history.done, match.undo_history.undone) if match else ([], [])
        seen = match and (match.record.id, match.standing, len(undone))
        last = done[-1] if done else None
        # By identity: a step that is undone and made otherwise still equals the first.
        if seen != self._seen or last is not self._last_step:
            self._seen, self._last_step, self._stamp = seen, last, os.urandom(6).hex()
        return self._stamp

    def obey(self, device: Device, order: Order) -> None:
        phones, table = self._phones, self._phones.table
        permissions.check_judge(phones, device)
        if isinstance(order, Ruling) and order.stamp != self.stamp():
            raise BadInput("The table has moved on. Look again.")
        match order:
            case Undo(steps=steps):
                self._undo(steps)
            case Redo():
                heed(table.order(self._redo))
            case Correct(seat=seat, field=field, value=value):
                heed(table.order(partial(table.session.correct, seat, field, value)))
            case End():
                heed(table.order(table.session.end))
            case HouseRules(game, changes):
                self._set_house_rules(game, changes)
            case Free(seat):
                phones.free(seat)
            case PhonesOff():
                phones.turn_off()

    def _undo(self, steps: int) -> None:
        """As in the menu, the game stays paused, so that people can put things back."""
        table = self._phones.table
        if not 1 <= steps <= max(1, len(table.view.steps)):
            raise BadInput("Choose a step from the list.")

        def undo() -> None:
            for _ in range(steps):
                table.session.undo()
                table.session.pause()

        heed(table.order(undo))

    def _redo(self) -> None:
        session = self._phones.table.session
        session.redo()
        session.pause()

    def _set_house_rules(self, game: str, changes: dict[str, Any]) -> None:
        table = self._phones.table
        if game not in table.session.registry.games:
            raise BadInput(f"This table has no game {quoted(game)}.")
        table.session.registry.amended(game, changes)  # refuses bad ones before the table's turn
        table.order(partial(table.session.set_house_rules, game, changes))
