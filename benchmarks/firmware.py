"""The node firmware in modelled time: `python -m benchmarks.firmware`.

The firmware runs on the models in tests/firmware, which charge for the radio, for SPI and USB, and
a guess for MicroPython's own work. Garbage collection is not modelled. The figures are the same on
any machine. Exits with 1 if a target is missed.
"""

import random
import statistics
import sys

from tests.firmware.modelled_node import ModelledNode
from tests.firmware.models.tag import Tag

TRIALS = 300
ENVELOPE, CARD = "04a1b2c3d4e580", "04a1b2771c3f81"
CHATTER_US = 10_000


def empty_poll_transfers() -> list[float]:
    node = ModelledNode().start()
    reader = node.reader
    counts = []
    for _ in range(TRIALS + 1):
        requests, transfers = reader.requests, reader.transfers
        node.run(100, until=lambda seen=requests: reader.requests > seen)
        counts.append(reader.transfers - transfers)
    return counts[1:]


def tag_ms(resting: tuple[str, ...], trials: int = TRIALS) -> list[float]:
    """From entering the field to the table hearing of it, at any point in the reader's cycle."""
    node = _node_with(resting)
    chance = random.Random(1)
    times = []
    for _ in range(trials):
        # Long enough to take in the moment, once a second, when an empty pad drops its field.
        node.run(chance.uniform(250, 300 if resting else 1300))
        card = Tag(CARD)
        node.reader.put(card)
        times.append(_ms_until_heard(node, node.seconds))
        assert node.pads == [(*resting, CARD)]
        node.reader.lift(card)
    return times


def key_ms(resting: tuple[str, ...], trials: int = TRIALS) -> list[float]:
    """From a chattering key's first touch to the table hearing of it."""
    node = _node_with(resting)
    chance = random.Random(2)
    times = []
    for _ in range(trials):
        touch = node.time.us + chance.uniform(100_000, 120_000)
        node.keypad.press("5", touch, 60_000, CHATTER_US)
        times.append(_ms_until_heard(node, touch / 1e6))
        assert node.keys == "5"
    return times


def _node_with(resting: tuple[str, ...]) -> ModelledNode:
    node = ModelledNode()
    for uid in resting:
        node.reader.put(Tag(uid))
    return node.start()


def _ms_until_heard(node: ModelledNode, since: float) -> float:
    node.log.clear()
    node.run(1000, until=lambda: node.log)
    return (node.heard_at - since) * 1000


def main() -> int:
    rows = [
        ("SPI transfers in an empty poll", empty_poll_transfers(), 60),
        ("Tag to Pi, empty pad (ms)", tag_ms(()), 40),
        ("Tag to Pi, beside another (ms)", tag_ms((ENVELOPE,)), 40),
        ("Key to Pi, empty pad (ms)", key_ms(()), 25),
        ("Key to Pi, tag on the pad (ms)", key_ms((ENVELOPE,)), 25),
    ]
    print(f"{'':36}{'median':>8}{'worst':>8}{'target':>8}")
    for name, values, target in rows:
        verdict = "" if max(values) <= target else "  MISSED"
        print(f"{name:36}{statistics.median(values):8.1f}{max(values):8.1f}{target:8}{verdict}")
    return int(any(max(values) > target for _, values, target in rows))


if __name__ == "__main__":
    sys.exit(main())
