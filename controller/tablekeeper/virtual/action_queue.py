"""Does acts in real time: as soon as they are asked for, but no faster than hands could."""

from collections import deque
from collections.abc import Callable, Sequence

from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import _
from tablekeeper.clock import Alarm
from tablekeeper.sensing.occupancy import AWAY_SECONDS
from tablekeeper.virtual.player import perform
from tablekeeper.virtual.script import Act
from tablekeeper.virtual.table import VirtualTable

MOST_WAITING = 200
OFF_SECONDS = 1.5
TAP_SECONDS = 0.7
LONG_PRESS = Act("press", ("menu",), seconds=2.0)
"""A held button opens lists that only a running daemon has, so scripts have no word for it."""

_AWAY = AWAY_SECONDS + 0.1
_AFTER = {"press": 0.16, "power-cut": OFF_SECONDS, "caption": 0.0}
"""A button must rise before it is pressed again."""
_BETWEEN = 0.04
"""Long enough for a dock's sensor to settle, so that acts reach the game in their order."""


class ActionQueue:
    """Spaces acts out, so that the sensors and their debouncing notice each of them."""

    def __init__(self, virtual: VirtualTable) -> None:
        self.before_act: list[Callable[[Act], None]] = []
        self.after_act: list[Callable[[Act], None]] = []
        self._virtual = virtual
        self._clock = virtual.clock
        self._alarm = Alarm(virtual.clock, self._work)
        self._waiting: deque[Act] = deque()
        self._free_at = 0.0
        self._put_at: dict[str, float] = {}
        self._left_at: dict[tuple[str, ...], float] = {}
        self._tapping: dict[str, float] = {}
        """When to lift each thing that is being tapped. Other acts do not wait for that."""

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def check_room(self) -> None:
        if len(self._waiting) >= MOST_WAITING:
            raise Refused(Code.WRONG_PHASE, _("That is too fast. Wait a moment, and try again."))

    def do(self, acts: Sequence[Act]) -> None:
        """They start on the loop's next turn, since the table may be in the middle of one."""
        self._waiting.extend(acts)
        self._plan()

    def close(self) -> None:
        self._waiting.clear()
        self._tapping.clear()
        self._plan()

    def _plan(self) -> None:
        times = list(self._tapping.values())
        if self._waiting:
            times.append(max(self._ready_at(self._waiting[0]), self._clock.now()))
        self._alarm.set(min(times, default=None))

    def _ready_at(self, act: Act) -> float:
        """A thing must have been away from a sensor for a while, or its return is a flicker."""
        if act.verb == "put" and act.words[0] in self._tapping:
            return self._tapping[act.words[0]] + _AWAY
        arrives = act.verb == "put" or (act.verb, *act.words[2:]) == ("token", "on")
        left = self._left_at.get(act.words[:2]) if arrives else None
        return self._free_at if left is None else max(self._free_at, left + _AWAY)

    def _work(self) -> None:
        now = self._clock.now()
        for thing in [thing for thing, due in self._tapping.items() if due <= now]:
            del self._tapping[thing]
            self._perform(Act("lift", (thing,)), now)
        if self._waiting and self._ready_at(self._waiting[0]) <= now:
            self._start(self._waiting.popleft(), now)
        self._plan()

    def _start(self, act: Act, now: float) -> None:
        put_at = self._put_at.get(act.words[0]) if act.verb == "lift" else None
        if put_at is not None and now < put_at + TAP_SECONDS:
            self._tapping[act.words[0]] = put_at + TAP_SECONDS
        else:
            held = act.seconds if act == LONG_PRESS else 0.0
            self._free_at = now + held + _AFTER.get(act.verb, _BETWEEN)
            self._perform(act, now)

    def _perform(self, act: Act, now: float) -> None:
        if act.verb in ("put", "lift") and (place := self._virtual.places.get(act.words[0])):
            self._left_at[act.words[0], place] = now
        if act.verb == "put":
            self._put_at[act.words[0]] = now
        if act.verb == "token" and act.words[2] == "off":
            self._left_at[act.words[:2]] = now
        for listener in self.before_act:
            listener(act)
        if act == LONG_PRESS:
            self._virtual.press(act.words[0], act.seconds)
        else:
            perform(act, self._virtual)
        for listener in self.after_act:
            listener(act)
