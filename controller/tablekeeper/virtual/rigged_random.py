"""The table's own chance, for a script that must go again as it once went."""

from collections import deque
from collections.abc import Callable
from functools import partial

from tablekeeper.api.gestures import Chance
from tablekeeper.engine import Table
from tablekeeper.virtual.table import VirtualTable


def watch_chance(hands: VirtualTable, drawn: Callable[[int], None]) -> None:
    """Tell of each outcome, counted from 1. This cannot change one."""

    def draw(chance: Chance, outcomes: int) -> int:
        outcome = chance(outcomes)
        drawn(outcome + 1)
        return outcome

    _stand_between(hands, draw)


def rig_chance(hands: VirtualTable) -> deque[int]:
    """The outcomes added to this queue come first. One past the last counts round again."""
    rigged: deque[int] = deque()

    def draw(chance: Chance, outcomes: int) -> int:
        return (rigged.popleft() - 1) % outcomes if rigged else chance(outcomes)

    _stand_between(hands, draw)
    return rigged


def _stand_between(hands: VirtualTable, draw: Callable[[Chance, int], int]) -> None:
    def fit(table: Table) -> None:
        table.chance = partial(draw, table.chance)

    fit(hands.table)
    hands.on_boot.append(fit)
