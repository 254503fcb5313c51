"""Decides when the table runs its own Wi-Fi, and when it looks for another."""

import math
from collections.abc import Callable
from functools import cache, partial
from typing import Literal

from tablekeeper.clock import Alarm, Clock, Job, Worker
from tablekeeper.network.credentials import Credentials
from tablekeeper.network.radio import Link, Network, Radio, Trouble, WifiError
from tablekeeper.network.settings import HotspotMode

OFFLINE_SECONDS = 60.0
"""With no network for this long, the hotspot starts."""
UNUSED_SECONDS = 120.0
"""With no phone attached for this long, the known networks are tried again."""
RETRY_SECONDS = 60.0
"""The pause after a hotspot that would not start or stop."""
GOODBYE_SECONDS = 2.0
"""For the answer to reach the page that asked, before its network goes."""

_LOOK_SECONDS, _LOOK_SECONDS_WITH_HOTSPOT, _LOOK_SECONDS_WITHOUT_PHONES = 5.0, 2.0, 30.0
_FRESH_SCAN_SECONDS = 45.0

Task = Literal["starting", "stopping", "scanning", "searching", "joining"]


class Wifi:
    """Looks at the radio every few seconds, and gives it one task at a time, on its worker."""

    def __init__(
        self, radio: Radio, credentials: Callable[[], Credentials], clock: Clock, worker: Worker
    ) -> None:
        self.on_change: list[Job] = []
        self.mode: HotspotMode = "off"
        self.link = Link()
        self.task: Task | None = None
        self.nearby: list[Network] = []
        """As of the last scan. There can be none while the hotspot is up."""
        self.joining = ""
        """The network that was last asked for."""
        self.not_joined: Trouble | None = None
        """Why that failed."""
        self.credentials = cache(credentials)
        self.radio = radio
        self._clock = clock
        self._worker = worker
        self._alarm = Alarm(clock, partial(self._work, None))
        self._phones_on = False
        self._working = False
        self._asked: tuple[Task, Job] | None = None
        self._failure: Trouble | None = None
        self._online_at = self._used_at = clock.now()
        self._failed_at = self._scanned_at = -math.inf

    @property
    def trouble(self) -> Trouble | None:
        return self.link.trouble or self._failure

    @property
    def wants_hotspot(self) -> bool:
        """Now or within the minute."""
        automatic = self.mode == "auto" and not self.link.online
        return self._phones_on and (self.mode == "on" or automatic)

    @property
    def fault(self) -> Trouble | None:
        """The trouble, if it keeps phones away. A table on a cable needs no radio."""
        needed = self._phones_on and (self.mode == "on" or not self.link.online)
        return self.trouble if needed else None

    @property
    def changing(self) -> bool:
        """It is between two networks."""
        return self.task not in (None, "scanning")

    @property
    def may_search(self) -> bool:
        return self.link.hotspot and self.mode == "auto"

    def configure(self, mode: HotspotMode, phones_on: bool) -> None:
        """Nothing happens before the first call."""
        if self.link.hotspot and self.mode == "on" and mode == "auto":
            self.search()
        self.mode, self._phones_on, self._failed_at = mode, phones_on, -math.inf
        self._look_in(0 if self._asked is None else GOODBYE_SECONDS)

    def expect_phones(self) -> None:
        """Somebody may be about to scan the hotspot's code, so it should stay up."""
        self._used_at = self._clock.now()

    def scan(self) -> None:
        if self._clock.now() > self._scanned_at + _LOOK_SECONDS and not self.link.hotspot:
            self._ask("scanning", self._scan, 0)

    def search(self) -> None:
        """Leave the hotspot for a known network. It comes back if there is none."""
        self._ask("searching", self._search, GOODBYE_SECONDS)

    def join(self, name: str, password: str) -> None:
        """If that fails, the table goes back to what it had, and `not_joined` says why."""
        self.joining, self.not_joined = name, None
        self._ask("joining", partial(self._join, name, password), GOODBYE_SECONDS)

    def close(self) -> None:
        """A hotspot stays up, so that a restart of the daemon drops no phone."""
        self.on_change.clear()
        self._working = True
        self._alarm.set(None)
        self._worker.close(0)

    # On the loop.

    def _ask(self, task: Task, job: Job, seconds: float) -> None:
        if task == "joining" or self.task is None or (self.task, task) == ("scanning", "searching"):
            self._asked, self.task = (task, job), task
            self._look_in(seconds)
            self._changed()

    def _look_in(self, seconds: float) -> None:
        if not self._working:
            self._alarm.set(self._clock.now() + seconds)

    def _work(self, job: Job | None) -> None:
        if job is None and self._asked:
            (self.task, job), self._asked = self._asked, None
        if job and self.task in ("searching", "joining"):
            self._online_at = -math.inf  # if it ends with no network, the hotspot is due at once
        self._working = True
        self._worker.submit(partial(self._carry_out, job))

    def _decide(self, link: Link, failure: Trouble | None, worked: bool) -> None:
        now, before = self._clock.now(), (self.link, self.task, self.trouble)
        if link.online:
            self._online_at = now
        if worked or link.phones != 0:
            self._used_at = now
        self.link, self._working = link, False
        if failure:
            self._failure, self._failed_at = failure, now
        elif link.hotspot or not self.wants_hotspot:
            self._failure = None
        due = None if self._asked else self._due(now)
        self.task = next((each[0] for each in (self._asked, due) if each), None)
        if due:
            self._work(due[1])
        else:
            self._look_in(GOODBYE_SECONDS if self._asked else self._pause())
        if before != (self.link, self.task, self.trouble):
            self._changed()

    def _due(self, now: float) -> tuple[Task, Job] | None:
        if self.link.trouble or now < self._failed_at + RETRY_SECONDS:
            return None
        if not self.link.hotspot:
            waited = self.mode == "on" or now >= self._online_at + OFFLINE_SECONDS
            return ("starting", self._start) if self.wants_hotspot and waited else None
        if self.mode == "off" or not self._phones_on:
            return "stopping", self._search
        if self.mode == "auto" and now >= self._used_at + UNUSED_SECONDS:
            return "searching", self._search_if_any
        return None

    def _pause(self) -> float:
        if not self._phones_on:
            return _LOOK_SECONDS_WITHOUT_PHONES
        return _LOOK_SECONDS_WITH_HOTSPOT if self.link.hotspot else _LOOK_SECONDS

    def _note_scan(self, nearby: list[Network]) -> None:
        self.nearby, self._scanned_at = nearby, self._clock.now()

    def _note_join(self, failure: Trouble | None) -> None:
        self.not_joined = failure
        if not failure and self.mode == "on":  # or else the hotspot would push the new network out
            self.mode = "auto"

    def _changed(self) -> None:
        for listener in self.on_change:
            listener()

    # On the worker.

    def _carry_out(self, job: Job | None) -> None:
        failure = None
        try:
            if job:
                job()
        except WifiError as error:
            failure = error.trouble
        if (link := self.radio.look()).hotspot:
            self.credentials()  # so that the loop finds them read
        self._clock.post(partial(self._decide, link, failure, job is not None))

    def _scan(self) -> list[Network]:
        nearby = self.radio.scan()
        self._clock.post(partial(self._note_scan, nearby))
        return nearby

    def _start(self) -> None:
        if self._clock.now() > self._scanned_at + _FRESH_SCAN_SECONDS:
            self._scan()
        if self.mode == "on" or not self.radio.look().online:
            self.radio.start_hotspot(self.credentials())

    def _search(self) -> None:
        self.radio.stop_hotspot()
        for _ in range(2):  # a miss would cost two more minutes away from home
            if self.radio.look().network is None:
                self._scan()
                self.radio.join_known()

    def _search_if_any(self) -> None:
        if self.link.wired or self.radio.knows_networks():
            self._search()

    def _join(self, name: str, password: str) -> None:
        failure = None
        try:
            self.radio.stop_hotspot()
            seen = next((each for each in self._scan() if each.name == name), None)
            self.radio.join(name, password, seen)
        except WifiError as error:
            failure = error.trouble
        self._clock.post(partial(self._note_join, failure))
        if failure and self.link.network is not None:
            self.radio.join_known()
