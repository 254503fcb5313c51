"""The command set and display memory of an SSD1306, SSD1309 or SH1106, after their datasheets."""

import random
from collections.abc import Sequence

PAGES = 8
_HORIZONTAL, _VERTICAL, _BY_PAGE = range(3)

_SHARED = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SOLOMON = {**_SHARED, 0x20: 1, 0x21: 2, 0x22: 2}
#: How many bytes follow each command that takes any.
_ARGUMENTS = {
    "ssd1306": {**_SOLOMON, 0x8D: 1},
    "ssd1309": {**_SOLOMON, 0xFD: 1},
    "sh1106": {**_SHARED, 0xAD: 1},
}
#: Commands whose lowest bit is a switch.
_SWITCHES = {0xA0: "mirrored", 0xA4: "all lit", 0xA6: "inverse", 0xAE: "on"}


class Chip:
    """As it is when the power comes on: switched off, with noise in its memory."""

    def __init__(self, kind: str) -> None:
        self.columns = 132 if kind == "sh1106" else 128
        self.memory = bytearray(random.Random(kind).randbytes(self.columns * PAGES))
        self.switches = dict.fromkeys((*_SWITCHES.values(), "upwards"), False)
        self.contrast = 0x7F
        self._arguments = _ARGUMENTS[kind]
        self._pumping = kind != "ssd1306"  # the others need no command to get their high voltage
        self._mode = _BY_PAGE
        self._column = self._page = 0
        self._column_range, self._page_range = (0, self.columns - 1), (0, PAGES - 1)
        self._unfinished: list[int] = []

    @property
    def lit(self) -> bool:
        return self.switches["on"] and self._pumping

    def command(self, values: Sequence[int]) -> None:
        for value in values:
            self._unfinished.append(value)
            code, *arguments = self._unfinished
            if len(arguments) == self._arguments.get(code, 0):
                self._unfinished = []
                if arguments:
                    self._set(code, *arguments)
                else:
                    self._run(code)

    def data(self, values: Sequence[int]) -> None:
        for value in values:
            if self._column < self.columns:
                self.memory[self._page * self.columns + self._column] = value
            self._step()

    def _set(self, code: int, value: int, last: int = 0) -> None:
        if code == 0x81:
            self.contrast = value
        elif code == 0x8D:
            self._pumping = bool(value & 4)
        elif code == 0x20:
            self._mode = value & 3
        elif code == 0x21:
            self._column, self._column_range = value, (value, last)
        elif code == 0x22:
            self._page, self._page_range = value & 7, (value & 7, last & 7)

    def _run(self, code: int) -> None:
        if code & ~1 in _SWITCHES:
            self.switches[_SWITCHES[code & ~1]] = bool(code & 1)
        elif code & 0xF0 == 0xC0:
            self.switches["upwards"] = bool(code & 8)
        elif self._mode != _BY_PAGE:
            return
        elif code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif code & 0xF8 == 0xB0:
            self._page = code & 7

    def _step(self) -> None:
        if self._mode == _BY_PAGE:
            self._column += 1
            return
        column_ends = self._column == self._column_range[1]
        page_ends = self._page == self._page_range[1]
        if self._mode == _HORIZONTAL or page_ends:
            self._column = self._column_range[0] if column_ends else self._column + 1
        if self._mode == _VERTICAL or column_ends:
            self._page = self._page_range[0] if page_ends else (self._page + 1) % PAGES
