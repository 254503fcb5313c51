"""The connection that the seat's page, the scoreboard and the Judge's page share."""

from functools import partial

import msgspec

from tablekeeper.api.places import SEATS
from tablekeeper.api.text import Wording
from tablekeeper.clock import Alarm
from tablekeeper.web import moves
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.broadcast import PHONES_ARE_OFF, Broadcast
from tablekeeper.web.judge import Judge, Order
from tablekeeper.web.moves import Move
from tablekeeper.web.page_connection import PageConnection
from tablekeeper.web.permissions import Permissions, objection
from tablekeeper.web.phones import Phones
from tablekeeper.web.protocol import You
from tablekeeper.web.refusal import NotAllowed
from tablekeeper.web.seating import Seating
from tablekeeper.web.table_prompts import TablePrompts
from tablekeeper.web.transports import Transport


class LiveSocket:
    """Takes these pages' requests, and tells each what its own device is and may do."""

    def __init__(self, broadcast: Broadcast, phones: Phones, permissions: Permissions) -> None:
        self._broadcast = broadcast
        self._table = table = broadcast.table
        self._phones = phones
        self._admission = phones.admission
        self._permissions = permissions
        self._seating = Seating(table, phones.admission)
        self._prompts = TablePrompts(table, phones)
        self._judge = Judge(table, phones, permissions, self._seating, self._prompts)
        self._wants_info: dict[PageConnection, bool] = {}
        self._told: dict[PageConnection, tuple[You, Wording]] = {}
        self._takeover = Alarm(table().clock, broadcast.changed)
        broadcast.on_change.append(self._update)

    async def serve(self, transport: Transport) -> None:
        with self._broadcast.connect(transport) as page, self._seating.present(page.device):
            self._wants_info[page] = "judge" in transport.request.query_params
            try:
                self._update()
                await page.serve(Move | Order, partial(self._handle, page.device))
            finally:
                del self._wants_info[page]
                self._told.pop(page, None)

    def _handle(self, device: Device, request: Move | Order) -> object:
        if not self._admission.knows(device):
            raise NotAllowed(PHONES_ARE_OFF)
        try:
            if isinstance(request, Move):
                return moves.play(
                    self._table(), self._phones, self._permissions, self._seating, device, request
                )
            self._judge.carry_out(device, request)
            return None
        finally:
            self._broadcast.flush()  # so that a page has the new state before it has the reply

    def _update(self) -> None:
        told = {device: self._you(device) for device in {page.device for page in self._wants_info}}
        for page, wants_info in self._wants_info.items():
            you = told[page.device]
            # Most moves change nothing here, and wording it anew for each page takes the longest.
            latest = you, self._broadcast.wording(page.language)
            if latest != self._told.get(page):
                self._told[page] = latest
                page.show("you", self._broadcast.in_words(you, page.language))
            if wants_info and not you.not_judge:
                page.show("judge", msgspec.json.encode(self._judge.info()).decode())
        waits = (each.until for you in told.values() for each in you.barred.values() if each)
        self._takeover.set(min(filter(None, waits), default=None))

    def _you(self, device: Device) -> You:
        guests, view = self._admission.guests, self._table().view
        seats = guests.seats_of(device)
        return You(
            here=device.here,
            seats=seats,
            next_game=tuple(seat for seat in seats if view.match and not view.seat(seat).joined),
            barred={seat: self._seating.barred(device, seat) for seat in SEATS},
            away=self._seating.away,
            lost=self._seating.lost.get(device),
            referee=guests.referee == device,
            has_referee=guests.referee is not None,
            asking_to_referee=self._prompts.would_be_referee == device,
            not_judge=objection(self._permissions.check_judge, device),
            may_pause=not objection(self._permissions.check_player, device),
            phones_on=self._phones.on,
            inviting=self._phones.join_poster.shown,
        )
