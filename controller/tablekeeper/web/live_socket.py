"""The socket that the seat's page, the scoreboard and the Judge's page share."""

from collections.abc import Callable
from functools import partial

from tablekeeper.api.places import SEATS
from tablekeeper.web import moves, permissions
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.broadcast import Broadcast
from tablekeeper.web.judge import Judge, Order
from tablekeeper.web.moves import Move
from tablekeeper.web.page_connection import PageConnection, encoded
from tablekeeper.web.transports import Transport


class LiveSocket:
    def __init__(self, broadcast: Broadcast) -> None:
        self._broadcast = broadcast
        self._phones = broadcast.phones
        self._judge = Judge(broadcast.phones)
        self._lines: set[PageConnection] = set()
        self._desks: set[PageConnection] = set()
        broadcast.on_change.append(self._update)

    async def serve(self, transport: Transport) -> None:
        with self._broadcast.connect(transport) as line:
            self._lines.add(line)
            if "desk" in transport.request.query_params:
                self._desks.add(line)
            try:
                self._update()
                await line.serve(Move | Order, partial(self._handle, line.device))
            finally:
                self._lines.discard(line)
                self._desks.discard(line)

    @property
    def _present(self) -> set[Device]:
        return {line.device for line in self._lines}

    def _handle(self, device: Device, message: Move | Order) -> None:
        if not self._phones.knows(device):
            raise permissions.NotAllowed("Phones have been turned off at the table.")
        try:
            if isinstance(message, Move):
                moves.play(self._phones, device, message, self._present)
            else:
                self._judge.obey(device, message)
        finally:
            self._broadcast.flush()  # so that a page has the new state before it has the reply

    def _update(self) -> None:
        present = self._present
        told = {device: self._you(device, present) for device in present}
        desk = self._judge.desk() if self._desks else ""
        for line in self._lines:
            line.show("you", told[line.device])
        for line in self._desks:
            if not _objection(permissions.check_judge, self._phones, line.device):
                line.show("desk", desk)

    def _you(self, device: Device, present: set[Device]) -> str:
        phones = self._phones
        return encoded(
            "you",
            here=device.here,
            seats=phones.guests.seats_of(device),
            barred={
                s: _objection(permissions.check_may_sit, phones, device, s, present) for s in SEATS
            },
            away=[seat for seat, holder in phones.guests.seats.items() if holder not in present],
            not_judge=_objection(permissions.check_judge, phones, device),
            phones_on=phones.on,
            inviting=phones.join_poster.shown,
        )


def _objection(check: Callable[..., None], *about: object) -> str | None:
    try:
        check(*about)
    except permissions.NotAllowed as objection:
        return str(objection)
    return None
