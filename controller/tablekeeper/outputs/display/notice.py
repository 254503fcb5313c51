"""A notice, on a card that lies over the foot of the screen for a while."""

from tablekeeper.api.view import Notice
from tablekeeper.outputs.display.canvas import DARK, LINE, LIT, Canvas
from tablekeeper.outputs.display.fonts import LARGE, TEXT

_MARGIN = 3
_RIM = 5  # the rows that a card needs besides its lines


def current(canvas: Canvas, notice: Notice | None) -> Notice | None:
    """The notice, if its time is not up."""
    if notice is None or canvas.now >= notice.until:
        return None
    canvas.again_at(notice.until)
    return notice


def draw_notice(canvas: Canvas, notice: Notice) -> None:
    """News lies on a dark card, and a refusal or warning on a lit one."""
    news = notice.tone == "news"
    if news and canvas.tells_news:
        return
    width = canvas.width - 2 * _MARGIN
    room = (canvas.height - canvas.keep_clear - _RIM) // LINE
    font = LARGE if LARGE.width(canvas.say(notice.text)) <= width and room > 1 else TEXT
    lines = 1 if font is LARGE else min(room, len(canvas.wrap(notice.text, width, room)))
    height = lines * font.pitch + _RIM - 1
    top = canvas.height - height
    canvas.clear_from(max(canvas.keep_clear, top - 1))
    canvas.box(0, top, canvas.width, height, filled=not news)
    canvas.since, ink, seconds = notice.at, LIT if news else DARK, notice.until - notice.at
    canvas.paragraph(
        notice.text, _MARGIN, top + 1, lines, width, font, "centre", ink, within=seconds
    )
