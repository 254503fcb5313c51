"""The code that lets a device in. It lives only while people are joining, and never on disk."""

import math
import secrets
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.text import _, verbatim
from tablekeeper.api.view import Poster, View
from tablekeeper.clock import Alarm
from tablekeeper.devices.readings import KeyPress, Reading, Switch
from tablekeeper.engine import Mode, Table
from tablekeeper.engine.commands.daemon import Close, Open
from tablekeeper.network.credentials import Credentials
from tablekeeper.sensing.input_mapper import Input
from tablekeeper.web.rate_limit import RateLimit
from tablekeeper.web.refusal import NotAllowed

DIGITS = 6
GOOD_FOR_SECONDS = 600.0
SHOWN_FOR_SECONDS = 180.0
SECONDS_A_STEP = 12.0


class Invitation(Struct, frozen=True):
    address: str
    """With the port."""
    digits: str
    hotspot: Credentials | None = None
    """The table's own Wi-Fi, if a phone must join that first."""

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
            raise _too_many_guesses(math.ceil(seconds))
        digits = "".join(str(int(letter)) for letter in typed if letter.isdecimal())
        if self._now() < self._until and secrets.compare_digest(digits, self._digits):
            return
        self._guesses_of_one.take(address)
        self._guesses_of_all.take()
        raise NotAllowed(_("That is not the code on the table. Look at its display again."))


def _too_many_guesses(seconds: int) -> NotAllowed:
    advice = _("Too many wrong codes. Try again in {seconds} s.", seconds=seconds)
    refusal = NotAllowed(advice, status=429)
    refusal.headers["retry-after"] = str(seconds)
    return refusal


class JoinPoster(Mode):
    """The code on the display. It gives way to any key or button at the table, and to play.

    On the table's own Wi-Fi, a code for that comes first. Once a phone is attached, the two take
    turns, and each new phone brings up the second.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._steps: list[Poster] = []
        self._step = 0
        self._phones: int | None = None
        self._alarm = Alarm(table.clock, self.hide)
        self._turn = Alarm(table.clock, self._next_step)

    @property
    def shown(self) -> bool:
        return self._table.is_open(self)

    def show(self, invitation: Invitation) -> None:
        page = Poster(
            _("Scan to join"), (invitation.address,), invitation.url, code=invitation.code
        )
        self._steps = [page]
        if own := invitation.hotspot:
            half = len(own.password) // 2
            on_two_lines = f"{own.password[:half]} {own.password[half:]}"
            lines = (verbatim(own.name), _("Password"))
            wifi = Poster(_("1. Wi-Fi"), lines, own.qr, code=on_two_lines)
            self._steps = [wifi, replace(page, title=_("2. Play"))]
        self._alarm.set(self._table.clock.now() + SHOWN_FOR_SECONDS)
        self._show_step(0)

    def hide(self) -> None:
        self._table.submit(Close(self))

    def count_phones(self, attached: int | None) -> None:
        """Those on the table's own Wi-Fi. None if that is not known."""
        more, self._phones = (attached or 0) > (self._phones or 0), attached
        if more and self.shown:
            self._show_step(len(self._steps) - 1)

    def poster(self) -> Poster | None:
        return self._steps[self._step]

    def read(self, reading: Reading, inputs: Sequence[Input]) -> None:
        match reading:
            case Switch(pressed=True) | KeyPress():
                self.hide()

    def gives_way(self, before: View, after: View) -> bool:
        return super().gives_way(before, after) or bool(after.glass and after.glass.running)

    def closed(self) -> None:
        self._alarm.set(None)
        self._turn.set(None)

    def _next_step(self) -> None:
        self._show_step(0 if self._phones == 0 else 1 - self._step)

    def _show_step(self, step: int) -> None:
        self._step = step
        self._turn.set(self._table.clock.now() + SECONDS_A_STEP if self._steps[1:] else None)
        self._table.submit(Open(self))
