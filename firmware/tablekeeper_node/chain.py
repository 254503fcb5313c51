"""The chain of 74HC165s that carries the boards' hall sensors. The Pi runs this too."""

from tablekeeper_node import pins
from tablekeeper_node.protocol import DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_SCAN_EVERY_MS = 10
_AGREEING_SCANS = 3
_BROKEN_SCANS = 3
# A loose wire spells the strap by chance in one scan of sixteen.
_RECOVERY_SCANS = 20


class Chain:
    """Scans the chain, debounces each input, and notices a break by its strap.

    `load` and `clock` set their pins, and `data` reads its own. `sense` is as for a `Pad`.
    """

    def __init__(
        self,
        load: "Callable[[int], object]",
        clock: "Callable[[int], object]",
        data: "Callable[[], int]",
        sense: "Callable[[object, int, int], None]",
    ) -> None:
        self._load = load
        self._clock = clock
        self._data = data
        self._sense = sense
        self._due = 0
        self._scans: list[tuple[int, int]] = []
        self._magnets: int | None = None
        self._bad_scans = 0
        self._scans_to_skip = 0

    def step(self, now: int) -> bool:
        if now >= self._due:
            self._due = now + _SCAN_EVERY_MS
            scan = self._scan()
            if scan is None:
                self._note_bad_scan(now)
            elif self._scans_to_skip:
                self._scans_to_skip -= 1
            else:
                self._settle(scan, now)
        return False

    def close(self) -> None:
        """The chips are passive between scans, so there is nothing to switch off."""

    def _note_bad_scan(self, now: int) -> None:
        self._scans = []
        self._bad_scans += 1
        if self._bad_scans >= _BROKEN_SCANS:
            self._magnets, self._scans_to_skip = None, _RECOVERY_SCANS
            self._sense(DOWN, now, now)

    def _settle(self, scan: int, now: int) -> None:
        """Each input settles by itself, so one that flickers holds up no other."""
        self._scans = self._scans[1 - _AGREEING_SCANS :] + [(now, scan)]
        if len(self._scans) < _AGREEING_SCANS:
            return
        self._bad_scans = 0
        always, ever = scan, scan
        for _, earlier in self._scans:
            always &= earlier
            ever |= earlier
        self._magnets = always | ever & (self._magnets or 0)
        self._sense(self._magnets, self._scans[0][0], now)

    def _scan(self) -> "int | None":
        """A bit for each input that feels a magnet, or None if the strap is wrong."""
        # Each call takes microseconds, far longer than any pulse that the chips need.
        self._load(0)
        self._load(1)
        magnets = 0
        for number in range(pins.CHAIN_SENSORS):
            if not self._shift():
                magnets |= 1 << number
        strap = tuple(self._shift() for _ in pins.CHAIN_STRAP)
        return magnets if strap == pins.CHAIN_STRAP else None

    def _shift(self) -> int:
        level = self._data()
        self._clock(1)
        self._clock(0)
        return level
