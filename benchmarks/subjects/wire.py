"""How a measured process hears of edges and tells of answers. Both subjects use it.

Times are `time.monotonic`, which is the same in every process.
"""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from time import monotonic, sleep

_SHORTEST_PRESS = 0.002

_presses: deque[tuple[float, float]] = deque()


def listen(switch: Callable[[int, bool], object]) -> None:
    """Make the edges that standard input asks for, from a thread, as a GPIO library would."""

    def follow() -> None:
        for line in sys.stdin:
            edge, seat, sent = line.split()
            if edge == "close":
                _presses.append((float(sent), monotonic()))
            switch(int(seat), edge == "close")
            sleep(_SHORTEST_PRESS)  # lines that waited for the start would make a spike

    threading.Thread(target=follow, daemon=True).start()


def answered(at: float) -> None:
    """The oldest press has been dealt with."""
    if _presses:  # a page's move clicks too
        sent, felt = _presses.popleft()
        tell("press", sent, felt, at)


def tell(topic: str, *values: float) -> None:
    os.write(sys.stdout.fileno(), f"= {topic} {' '.join(map(str, values))}\n".encode())
