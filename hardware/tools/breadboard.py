"""The Starter build's picture: the Pi's header, a breadboard, three modules and every wire."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

Point = tuple[float, float]

RED, BLACK, INK = "#d62828", "#222222", "#1d2430"
PLUS, MINUS = "+", "−"


class Wire(NamedTuple):
    """From a module's pin, a button or a rail, to a pin of the header or to a rail."""

    part: str
    label: str
    to: int | str
    colour: str
    bend: float = 0
    """The x or y of its middle stretch, chosen so that no two wires lie on each other."""


WIRES = (
    Wire("rail", PLUS, 1, RED, 452),
    Wire("rail", MINUS, 9, BLACK, 466),
    Wire("display", "GND", MINUS, BLACK),
    Wire("display", "VCC", PLUS, RED),
    Wire("display", "SCL", 5, "#e0a800", 196),
    Wire("display", "SDA", 3, "#1f77d0", 182),
    Wire("buzzer", "I/O", 32, "#f07800", 196),
    Wire("buzzer", "GND", MINUS, BLACK),
    Wire("buzzer", "VCC", PLUS, RED),
    Wire("button", "menu", 11, "#2a9d3f", 480),
    Wire("button", "roll", 13, "#8e44ad", 494),
    Wire("button", "glass", 15, "#8a5a2b", 508),
    Wire("reader", "3.3V", 17, RED, 690),
    Wire("reader", "RST", 22, "#7a8494", 704),
    Wire("reader", "GND", 20, BLACK, 718),
    Wire("reader", "MISO", 21, "#1f77d0", 676),
    Wire("reader", "MOSI", 19, "#2a9d3f", 732),
    Wire("reader", "SCK", 23, "#e0a800", 662),
    Wire("reader", "SDA", 24, "#f07800", 648),
)

_PITCH, _HOLE = 30, 18
_RAILS = {PLUS: 236, MINUS: 254}
_ROWS = (290, 308, 326, 344, 362, 398, 416, 434, 452, 470)
_BUTTON_COLUMNS = {"menu": 3, "roll": 9, "glass": 15}
_COLUMNS = 21
_READER_PINS = ("3.3V", "RST", "GND", "IRQ", "MISO", "MOSI", "SCK", "SDA")
#: The column of the breadboard that each pin of the two small modules stands above.
_ABOVE = {
    "buzzer": {"I/O": 0, "GND": 2, "VCC": 4},
    "display": {"GND": 9, "VCC": 11, "SCL": 13, "SDA": 15},
}
_PINS_Y, _READER_X = 156, 776


def write_breadboard(path: Path) -> None:
    path.write_text(breadboard(), "utf-8")


def breadboard() -> str:
    wires = [_wire(_route(wire), wire.colour) for wire in WIRES]
    shapes = [*_pi(), *_board(), *_modules(), *wires, *_buttons(), *_header()]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1060 730" text-anchor="middle" '
        'font-family="Liberation Sans, Arial, sans-serif">\n'
        f"{_box(0, 0, 1060, 730, 'white')}\n" + "\n".join(shapes) + "\n</svg>\n"
    )


def _column(number: int) -> float:
    return 62 + _HOLE * number


def _header_pin(number: int) -> Point:
    return 566 + _PITCH * (1 - number % 2), 96 + _PITCH * ((number - 1) // 2)


def _reader_pin(label: str) -> Point:
    return _READER_X, 291 + _PITCH * _READER_PINS.index(label)


def _route(wire: Wire) -> list[Point]:
    if isinstance(wire.to, str):
        x = _column(_ABOVE[wire.part][wire.label])
        return [(x, _PINS_Y), (x, _RAILS[wire.to])]
    x, y = pin = _header_pin(wire.to)
    start, side = [pin], 1 if wire.part == "reader" else -1
    if (side > 0) == bool(wire.to % 2):  # it leaves between two pins of the other column
        y += _PITCH / 2
        start.append((x + side * _PITCH / 2, y))
    if wire.part == "reader":
        end = _reader_pin(wire.label)
    elif wire.part == "rail":
        end = _column(_COLUMNS - 1), _RAILS[wire.label]
    elif wire.part == "button":
        x, below = _column(_BUTTON_COLUMNS[wire.label]), wire.bend + 34
        return [pin, (wire.bend, y), (wire.bend, below), (x, below), (x, _ROWS[-1])]
    else:
        x = _column(_ABOVE[wire.part][wire.label])
        aside = 22 if wire.part == "buzzer" else wire.bend + 300
        return [*start, (aside, y), (aside, wire.bend), (x, wire.bend), (x, _PINS_Y)]
    return [*start, (wire.bend, y), (wire.bend, end[1]), end]


def _pi() -> Iterator[str]:
    yield _box(536, 72, 90, 620, "#cdebd3")
    yield _text(581, 36, "Raspberry Pi", 17, bold=True)
    yield _text(581, 58, "Pin 1 is at the SD card's end, away from the edge.", 13)


def _header() -> Iterator[str]:
    colours = {wire.to: wire.colour for wire in WIRES}
    for number in range(1, 41):
        x, y = _header_pin(number)
        used = number in colours
        yield _dot(x, y, 11, colours.get(number, "white"))
        yield _text(x, y + 4.5, str(number), 13, "white" if used else "#6b7280", bold=used)


def _board() -> Iterator[str]:
    yield _box(36, 214, 404, 278, "#f1eee6")
    for sign, colour, offset in ((PLUS, RED, -11), (MINUS, "#1f77d0", 9)):
        yield _box(56, _RAILS[sign] + offset, 372, 2, colour)
        yield _text(46, _RAILS[sign] + 6, sign, 17, colour, bold=True)
    yield _box(36, 376, 404, 8, "#ddd8cb")
    for y in (*_RAILS.values(), *_ROWS):
        yield "".join(_dot(_column(column), y, 2.5, "#a9a497") for column in range(_COLUMNS))


def _buttons() -> Iterator[str]:
    for name, column in _BUTTON_COLUMNS.items():
        left, right = _column(column), _column(column + 2)
        yield _wire([(right, _ROWS[0]), (right, _RAILS[MINUS])], BLACK)
        yield from (_box(x - 2, 359, 4, 42, "#6b7280") for x in (left, right))
        yield _box(left - 3, 366, 42, 28, "#3b4252") + _dot(left + _HOLE, 380, 10, "#e5e7eb")
        yield _box(left - 10, 318, 56, 22, "white") + _text(left + _HOLE, 334, name, 15, bold=True)


def _modules() -> Iterator[str]:
    yield _box(42, 44, 112, 118, "#dbe7f7") + _dot(98, 90, 30, "#3b4252") + _dot(98, 90, 4, "white")
    yield _text(98, 36, "Buzzer module", 17, bold=True)
    yield _box(200, 44, 156, 118, "#dbe7f7") + _box(212, 56, 132, 66, "#10141c")
    yield _text(278, 36, "Display", 17, bold=True) + _text(278, 95, "Tablekeeper", 16, "white")
    for columns in _ABOVE.values():
        yield from (_text(_column(column), 145, label, 12) for label, column in columns.items())
    yield _box(766, 266, 280, 260, "#dbe7f7") + _text(906, 256, "RC522 reader", 17, bold=True)
    yield "".join(_dot(970, 396, r, "#dbe7f7" if r % 16 else "#a9c3e8") for r in range(64, 8, -8))
    pins = {wire.label: f"pin {wire.to}" for wire in WIRES if wire.part == "reader"}
    for label in _READER_PINS:
        x, y = _reader_pin(label)
        yield _dot(x, y, 3, INK) + _text(x + 30, y + 5, label, 13, bold=True)
        yield _text(x + 82, y + 5, pins.get(label, "no wire"), 13)
    yield _text(238, 620, "Go by the names printed on your modules: their order varies.", 14)
    yield _text(238, 642, "Leave pins 2 and 4 empty. They carry 5 V.", 14, RED, bold=True)


def _wire(points: list[Point], colour: str) -> str:
    """With a white edge, so that a crossing does not look like a joint."""
    line = f'<polyline points="{" ".join(f"{x:g},{y:g}" for x, y in points)}" fill="none" '
    line += 'stroke-linejoin="round" stroke="{}" stroke-width="{}"/>'
    ends = (_dot(*point, 5, colour) for point in (points[0], points[-1]))
    return line.format("white", 7) + line.format(colour, 3.5) + "".join(ends)


def _box(x: float, y: float, width: float, height: float, fill: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width}" height="{height}" rx="4" fill="{fill}"/>'


def _dot(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius}" fill="{fill}"/>'


def _text(x: float, y: float, words: str, size: int, fill: str = INK, bold: bool = False) -> str:
    weight = ' font-weight="bold"' if bold else ""
    return f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{fill}"{weight}>{words}</text>'
