"""What a screen draws on: 126 x 55 pixels, which is six lines of about 27 letters.

A game's package may have a `screens` module. The lobby, the pause, notices and the top strip are
drawn for it:

    def heading(view: View) -> Text:
        return _("Guess")

    def draw(canvas: Canvas, view: View) -> None:
        if view.phase == OVER:
            draw_results(canvas, view)
        else:
            canvas.paragraph(view.headline, align="centre", middle=True)

A screen is a function of the view and of `canvas.now`, and runs on the display's own thread. It is
drawn when the view changes, and again only when it asks with `again_at`, `turn` or `blink`, at most
30 times a second. If it raises an error, that is logged and the headline is shown in its place.
To replace a small display's large print, add `close_up(canvas, view)`, and return whether it drew.

Beside this module are `fonts` and `digits`; `widgets`, with badges, keys, icons and the instruction
at the foot; and `die`, `hourglass` and `results`.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace
from PIL import Image, ImageDraw

from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text, Wording
from tablekeeper.outputs.display.digits import is_numeral, largest_numeral
from tablekeeper.outputs.display.fonts import BOLD, HUGE, LARGE, SMALL, TEXT, Font
from tablekeeper.outputs.display.names import Names, fitted, refitted

WIDTH, HEIGHT = 126, 55
"""A screen's share of the panel: less the top strip, and room to shift against burn-in."""
LINE = TEXT.pitch
LAST_LINE = 5 * LINE
LIT, DARK = 255, 0

Align = Literal["left", "centre", "right"]

_NAME_WIDTHS = (80, 64, 48, 36)
_SECONDS_A_PAGE, _SECONDS_A_LINE = 1.0, 1.5
_BLINK_SECONDS = 0.5
_A_MOMENT = 1e-6
_SMALLER = {LARGE: (BOLD, TEXT), BOLD: (TEXT, SMALL), TEXT: (SMALL,), SMALL: (TEXT,)}
"""What to try when a line does not fit its font, or has letters that the font lacks."""
_ENGLISH = Wording()
_MOST_STRETCH = 1.5


class Canvas:
    """One frame of a screen. It puts messages into words, and shows a plain string as it is."""

    def __init__(
        self,
        names: tuple[str, ...],
        now: float,
        since: float,
        size: tuple[int, int] = (WIDTH, HEIGHT),
        wording: Wording = _ENGLISH,
        large: bool = False,
    ) -> None:
        self.width, self.height = size
        self.image = Image.new("1", size)
        self.pen = ImageDraw.Draw(self.image)
        self.now = now
        self.since = since
        """When pages began to turn."""
        self.changes_at: float | None = None
        self.tells_news = False
        """Set this when the screen itself shows what a "news" notice would say."""
        self.keep_clear = 0
        """Set this to the number of rows at the top that no notice may cover."""
        self.heading: Text = ""
        """Set this when the heading depends on the moment, to replace the usual one."""
        self.urgent = False
        """Set this to keep the panel from dimming."""
        self.large = large
        """The display is so small that what matters most should fill it."""
        unnamed = replace(wording, names={}).name
        self._names = Names(names, tuple(map(unnamed, range(1, len(names) + 1))))
        self._wording = wording
        self._pieces: list[tuple[int, int, int, int]] = []

    def again_at(self, when: float) -> None:
        """Ask for another frame. Anything up to `now` means as soon as there can be one."""
        self.changes_at = when if self.changes_at is None else min(when, self.changes_at)

    def turn(self, pages: int, seconds: float = 3.0) -> int:
        """Which of some pages to show now."""
        if pages <= 1:
            return 0
        turns = int(max(0.0, self.now - self.since) / seconds + _A_MOMENT)
        self.again_at(self.since + (turns + 1) * seconds)
        return turns % pages

    def blink(self) -> bool:
        return self.turn(2, _BLINK_SECONDS) == 0

    def say(self, text: Text) -> str:
        return text if isinstance(text, str) else self._wording(text)

    def lines(self, *texts: Text) -> str:
        """The words of some texts, each starting on a line of its own."""
        return "\n".join(map(self.say, texts))

    def name(self, seat: Seat, width: int = WIDTH, font: Font = TEXT) -> str:
        return fitted(self._names, width, font)[seat - 1]

    def text(
        self,
        x: int,
        y: int,
        text: Text,
        font: Font = TEXT,
        align: Align = "left",
        width: int | None = None,
        ink: int = LIT,
    ) -> int:
        """One line, which starts, is centred or ends at `x`. Returns how wide it came out.

        One that is too wide gets shorter names, then a smaller font, and then turns pages.
        """
        if width is None:
            sides = {"left": self.width - x, "centre": 2 * min(x, self.width - x), "right": x}
            width = sides[align]
        line, smaller = self._fitted(self.say(text), width, font)
        used = smaller.width(line)
        left = x - {"left": 0, "centre": used // 2, "right": used}[align]
        self._write(line, smaller, left, y + (font.pitch - smaller.pitch) // 2, ink)
        return used

    def wrap(self, text: Text, width: int, lines: int, font: Font = TEXT) -> Sequence[str]:
        """A sentence as lines. Its names are shortened as far as that saves a page."""
        return font.wrap(self._shortened(self.say(text), width, lines, font), width)

    def fits(self, text: Text, width: int, lines: int = 1, font: Font = TEXT) -> bool:
        return len(self.wrap(text, width, lines, font)) <= lines

    def paragraph(
        self,
        text: Text,
        x: int = 0,
        y: int = 0,
        lines: int | None = None,
        width: int | None = None,
        font: Font = TEXT,
        align: Align = "left",
        ink: int = LIT,
        middle: bool = False,
        within: float | None = None,
    ) -> int:
        """A sentence in a box, by default to the canvas's edges. Returns the lines used.

        No word is lost: one that is too long turns pages, all `within` so many seconds if given.
        With `middle`, a short one stands halfway down the box.
        """
        text, width = self.say(text), width or self.width - x
        lines = lines or max(1, (self.height - y) // font.pitch)
        shown = self.wrap(text, width, lines, font)
        if len(shown) > lines:
            shown = self._page(text, width, lines, font, within)
        elif align == "centre":
            shown = font.balance(self._shortened(text, width, lines, font), width)
        if middle:
            y += (lines - len(shown)) * font.pitch // 2
        x += {"left": 0, "centre": width // 2, "right": width}[align]
        for row, line in enumerate(shown):
            self.text(x, y + row * font.pitch, line, font, align, width, ink)
        return len(shown)

    def fill(self, text: Text, x: int, y: int, width: int, height: int) -> None:
        """A number or a few words, as large as fits a box, and in its middle."""
        words = self.say(text)
        if is_numeral(words):
            mask = largest_numeral(words, width, height)
        elif LARGE.width(words) < width and LARGE.pitch < height:
            mask = _enlarged(HUGE.mask(words), width, height)
        else:
            font = LARGE if LARGE.pitch <= height else BOLD
            top = y + (height - font.pitch - font.gap) // 2
            self.text(x + width // 2, top, words, font, "centre", width)
            return
        self.stamp(mask, x + (width - mask.width) // 2, y + (height - mask.height) // 2)

    def stamp(self, mask: Image.Image, x: int, y: int, ink: int = LIT) -> None:
        if mask.width:
            self.image.paste(ink, (x, y), mask)
        if mask.height < LINE:
            self._pieces.append((x, y, x + mask.width, y + mask.height))

    def box(self, x: int, y: int, width: int, height: int, filled: bool = False) -> None:
        """A box without its corner pixels, which hides what was under it."""
        right, bottom = x + width - 1, y + height - 1
        self.pen.rectangle((x, y, right, bottom), LIT if filled else DARK, LIT)
        self.pen.point([(x, y), (right, y), (x, bottom), (right, bottom)], DARK)
        self._pieces.append((x, y, right, bottom))

    def clear_from(self, y: int) -> None:
        """Wipe the foot of the canvas, and any word or box that this would cut in half."""
        self.pen.rectangle((0, y, self.width, self.height), DARK)
        for left, top, right, bottom in self._pieces:
            if self.keep_clear <= top < y < bottom:
                self.pen.rectangle((left, top, right, bottom), DARK)

    def dots(self, left: int, right: int, y: int, step: int = 2) -> None:
        self.pen.point([(x, y) for x in range(left, right, step)], LIT)

    def _write(self, line: str, font: Font, x: int, y: int, ink: int) -> None:
        self.stamp(font.mask(line), x, y, ink)
        self._pieces.append((x, y, x + font.width(line), y + font.pitch - 1))

    def _fitted(self, text: str, width: int, font: Font) -> tuple[str, Font]:
        if font.width(text) <= width and font.can_draw(text):
            return text, font
        fonts = [each for each in (font, *_SMALLER[font]) if each.can_draw(text)] or [TEXT]
        for each in fonts:
            if each.width(short := self._shortened(text, width, 1, each)) <= width:
                return short, each
        font = fonts[0] if font is SMALL else TEXT
        return "".join(self._page(text, width, 1, font, None)), font

    def _shortened(self, text: str, width: int, lines: int, font: Font) -> str:
        tries = (refitted(text, self._names, min(most, width), font) for most in _NAME_WIDTHS)
        return min(tries, key=lambda each: -(-len(font.wrap(each, width)) // lines))

    def _page(
        self, text: str, width: int, lines: int, font: Font, within: float | None
    ) -> list[str]:
        # A single line also shows that it goes on from another, or it would seem to be all.
        lead = "…" if lines == 1 else ""
        wrapped = self.wrap(text, width - font.width(f"{lead} …") + 1, lines, font)
        pages = [list(wrapped[top : top + lines]) for top in range(0, len(wrapped), lines)]
        for page in pages[1:]:
            page[0] = lead + page[0]
        for page in pages[:-1]:
            page[-1] = page[-1].rstrip(".,…") + "…"
        seconds = within / len(pages) if within else _SECONDS_A_PAGE + lines * _SECONDS_A_LINE
        return pages[self.turn(len(pages), seconds)] if pages else []


def _enlarged(mask: Image.Image, width: int, height: int) -> Image.Image:
    """The letters may be stretched upwards, since a name is far wider than it is high."""
    mask = mask.crop(mask.getbbox() or (0, 0, 1, 1))
    factor = min(width / mask.width, height / mask.height)
    size = int(mask.width * factor), min(height, int(mask.height * factor * _MOST_STRETCH))
    smooth = mask.convert("L").resize((max(1, size[0]), max(1, size[1])), Image.Resampling.BILINEAR)
    return smooth.convert("1", dither=Image.Dither.NONE)
