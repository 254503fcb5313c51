"""The connection that the seat's page, the scoreboard and the Judge's page share."""

from functools import partial

import msgspec

from tablekeeper.api.places import SEATS
from tablekeeper.api.text import Wording
from tablekeeper.clock import Alarm
from tablekeeper.engine import Roster, team_name
from tablekeeper.engine.commands.people import Someone
from tablekeeper.web import moves
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.broadcast import PHONES_ARE_OFF, Broadcast
from tablekeeper.web.consent import Consent, Withdraw
from tablekeeper.web.guard import Allow, Guard
from tablekeeper.web.judge import Judge, Order
from tablekeeper.web.lost_seats import explained
from tablekeeper.web.moves import Move, SeatMove
from tablekeeper.web.page_connection import PageConnection
from tablekeeper.web.people import AboutPeople, PeopleRequests
from tablekeeper.web.permissions import Permissions, objection
from tablekeeper.web.phones import Phones
from tablekeeper.web.protocol import Company, Sitting, You
from tablekeeper.web.refusal import NotAllowed
from tablekeeper.web.seating import Seating
from tablekeeper.web.shelf import ShelfRequest, ShelfRequests
from tablekeeper.web.table_prompts import TablePrompts
from tablekeeper.web.transports import Transport

Request = SeatMove | Move | Order | AboutPeople | ShelfRequest | Allow | Withdraw


class LiveSocket:
    """Takes these pages' requests, and tells each what its own device is and may do."""

    def __init__(
        self,
        broadcast: Broadcast,
        phones: Phones,
        permissions: Permissions,
        consent: Consent,
        guard: Guard,
    ) -> None:
        self._broadcast = broadcast
        self._table = table = broadcast.table
        self._phones = phones
        self._admission = phones.admission
        self._permissions = permissions
        self._seating = Seating(table, phones.admission, consent)
        self._consent = consent
        self._guard = guard
        self._people = PeopleRequests(table, permissions, guard)
        self._shelf = ShelfRequests(table, permissions, guard)
        self._prompts = TablePrompts(table, phones.admission, consent)
        self._judge = Judge(table, phones, permissions, self._seating, self._prompts)
        self._wants_info: dict[PageConnection, bool] = {}
        self._told: dict[PageConnection, tuple[You, Wording]] = {}
        self._takeover = Alarm(table().clock, broadcast.changed)
        broadcast.on_view.append(self._seating.follow_people)
        broadcast.on_change.append(self._update)

    async def serve(self, transport: Transport) -> None:
        with self._broadcast.connect(transport) as page, self._seating.present(page.device):
            self._wants_info[page] = "judge" in transport.request.query_params
            try:
                self._update()
                await page.serve(Request, partial(self._handle, page))
            finally:
                del self._wants_info[page]
                self._told.pop(page, None)

    def _handle(self, page: PageConnection, request: Request) -> object:
        if not self._admission.knows(page.device):
            raise NotAllowed(PHONES_ARE_OFF)
        try:
            return self._carry_out(page, request)
        finally:
            self._broadcast.flush()  # so that a page has the new state before it has the reply

    def _carry_out(self, page: PageConnection, request: Request) -> object:
        device = page.device
        if isinstance(request, ShelfRequest):
            return self._shelf.answer(device, request, self._broadcast.wording(page.language))
        if isinstance(request, SeatMove):
            return moves.take_seats(self._seating, self._permissions, device, request)
        if isinstance(request, Move):
            return moves.play(self._table(), self._phones, self._permissions, device, request)
        if isinstance(request, AboutPeople):
            return self._people.answer(device, request)
        if isinstance(request, Allow):
            self._guard.ask(device, request.purpose)
        elif isinstance(request, Withdraw):
            self._consent.withdraw(device)
        else:
            self._judge.carry_out(device, request)
        return None

    def _update(self) -> None:
        told = {device: self._you(device) for device in {page.device for page in self._wants_info}}
        company = msgspec.json.encode(_company(self._table().roster)).decode() if told else ""
        for page, wants_info in self._wants_info.items():
            page.show("company", company)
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
            next_game=tuple(seat for seat in seats if view.match and not view.seat(seat).plays_as),
            barred={seat: self._seating.barred(device, seat) for seat in SEATS},
            away=self._seating.away,
            lost=explained(self._seating.lost.get(device, {})),
            referee=guests.referee == device,
            has_referee=guests.referee is not None,
            asking=self._consent.asking(device),
            denied=self._consent.denied.get(device),
            not_judge=objection(self._permissions.check_judge, device),
            may_pause=not objection(self._permissions.check_player, device),
            phones_on=self._phones.on,
            inviting=self._phones.join_poster.shown,
        )


def _company(roster: Roster) -> Company:
    sitting = {
        seat: Sitting(team_name(team), [Someone(each.name, each.id) for each in team])
        for seat, team in roster.sitting.items()
    }
    teams = {seat: [each.name for each in team] for seat, team in roster.shown.items() if team[1:]}
    return Company(sitting, teams)
