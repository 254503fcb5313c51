"""The OLED's controller chip: what it holds, and the fewest bytes that change that.

luma supplies the bus. Its devices always send the whole picture, which allows ten frames a second
at 100 kHz, and cannot be set up again without blanking. So the commands are sent from here.
"""

from collections.abc import Iterator
from typing import Any

WIDTH, HEIGHT, PAGES = 128, 64, 8
DARK = bytes(WIDTH * PAGES)

_CONTRAST, _OFF, _ON, _NOTHING = 0x81, 0xAE, 0xAF, 0xE3
_COLUMNS, _PAGES, _PAGE = 0x21, 0x22, 0xB0
_SH1106_MARGIN = 2  # it has 132 columns of memory, and the glass shows the middle 128
_BYTES_TO_JUMP = 10  # what it costs to address a new run; a shorter gap is cheaper to send
_PAGES_A_REFRESH = 2

_SOLOMON = (
    *(0xD5, 0x80),  # the clock
    *(0xA8, HEIGHT - 1, 0xD3, 0x00, 0x40),  # all rows, from the top
    *(0x8D, 0x14),  # the charge pump: an SSD1309 ignores it, so its setting lights an SSD1306 too
    *(0x20, 0x00),  # addresses run across a window
    *(0xA1, 0xC8, 0xDA, 0x12),  # as modules wire the glass
    *(0xD9, 0xF1, 0xDB, 0x40),  # pre-charge and deselect levels
    *(0xA4, 0xA6),  # show the memory, not inverted
)
_SH1106 = (
    *(0x20, 0x10, _PAGE, 0xC8, 0x00, 0x10, 0x40, 0xA1),  # the first address, and the glass's wiring
    *(0xA6, 0xA8, HEIGHT - 1, 0xA4, 0xD3, 0x00),  # all rows of the memory, not inverted
    *(0xD5, 0xF0, 0xD9, 0x22, 0xDA, 0x12, 0xDB, 0x20, 0x8D, 0x14),  # the clock and the levels
)
SET_UP = {"ssd1306": _SOLOMON, "ssd1309": _SOLOMON, "sh1106": _SH1106}
"""The datasheets' commands. A test holds them to the values that luma has proved on real panels."""


class Controller:
    """One set-up of a chip. After a bus error its memory is unknown: make a new one."""

    def __init__(self, kind: str, bus: Any) -> None:
        self._kind = kind
        self._bus = bus
        self._memory = DARK
        self._contrast = 0
        self._next_page = 0
        bus.command(_OFF, *SET_UP[kind])
        for page in range(PAGES):
            self._write(page, 0, WIDTH)

    def show(self, pages: bytes, contrast: int) -> None:
        """`pages` is in the chip's order: a byte is 8 pixels of a column. Contrast 0 is off."""
        before, self._memory = self._memory, pages
        for page in range(PAGES):
            row = slice(page * WIDTH, (page + 1) * WIDTH)
            for start, end in _changed_runs(before[row], pages[row]):
                self._write(page, start, end)
        if contrast != self._contrast:
            self._contrast = contrast
            self._light()

    def probe(self) -> None:
        """On I2C this raises if nothing answers."""
        self._bus.command(_NOTHING)

    def refresh(self) -> None:
        """Send the set-up again, and the next part of the picture.

        A chip that lost power between two probes, or one on SPI, never says that it did.
        """
        self._bus.command(*SET_UP[self._kind])
        for _ in range(_PAGES_A_REFRESH if self._contrast else 0):
            self._write(self._next_page, 0, WIDTH)
            self._next_page = (self._next_page + 1) % PAGES
        self._light()

    def _light(self) -> None:
        self._bus.command(*((_CONTRAST, self._contrast, _ON) if self._contrast else (_OFF,)))

    def _write(self, page: int, start: int, end: int) -> None:
        if self._kind == "sh1106":
            column = start + _SH1106_MARGIN
            self._bus.command(_PAGE + page, column & 15, 0x10 | column >> 4)
        else:
            self._bus.command(_COLUMNS, start, end - 1, _PAGES, page, page)
        self._bus.data(list(self._memory[page * WIDTH + start : page * WIDTH + end]))


def _changed_runs(old: bytes, new: bytes) -> Iterator[tuple[int, int]]:
    if old == new:
        return
    changed = [column for column in range(WIDTH) if old[column] != new[column]]
    start = last = changed[0]
    for column in changed:
        if column - last > _BYTES_TO_JUMP:
            yield start, last + 1
            start = column
        last = column
    yield start, last + 1
