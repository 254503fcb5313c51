"""The doctor's checks of each node, and of its reader or chain."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from tablekeeper.devices.component import Needs
from tablekeeper.devices.findings import Finding, failed, note, ok
from tablekeeper.devices.readings import CHAIN, KEYPAD, PAD, Problem
from tablekeeper.devices.states import DeviceStates
from tablekeeper.errors import counted

FEWEST_POLLS = 10
"""A second. Below this, a quick tap can be missed."""

_READER_FIX = "Check the reader's seven wires and its 3.3 V, or try another reader."
_CHAIN_FIX = "Check the wires between the 74HC165s, and the strap on the last."
_KEY_FIX = "Take off whatever lies on the keypad, and check its cable for a short."
_PLUG_IN = "Plug it in again, with a cable that carries data, and check the hub's power."
_FLASH = "Run tablekeeper flash."
_FIXES = {
    Problem.NO_FIRMWARE: _FLASH,
    Problem.OLD_FIRMWARE: _FLASH,
    Problem.NEW_FIRMWARE: _FLASH,
    Problem.NO_PERMISSION: "Run sudo usermod -aG dialout on that user, and log in again.",
    Problem.IN_USE: "Close the program that has it: Thonny, mpremote or another table.",
    Problem.SAME_ID: "Use another Pico.",
    Problem.UPDATING: "Wait for tablekeeper flash to finish.",
    Problem.NOT_SERIAL: "Correct [nodes] ports in the settings.",
}


class NodeDetails(Struct, frozen=True):
    port: str
    problem: Problem | None
    node: str | None = None
    firmware: int | None = None
    reader_chip: int | None = None
    """The reader's version register. None if no reader is running."""
    polls_per_second: int = 0
    reads_per_second: int = 0
    """The polls that read a tag."""


def check_nodes(
    found: Sequence[NodeDetails], states: DeviceStates, needs: Needs
) -> Iterator[Finding]:
    """Of those that are plugged in. The doctor itself names enrolled devices that are not."""
    best = {each.node: each for each in sorted(found, key=lambda each: each.problem is None)}
    enrolled = [best[node] for node in needs.enrolled if node in best]
    for details in enrolled:
        yield from _enrolled(details, states, needs)
    yield from (_new(details, states) for details in found if details not in enrolled)


def _enrolled(details: NodeDetails, states: DeviceStates, needs: Needs) -> Iterator[Finding]:
    node = details.node or ""
    name, parts = needs.labels[node], needs.enrolled[node]
    if details.problem:
        yield failed(name, f"Node {node} {details.problem}.", _FIXES.get(details.problem, _PLUG_IN))
        return
    yield ok(name, f"Node {node} is on {details.port}, with firmware {details.firmware}.")
    if parts.keypad and states.problem(node, KEYPAD):
        yield failed(f"{name} keys", "A key is stuck down.", _KEY_FIX)
    if parts.pad:
        reader = _reader(f"{name} pad", details, states)
        # A node need have no reader of its own where another serves its seat.
        if reader.verdict == "ok" or reader.subject not in needs.labels.values():
            yield reader
    if parts.chain:
        yield _chain(node, states)


def _new(details: NodeDetails, states: DeviceStates) -> Finding:
    if problem := details.problem:
        return failed("Node", f"{details.port} {problem}.", _FIXES.get(problem, _PLUG_IN))
    text = f"{details.node} on {details.port} is not set up."
    parts = (_reader("", details, states), _chain(details.node or "", states))
    if working := [part.text for part in parts if part.verdict == "ok"]:
        return note("Node", " ".join([text, *working]), "Run tablekeeper setup.")
    fix = f"For a seat: {_READER_FIX} For the boards: {_CHAIN_FIX}"
    return failed("Node", f"{text} Neither a reader nor a chain answers on it.", fix)


def _reader(name: str, details: NodeDetails, states: DeviceStates) -> Finding:
    if states.problem(details.node or "", PAD) or details.reader_chip is None:
        return failed(name, "The reader does not answer.", _READER_FIX)
    rate = counted(details.polls_per_second, "time")
    text = f"The reader (chip {details.reader_chip:#04x}) looks {rate} a second."
    if details.polls_per_second < FEWEST_POLLS:
        return failed(name, text, f"That is too slow. {_READER_FIX}")
    return ok(name, text)


def _chain(node: str, states: DeviceStates) -> Finding:
    chain = states.chains.get(node)
    if chain is None or states.problem(node, CHAIN):
        return failed("Chain", "The chain of shift registers is broken.", _CHAIN_FIX)
    return ok("Chain", f"The chain is whole, and senses {counted(len(chain.inputs), 'token')}.")
