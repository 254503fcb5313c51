"""Checks of each node, its reader or chain, and how much of the table is set up."""

from collections.abc import Iterator, Sequence

from tablekeeper.api.places import BOARDS, spoken
from tablekeeper.devices.nodes.link import NodeDetails
from tablekeeper.errors import counted, listed
from tablekeeper.maintenance.doctor.bench import Bench, Finding, failed, note, ok
from tablekeeper.maintenance.setup.parts import parts_of, summary
from tablekeeper.sensing.latest_readings import CHAIN, PAD

FEWEST_POLLS = 10
"""A second. Below this, a quick tap can be missed."""

_READER_FIX = "Check the reader's seven wires and its 3.3 V, or try another reader."
_CHAIN_FIX = "Check the wires between the 74HC165s, and the strap on the last."
_FIXES = {
    "firmware": "Run tablekeeper flash.",
    "dialout": "Run sudo usermod -aG dialout on that user, and log in again.",
    "in use": "Close the program that has it: Thonny, mpremote or another table.",
    "same id": "Use another Pico.",
    "being updated": "Wait for tablekeeper flash to finish.",
    "not a serial port": "Mend [nodes] ports in the settings.",
}
_PLUG_IN = "Plug it in again, with a cable that carries data, and check the hub's power."


def check_nodes(bench: Bench, found: Sequence[NodeDetails]) -> Iterator[Finding]:
    roles = bench.enrolment().nodes
    best = {each.node: each for each in sorted(found, key=lambda each: each.problem is None)}
    for node, role in sorted(roles.items(), key=lambda pair: (pair[1] == BOARDS, pair[1])):
        yield from _enrolled(bench, node, role, best.get(node))
    for details in found:
        if details.node not in roles or details is not best[details.node]:
            yield _newcomer(bench, details)
    if not roles and not found:
        fix = "A Small build has none. For a Full one, plug them in and run tablekeeper flash."
        yield note("Nodes", "None is plugged in.", fix)
    if roles:
        yield _enrolment(bench)


def _enrolled(bench: Bench, node: str, role: str, details: NodeDetails | None) -> Iterator[Finding]:
    name = spoken(role).capitalize()
    if details is None or details.problem:
        problem = details.problem if details else bench.inputs.problems.get((node, ""))
        problem = problem or "is not connected"
        replace = f"To replace it, run tablekeeper setup {role}."
        fix = _fix(problem, f"{_PLUG_IN} {replace}")
        yield failed(name, f"Node {node} {problem.partition(': ')[0]}.", fix)
        return
    yield ok(name, f"Node {node} is on {details.port}, with firmware {details.firmware}.")
    yield _chain(bench, node) if role == BOARDS else _reader(bench, f"{name} pad", details)


def _newcomer(bench: Bench, details: NodeDetails) -> Finding:
    if problem := details.problem:
        text = f"{details.port} {problem.partition(': ')[0]}."
        return failed("Node", text, _fix(problem, _PLUG_IN))
    text = f"{details.node} on {details.port} is not set up."
    parts = (_reader(bench, "", details), _chain(bench, details.node or ""))
    if working := [part.text for part in parts if part.verdict == "ok"]:
        return note("Node", " ".join([text, *working]), "Run tablekeeper setup.")
    fix = f"For a seat: {_READER_FIX} For the boards: {_CHAIN_FIX}"
    return failed("Node", f"{text} Neither a reader nor a chain answers on it.", fix)


def _reader(bench: Bench, name: str, details: NodeDetails) -> Finding:
    if bench.inputs.problems.get((details.node or "", PAD)) or details.reader_chip is None:
        return failed(name, "The reader does not answer.", _READER_FIX)
    rate = counted(details.polls_per_second, "time")
    text = f"The reader (chip {details.reader_chip:#04x}) looks {rate} a second."
    if details.polls_per_second < FEWEST_POLLS:
        return failed(name, text, f"That is too slow. {_READER_FIX}")
    return ok(name, text)


def _chain(bench: Bench, node: str) -> Finding:
    chain = bench.inputs.chains.get(node)
    if chain is None or bench.inputs.problems.get((node, CHAIN)):
        return failed("Chain", "The chain of shift registers is broken.", _CHAIN_FIX)
    return ok("Chain", f"The chain is whole, and feels {counted(len(chain.inputs), 'token')}.")


def _enrolment(bench: Bench) -> Finding:
    parts, enrolment = parts_of(bench.registry), bench.enrolment()
    counts = [(part.label, *part.progress(enrolment)) for part in parts]
    text = summary(parts, enrolment)
    # A table may have fewer seats than five, but half a set of anything else was left by mistake.
    if half_done := [label for label, done, of in counts[1:] if 0 < done < of]:
        return note("Set-up", text, f"Run tablekeeper setup to finish the {listed(half_done)}.")
    return ok("Set-up", text)


def _fix(problem: str, otherwise: str) -> str:
    return next((fix for words, fix in _FIXES.items() if words in problem), otherwise)
