"""Adigma's solve phase: who has which envelope, and the rulings on the hourglass."""

from dataclasses import dataclass

from .game import Glass, Refused

ENVELOPES = range(1, 6)
FREE, OUT = "free", "out"


@dataclass(eq=False)
class Challenge:
    seat: int
    envelope: int


class Envelopes:
    def __init__(self, seats, house):
        self.house = house
        self.first_time = {}
        self.where = dict.fromkeys(ENVELOPES, FREE)
        self.held = {seat: set() for seat in seats}
        self.queue = []
        self.glass = None
        self.overdue = {}
        self.let_go_by = {}

    def holding(self, seat):
        return next((envelope for envelope in ENVELOPES if self.where[envelope] == seat), None)

    def holder(self, envelope):
        return self.where[envelope] if self.where[envelope] not in (FREE, OUT) else None

    def challenge_of(self, seat):
        return next((challenge for challenge in self.queue if challenge.seat == seat), None)

    def take(self, seat, envelope):
        if self.where[envelope] == seat:
            return
        if last := self.holding(seat):
            self.let_go(last)
        self.withdraw(seat)
        if self.holder(envelope):
            self._release_sand(envelope)
        if self.glass and self.glass.challenge.envelope == envelope:
            self.glass.lengthen(self.house.extra_seconds[seat])
        self.where[envelope] = seat
        self.first_time[seat] = envelope not in self.held[seat]
        self.held[seat].add(envelope)
        dodger, open_then = self.let_go_by.pop(envelope, (None, []))
        still_open = [challenge for challenge in open_then if challenge in self.queue]
        if dodger == seat and still_open:
            self._release_sand(envelope)
            self.overdue[envelope] = still_open[0]

    def let_go(self, envelope):
        if seat := self.holder(envelope):
            self.let_go_by[envelope] = seat, [c for c in self.queue if c.envelope == envelope]
        self.where[envelope] = FREE
        self._release_sand(envelope)

    def slip(self, seat):
        if not (envelope := self.holding(seat)):
            raise Refused("wrong-phase")
        self.let_go(envelope)
        if self.first_time[seat]:
            self.held[seat].remove(envelope)

    def ask_for(self, seat, envelope):
        if self.where[envelope] in (FREE, seat):
            return self.take(seat, envelope)
        if self.holding(seat):
            raise Refused("still-holding")
        own = self.challenge_of(seat)
        if not own or own.envelope != envelope:
            self.withdraw(seat)
            self.queue.append(Challenge(seat, envelope))
        return None

    def withdraw(self, seat):
        if own := self.challenge_of(seat):
            self.queue.remove(own)
            self.overdue = {e: c for e, c in self.overdue.items() if c is not own}
            if self.glass and self.glass.challenge is own:
                self.glass = None

    def turn_idle_glass(self):
        for challenge in self.queue:
            envelope = challenge.envelope
            if not self.glass and self.where[envelope] != FREE and envelope not in self.overdue:
                self.glass = Glass(self.house.seconds, challenge)
                self.glass.lengthen(self.house.extra_seconds.get(self.holder(envelope), 0))

    def run_out(self):
        self.overdue[self.glass.challenge.envelope] = self.glass.challenge
        self.glass = None
        self.turn_idle_glass()

    def _release_sand(self, envelope):
        self.overdue.pop(envelope, None)
        if self.glass and self.glass.challenge.envelope == envelope:
            self.glass = None
