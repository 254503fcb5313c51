"""The live view: every input as it is now, with counts that show a bounce or a missed read."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from functools import partial

from tablekeeper.api.gestures import BUTTONS
from tablekeeper.api.places import BOARDS, split, spoken
from tablekeeper.devices.nodes.link import NodeDetails
from tablekeeper.devices.readings import KeyPress, Reading, Stickers, Switch, is_phone
from tablekeeper.errors import counted
from tablekeeper.maintenance.doctor.bench import Bench
from tablekeeper.maintenance.setup.parts import label_of, parts_of
from tablekeeper.sensing.latest_readings import CHAIN, DISPLAY, PAD

KEYS_SHOWN = 24

Row = tuple[str, str]


class Watch:
    def __init__(self, bench: Bench) -> None:
        self.details: Sequence[NodeDetails] = ()
        self._bench = bench
        self._parts = parts_of(bench.registry)
        self._counts: Counter[str] = Counter()
        self._keys: dict[str, deque[str]] = defaultdict(partial(deque, maxlen=KEYS_SHOWN))
        self._lying = {node: pad.uids for node, pad in bench.inputs.pads.items()}

    def note(self, reading: Reading) -> None:
        match reading:
            case Switch(name, closed=True, first=False):
                self._counts[name] += 1
            case KeyPress(node, key):
                self._keys[node].append(key)
            case Stickers(node, uids):
                self._counts[node] += len({*uids} - {*self._lying.get(node, uids)})
                self._lying[node] = uids

    def rows(self) -> list[Row]:
        bench = self._bench
        display = bench.inputs.problems.get((DISPLAY, ""), "is starting")
        rows = [
            ("Table buttons", self._switches(BUTTONS, "DOWN")),
            ("Big buttons", self._switches(["big"], "DOWN")),
            ("Docks", self._switches(["dock"], "FULL")),
            ("Display", display or "answers"),
        ]
        roles = bench.enrolment().nodes
        for node, role in sorted(roles.items(), key=lambda pair: (pair[1] == BOARDS, pair[1])):
            rows += self._node(node, spoken(role).capitalize(), role)
        for node in sorted({*bench.inputs.nodes} - {*roles}):
            rows += self._node(node, f"New {node[-6:]}", None)
        strange = (each for each in self.details if each.problem and each.node not in roles)
        return rows + [(each.port, each.problem or "") for each in strange]

    def _switches(self, kinds: Sequence[str], word: str) -> str:
        if self._bench.pins is None or "switches" in self._bench.unopened:
            return "cannot be read: tablekeeper doctor says why"
        shown = [
            f"{split(name)[1] or name}: {word if closed else '-':4} x{self._counts[name]}"
            for name, closed in self._bench.inputs.switches.items()
            if split(name)[0] in kinds
        ]
        return "  ".join(shown) or "none fitted"

    def _node(self, node: str, name: str, role: str | None) -> Iterator[Row]:
        """A new node runs everything, but only what answers is worth a row."""
        inputs = self._bench.inputs
        if problem := inputs.problems.get((node, ""), "is not connected"):
            yield name, problem
            return
        if role == BOARDS or (role is None and node in inputs.chains):
            yield f"{name} spaces", self._spaces(node, role)
        if role != BOARDS and (role or node in inputs.pads or node not in inputs.chains):
            yield f"{name} keys", " ".join(self._keys[node]) or "-"
            yield f"{name} pad", self._pad(node)

    def _spaces(self, node: str, role: str | None) -> str:
        inputs, spaces = self._bench.inputs, self._bench.enrolment().spaces if role else {}
        if (chain := inputs.chains.get(node)) is None:
            return f"the chain {inputs.problems.get((node, CHAIN)) or 'is starting'}"
        names = (spoken(spaces.get(index, f"input {index}")) for index in sorted(chain.inputs))
        return ", ".join(names) or "-"

    def _pad(self, node: str) -> str:
        inputs = self._bench.inputs
        if (pad := inputs.pads.get(node)) is None:
            return inputs.problems.get((node, PAD)) or "is starting"
        things = [*map(self._sticker, pad.uids), *(["too many to read"] if pad.crowded else [])]
        text = f"{', '.join(things) or '-':14}  {counted(self._counts[node], 'tap')}"
        for each in self.details:
            if each.node == node and each.reader_chip is not None:
                text += f", {each.reads_per_second} reads in {each.polls_per_second} polls/s"
        return text

    def _sticker(self, uid: str) -> str:
        if thing := self._bench.enrolment().stickers.get(uid):
            return label_of(self._parts, "sticker", thing)
        return "a phone" if is_phone(uid) else uid
