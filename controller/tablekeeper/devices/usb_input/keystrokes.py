"""Turns what one USB device types into keys, or into tags' IDs.

The numbers are Linux's key codes, which name a key's place on a US keyboard whatever the layout.
"""

from collections import deque
from enum import Enum, auto

from tablekeeper.devices.readings import KeyPress, Problem, Tap
from tablekeeper.devices.usb_input.kernel import DOWN, LOST, REPEAT
from tablekeeper_node.protocol import STUCK_KEY_MS


def _named(names: str, *codes: int) -> dict[int, str]:
    return dict(zip(codes, names, strict=True))


_ENTER, _KP_ENTER, _BACKSPACE = 28, 96, 14
_CONTROLS = (29, 97)
_LETTERS = {*range(16, 26), *range(30, 39), *range(44, 51)}
_HEX_LETTERS = _named("abcdef", 30, 48, 46, 32, 18, 33)
_DIGITS = _named("1234567890", *range(2, 12))
_DIGITS |= _named("0123456789", 82, 79, 80, 81, 75, 76, 77, 71, 72, 73)  # the number pad's
# With NumLock off, some numpads send these themselves: the arrows, and Insert to Page Up.
_ARROWS = _named("2468", 108, 105, 106, 103)
_NAVIGATION = _named("01379.", 110, 107, 109, 102, 104, 111)
_SIGNS = _named("***++//...", 55, 74, 12, 78, 13, 98, 53, 83, 52, 121)
_KEYS = _DIGITS | _ARROWS | _NAVIGATION | _SIGNS
_KEYS |= {_ENTER: "#", _KP_ENTER: "#", _BACKSPACE: "erase"}
_ID_CHARACTERS = _DIGITS | _HEX_LETTERS
# The owner may press these to work a terminal during set-up, which must not enrol the keyboard.
_TERMINAL_KEYS = {_ENTER, _BACKSPACE, *_ARROWS}

_ID_LENGTHS = range(6, 41)
_READER_KEY_SECONDS = 0.05  # nobody types six digits this fast
_END_OF_ID_SECONDS = 0.25  # for a reader that sends no Enter
_QUIET_SECONDS = 2.0


class Role(Enum):
    KEYPAD = auto()
    READER = auto()
    UNKNOWN = auto()
    """Set-up is listening, and tells a reader from a person by the speed of the typing."""


_MOST_KEYS_A_SECOND = {Role.KEYPAD: 40, Role.READER: 300, Role.UNKNOWN: 300}


class Keystrokes:
    """One device's typing. Call `settle` at `deadline`."""

    def __init__(self, device: str, role: Role, enrolled: bool) -> None:
        self.deadline: float | None = None
        self.problem: Problem | None = None
        self.is_a_keyboard = False
        """Somebody is using it as a keyboard, so it must be left alone."""
        self._device = device
        self._role = role
        self._enrolled = enrolled
        self._typed: list[tuple[int, float]] = []
        self._incomplete = False
        self._control_is_down = False
        self._recent: deque[float] = deque(maxlen=_MOST_KEYS_A_SECOND[role])

    def feed(self, code: int, action: int, at: float) -> list[KeyPress | Tap]:
        if action == REPEAT:
            if self._recent and at - self._recent[-1] > STUCK_KEY_MS / 1000:
                self.problem = self.problem or Problem.STUCK_KEY
            return []
        if self.problem == Problem.STUCK_KEY:
            self.problem = None
        if action == LOST:
            self._incomplete, self._control_is_down = True, False
            self.deadline = self.deadline or at + _END_OF_ID_SECONDS
        elif code in _CONTROLS:
            self._control_is_down = action == DOWN
        elif action == DOWN and not self._is_babbling(at):
            return self._press(code, at)
        return []

    def settle(self, now: float) -> list[KeyPress | Tap]:
        """What has been typed is complete."""
        typed, incomplete = self._typed, self._incomplete
        self._typed, self._incomplete, self.deadline = [], False, None
        if self.problem == Problem.GARBLED:
            self.problem = None
            return []
        return [] if incomplete else self._meaning(typed, now)

    def _is_babbling(self, at: float) -> bool:
        self._recent.append(at)
        too_fast = len(self._recent) == self._recent.maxlen and at - self._recent[0] < 1
        if too_fast or self.problem == Problem.GARBLED or len(self._typed) > 4 * _ID_LENGTHS[-1]:
            self.problem, self.deadline = Problem.GARBLED, at + _QUIET_SECONDS
        return self.problem == Problem.GARBLED

    def _press(self, code: int, at: float) -> list[KeyPress | Tap]:
        writes_words = code in _LETTERS and code not in _HEX_LETTERS and not self._enrolled
        if writes_words or (self._control_is_down and self._role != Role.READER):
            self.is_a_keyboard = True
            return []
        if self._role == Role.KEYPAD:
            return [KeyPress(self._device, _KEYS[code], at)] if code in _KEYS else []
        self._typed.append((code, at))
        self.deadline = at + _END_OF_ID_SECONDS
        return self.settle(at) if code in (_ENTER, _KP_ENTER) else []

    def _meaning(self, typed: list[tuple[int, float]], now: float) -> list[KeyPress | Tap]:
        uid = "".join(_ID_CHARACTERS.get(code, "") for code, _ in typed)
        if len(uid) in _ID_LENGTHS:
            is_fast = typed[-1][1] - typed[0][1] < len(uid) * _READER_KEY_SECONDS
            if is_fast or self._role == Role.READER:
                return [Tap(self._device, uid, now)]
        if self._role == Role.READER:
            return []
        keys = [(code, at) for code, at in typed if code in _KEYS and code not in _TERMINAL_KEYS]
        return [KeyPress(self._device, _KEYS[code], at) for code, at in keys]
