"""The code that lets a device in. It lives only while people are joining, and never on disk."""

import math
import secrets
from collections.abc import Callable

from tablekeeper.errors import BadInput
from tablekeeper.web.rate_limit import RateLimit

DIGITS = 6
GOOD_FOR_SECONDS = 600.0


class TooManyGuesses(BadInput):
    def __init__(self, seconds: float) -> None:
        self.seconds = math.ceil(seconds)
        super().__init__(f"Too many wrong codes. Try again in {self.seconds} s.")


class JoinCode:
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
        """Raises `BadInput` unless it is right. While guessing is barred, nothing is."""
        if seconds := max(self._guesses_of_one.wait(address), self._guesses_of_all.wait()):
            raise TooManyGuesses(seconds)
        digits = "".join(str(int(letter)) for letter in typed if letter.isdecimal())
        if self._now() < self._until and secrets.compare_digest(digits, self._digits):
            return
        self._guesses_of_one.take(address)
        self._guesses_of_all.take()
        raise BadInput("That is not the code on the table. Look at its display again.")
