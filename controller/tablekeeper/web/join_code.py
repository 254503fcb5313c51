"""The code that lets a device in. It lives only while people are joining, and never on disk."""

import math
import secrets
from collections.abc import Callable, Sequence

from msgspec import Struct

from tablekeeper.api.text import _
from tablekeeper.api.view import Poster, View
from tablekeeper.clock import Alarm
from tablekeeper.devices.readings import KeyPress, Reading, Switch
from tablekeeper.engine import Mode, Table
from tablekeeper.engine.commands.daemon import Close, Open
from tablekeeper.sensing.input_mapper import Input
from tablekeeper.web.rate_limit import RateLimit
from tablekeeper.web.refusal import NotAllowed

DIGITS = 6
GOOD_FOR_SECONDS = 600.0
SHOWN_FOR_SECONDS = 180.0


class TooManyGuesses(NotAllowed):
    def __init__(self, seconds: float) -> None:
        self.seconds = math.ceil(seconds)
        super().__init__(_("Too many wrong codes. Try again in {seconds} s.", seconds=self.seconds))


class Invitation(Struct, frozen=True):
    address: str
    """With the port."""
    digits: str

    @property
    def url(self) -> str:
        # After "#", the code stays out of requests, and so out of any log or link preview.
        return f"http://{self.address}/#{self.digits}"

    @property
    def code(self) -> str:
        return f"{self.digits[:3]} {self.digits[3:]}"


class JoinCode:
    """Issues the code, and checks guesses at it slowly."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._digits = ""
        self._until = -math.inf
        self._guesses_of_one = RateLimit(now, burst=5, seconds_each=30)
        # One device can take many addresses, so there is a limit for everybody together too.
        self._guesses_of_all = RateLimit(now, burst=30, seconds_each=5)

    def issue(self) -> str:
        """The digits to show. Those that are still good stay, for whoever is typing them."""
        if self._now() >= self._until:
            self._digits = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
        self._until = self._now() + GOOD_FOR_SECONDS
        return self._digits

    def withdraw(self) -> None:
        self._until = -math.inf

    def check(self, typed: str, address: str) -> None:
        """Raises `NotAllowed` unless it is right. While guessing is barred, nothing is."""
        if seconds := max(self._guesses_of_one.wait(address), self._guesses_of_all.wait()):
            raise TooManyGuesses(seconds)
        digits = "".join(str(int(letter)) for letter in typed if letter.isdecimal())
        if self._now() < self._until and secrets.compare_digest(digits, self._digits):
            return
        self._guesses_of_one.take(address)
        self._guesses_of_all.take()
        raise NotAllowed(_("That is not the code on the table. Look at its display again."))


class JoinPoster(Mode):
    """The code on the display. It gives way to any key or button at the table, and to play."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._poster: Poster | None = None
        self._alarm = Alarm(table.clock, self.hide)

    @property
    def shown(self) -> bool:
        return self._table.is_open(self)

    def show(self, invitation: Invitation) -> None:
        lines = (invitation.address,)
        self._poster = Poster(_("Scan to join"), lines, qr=invitation.url, code=invitation.code)
        self._alarm.set(self._table.clock.now() + SHOWN_FOR_SECONDS)
        self._table.submit(Open(self))

    def hide(self) -> None:
        self._table.submit(Close(self))

    def poster(self) -> Poster | None:
        return self._poster

    def read(self, reading: Reading, inputs: Sequence[Input]) -> None:
        match reading:
            case Switch(pressed=True) | KeyPress():
                self.hide()

    def gives_way(self, before: View, after: View) -> bool:
        return super().gives_way(before, after) or bool(after.glass and after.glass.running)

    def closed(self) -> None:
        self._alarm.set(None)
