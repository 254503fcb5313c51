"""What the Judge's page knows beyond the view, and the orders that it gives."""

from collections.abc import Callable

from tablekeeper.api.places import Seat
from tablekeeper.api.text import _
from tablekeeper.engine import Table
from tablekeeper.engine.commands.choices import SetLanguage
from tablekeeper.engine.commands.match import (
    CallOffGame,
    CorrectValue,
    EndGame,
    RedoStep,
    ReturnToLobby,
    ShowResult,
    UndoSteps,
)
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.page_connection import PageRequest
from tablekeeper.web.permissions import Permissions
from tablekeeper.web.phones import Phones
from tablekeeper.web.protocol import JudgeInfo
from tablekeeper.web.refusal import NotAllowed, raise_if_refused
from tablekeeper.web.seating import Seating
from tablekeeper.web.table_prompts import TablePrompts


class Ruling(PageRequest, frozen=True):
    """An order about the game as the page last saw it."""

    revision: str
    command: (
        UndoSteps | RedoStep | CorrectValue | EndGame | CallOffGame | ReturnToLobby | ShowResult
    )


class Free(PageRequest, frozen=True):
    """Take a seat from its phone, and leave it in the game."""

    seat: Seat


class Remove(PageRequest, frozen=True):
    seat: Seat


class Rename(PageRequest, frozen=True):
    seat: Seat
    name: str


class NewCode(PageRequest, frozen=True):
    pass


class PhonesOff(PageRequest, frozen=True):
    pass


class Referee(PageRequest, frozen=True):
    """Any device may ask for the role, or take its request back."""

    asking: bool


class NoReferee(PageRequest, frozen=True):
    pass


class EnrolBox(PageRequest, frozen=True):
    """With no preset, the table stops waiting for a tag."""

    game: str
    preset: str | None


SeatOrder = Free | Remove | Rename | NewCode | PhonesOff | NoReferee
Order = Ruling | SeatOrder | EnrolBox | SetLanguage | Referee


class Judge:
    """Carries out the orders of whoever may use the Judge's page."""

    def __init__(
        self,
        table: Callable[[], Table],
        phones: Phones,
        permissions: Permissions,
        seating: Seating,
        prompts: TablePrompts,
    ) -> None:
        self._table = table
        self._permissions = permissions
        self._phones = phones
        self._seating = seating
        self._prompts = prompts

    def info(self) -> JudgeInfo:
        table = self._table()
        tagged = set(table.sensing.enrolment.stickers.values())
        return JudgeInfo(
            boxes=sorted(thing for thing in tagged if thing.startswith("box:")),
            can_enrol=self._prompts.can_enrol,
            enrolling=self._prompts.enrolling,
            people=table.records.version,
        )

    def carry_out(self, device: Device, order: Order) -> None:
        if isinstance(order, Referee):
            self._prompts.ask_for_referee(device, order.asking)
            return
        self._permissions.check_judge(device)
        if isinstance(order, Ruling):
            if order.revision != self._table().view.revision:
                raise NotAllowed(_("The table has moved on. Look again."))
            raise_if_refused(self._table().submit(order.command))
        elif isinstance(order, SeatOrder):
            self._seat(order)
            self._seating.lost.pop(device, None)  # the Judge knows why
        elif isinstance(order, EnrolBox):
            self._prompts.ask_for_box(order.game, order.preset)
        else:
            raise_if_refused(self._table().submit(order))

    def _seat(self, order: SeatOrder) -> None:
        match order:
            case Free(seat):
                self._seating.free(seat)
            case Remove(seat):
                self._seating.remove(seat)
            case Rename(seat, name):
                self._seating.rename(seat, name)
            case NewCode():
                self._phones.new_code()
            case PhonesOff():
                self._phones.turn_off()
            case NoReferee():
                self._phones.admission.appoint(None)
