"""The live view: every input as it is now, with counts that show a bounce or a missed read."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from tablekeeper.api.gestures import BUTTONS
from tablekeeper.api.places import split, spoken
from tablekeeper.api.text import named
from tablekeeper.devices.readings import (
    CHAIN,
    DISPLAY,
    KEYPAD,
    PAD,
    USB,
    Attached,
    KeyPress,
    Reading,
    Switch,
    Tags,
    Tap,
    is_phone,
)
from tablekeeper.errors import counted
from tablekeeper.maintenance.doctor.bench import Bench
from tablekeeper.maintenance.setup.parts import label_of, parts_of

KEYS_SHOWN = 24

LiveRow = tuple[str, str]


class Watch:
    """Counts what happens while somebody looks, and puts every input into a row of text."""

    def __init__(self, bench: Bench) -> None:
        self.statistics: Mapping[str, str] = {}
        """What the components say of their devices."""
        self._bench = bench
        self._states = bench.sensing.devices
        self._parts = parts_of(bench.registry, bench.table)
        self._counts: Counter[str] = Counter()
        self._keys: dict[str, deque[str]] = defaultdict(partial(deque, maxlen=KEYS_SHOWN))
        self._last_taps: dict[str, str] = {}
        self._counted = {device: pad.uids for device, pad in self._states.pads.items()}

    def note(self, reading: Reading) -> None:
        match reading:
            case Switch(name, closed=True, first=False):
                self._counts[name] += 1
            case KeyPress(device, key):
                self._keys[device].append(key)
            case Tags(device, uids):
                self._counts[device] += len({*uids} - {*self._counted.get(device, uids)})
                self._counted[device] = uids
            case Tap(device, uid):
                self._counts[device] += 1
                self._last_taps[device] = uid

    def rows(self) -> list[LiveRow]:
        states, needs = self._states, self._bench.sensing.needs
        display = states.problem(DISPLAY) if states.has_reported(DISPLAY) else "is starting"
        rows = [
            ("Table buttons", self._switches(BUTTONS, "DOWN")),
            ("Big buttons", self._switches(["big"], "DOWN")),
            ("Docks", self._switches(["dock"], "FULL")),
            ("Display", display or "answers"),
        ]
        for device, parts in needs.enrolled.items():
            rows += self._device(device, needs.labels[device], parts)
        new = sorted({*states.working} - {*needs.enrolled})
        for device in new:
            name = f"USB {device.rpartition('-')[2]}" if device.startswith(USB) else device[-6:]
            rows += self._device(device, f"New {name}", self._parts_that_answer(device))
        shown = (*new, *needs.enrolled)
        return _numbered(rows + [row for row in self.statistics.items() if row[0] not in shown])

    def _switches(self, kinds: Sequence[str], word: str) -> str:
        if "Buttons" in self._bench.components.unopened:
            return "cannot be read: tablekeeper doctor says why"
        shown = [
            f"{split(name)[1] or name}: {word if switch.closed else '-':4} x{self._counts[name]}"
            for name, switch in self._states.switches.items()
            if split(name)[0] in kinds
        ]
        return "  ".join(shown) or "none fitted"

    def _parts_that_answer(self, device: str) -> Attached:
        """A new device runs everything, but only what answers is worth a row."""
        has_chain = device in self._states.chains
        is_seat = device in self._states.pads or not has_chain
        return Attached(keypad=is_seat, pad=is_seat, chain=has_chain)

    def _device(self, device: str, label: str, parts: Attached) -> Iterator[LiveRow]:
        if problem := self._states.problem(device):
            yield label, problem
            return
        name = label.removesuffix(f" {PAD}").removesuffix(f" {KEYPAD}")
        if parts.chain:
            yield f"{name} spaces", self._spaces(device)
        if parts.keypad:
            keys = " ".join(self._keys[device]) or "-"
            yield f"{name} keys", self._states.problem(device, KEYPAD) or keys
        if parts.pad:
            yield f"{name} pad", self._states.problem(device, PAD) or self._pad(device)

    def _spaces(self, device: str) -> str:
        enrolment = self._bench.sensing.enrolment
        spaces = enrolment.spaces if device in enrolment.nodes else {}
        if (chain := self._states.chains.get(device)) is None:
            return f"the chain {self._states.problem(device, CHAIN) or 'is starting'}"
        names = (spoken(spaces.get(index, f"input {index}")) for index in sorted(chain.inputs))
        return ", ".join(names) or "-"

    def _pad(self, device: str) -> str:
        things = []
        if pad := self._states.pads.get(device):
            things = [self._thing(uid, "a phone" if is_phone(uid) else uid) for uid in pad.uids]
            things += ["too many to read"] * pad.crowded
        elif uid := self._last_taps.get(device):
            things = [f"last: {self._thing(uid, uid)}"]
        text = f"{', '.join(things) or '-':14}  {counted(self._counts[device], 'tap')}"
        return f"{text}, {self.statistics[device]}" if device in self.statistics else text

    def _thing(self, uid: str, otherwise: str) -> str:
        thing = self._bench.sensing.enrolment.stickers.get(uid)
        return named(label_of(self._parts, "tag", thing), {}) if thing else otherwise


def _numbered(rows: list[LiveRow]) -> list[LiveRow]:
    """A place may have two readers, but the terminal knows each row by its name."""
    seen: Counter[str] = Counter()
    named_rows = []
    for name, text in rows:
        seen[name] += 1
        named_rows.append((name if seen[name] == 1 else f"{name} ({seen[name]})", text))
    return named_rows
