"""What players are told of a device that is not working. Only enrolled devices are expected."""

from collections.abc import Iterator

from tablekeeper.api.places import BOARDS, TABLE, pad, split
from tablekeeper.api.text import Message, _
from tablekeeper.devices.readings import DISPLAY, KEYPAD, PAD, Problem, is_dock
from tablekeeper.devices.states import DeviceStates
from tablekeeper.sensing.enrolment import SEAT_OF, Enrolment


def device_faults(
    enrolment: Enrolment, states: DeviceStates, starting: bool
) -> Iterator[tuple[str, Message]]:
    """Each fault's name and text. While the table is `starting`, devices have time to answer."""
    if states.has_reported(DISPLAY) and (problem := states.problem(DISPLAY)):
        yield DISPLAY, _sentence(_("Display"), problem)
    for device, part, role in enrolment.bindings():
        problem = states.problem(device, part)
        if problem is None or (starting and not states.has_reported(device)):
            continue
        is_node = device in enrolment.nodes
        if is_node and states.problem(device):
            yield role, _sentence(_whole(role), problem)
        elif not (is_node and part == PAD and len(enrolment.devices_of(role, PAD)) > 1):
            # A node need have no reader of its own where another serves its seat.
            name, words = _part(role, part)
            yield name, _sentence(words, problem)


def flickers(place: str) -> Message:
    kind, number = split(place)
    if is_dock(place):
        return _("The sensor of dock {number} flickers", number=number)
    return _("The sensor of {board} {number} flickers", board=Message(kind), number=number)


def chatters(button: str) -> Message:
    return _("{button} keeps pressing itself", button=_button(button))


def is_stuck(button: str) -> Message:
    return _("{button} is stuck down", button=_button(button))


def _button(name: str) -> Message:
    if seat := split(name)[1]:
        return _("Seat {number}'s big button", number=seat)
    named = {"menu": _("The menu button"), "roll": _("The roll button")}
    return named.get(name, _("The glass button"))


def _whole(role: str) -> Message:
    if role == BOARDS:
        return _("The boards' node")
    seat = SEAT_OF[role]
    return _("The table's node") if seat == TABLE else _("Seat {number}", number=seat)


def _part(role: str, part: str) -> tuple[str, Message]:
    if role == BOARDS:
        return role, _("The boards' chain")
    seat = SEAT_OF[role]
    if part == KEYPAD:
        if seat == TABLE:
            return "keypad-table", _("The table's keypad")
        return f"keypad-{seat}", _("Seat {number}'s keypad", number=seat)
    if seat == TABLE:
        return pad(seat), _("The table's pad")
    return pad(seat), _("Seat {number}'s pad", number=seat)


def _sentence(device: Message, problem: Problem) -> Message:
    other = _("{device} cannot be used: run tablekeeper doctor")
    return Message(_SENTENCES.get(problem, other).template, {"device": device})


_SENTENCES = {
    Problem.MISSING: _("{device} is not connected"),
    Problem.UNPLUGGED: _("{device} is unplugged"),
    Problem.SILENT: _("{device} does not answer"),
    Problem.GARBLED: _("{device} sends only noise"),
    Problem.BROKEN: _("{device} is broken"),
    Problem.STUCK_KEY: _("{device} has a stuck key"),
    Problem.OLD_FIRMWARE: _("{device} has old firmware: run tablekeeper flash"),
    Problem.NEW_FIRMWARE: _("{device} has newer firmware: run tablekeeper flash"),
    Problem.UPDATING: _("{device} is being updated"),
}
