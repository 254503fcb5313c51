"""What was measured, and its Markdown."""

import math
from collections.abc import Iterable, Sequence

from msgspec import Struct

HEADS = ("Measure", "Tablekeeper", "Peer", "Ratio", "Target", "")


class Figure(Struct, frozen=True):
    measure: str
    value: float
    unit: str
    peer: float | None = None
    most: float | None = None
    """The target: a ratio if there is a figure for the peer, and otherwise in the unit."""
    least: float | None = None

    @property
    def met(self) -> bool:
        value = self.value / (self.peer or 1)
        return (self.most is None or value <= self.most) and value >= (self.least or -math.inf)

    def cells(self) -> tuple[str, ...]:
        peer = ratio = target = verdict = ""
        if self.peer:
            peer, ratio = self._amount(self.peer), f"{self.value / self.peer:.3f}"
        if (bound := self.least if self.most is None else self.most) is not None:
            sign = "≥" if self.most is None else "≤"
            target = f"{sign} {bound:g} {'×' if self.peer else self.unit}"
            verdict = "met" if self.met else "**missed**"
        return self.measure, self._amount(self.value), peer, ratio, target.strip(), verdict

    def _amount(self, value: float) -> str:
        digits = 0 if isinstance(value, int) or value >= 100 else 1 if value >= 10 else 2
        return f"{value:,.{digits}f} {self.unit}".strip()


def markdown(figures: Iterable[Figure]) -> str:
    rows = [HEADS, ("---", *["--:"] * 4, "---"), *(figure.cells() for figure in figures)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def p99(values: Sequence[float]) -> float:
    """By nearest rank, so of fewer than 100 values it is the worst."""
    return sorted(values)[math.ceil(0.99 * len(values)) - 1]
