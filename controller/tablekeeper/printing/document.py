"""The PDF: its pages in order, and the ruler and the caption at the foot of each."""

from collections.abc import Sequence
from io import BytesIO

from msgspec import Struct
from reportlab.lib.units import inch, mm
from reportlab.pdfgen.canvas import Canvas

from tablekeeper.api.text import Message, Wording, _
from tablekeeper.printing.colours import SLATE
from tablekeeper.printing.fonts import loaded
from tablekeeper.printing.geometry import Box, Size
from tablekeeper.printing.lettering import BOLD, PLAIN, Style
from tablekeeper.printing.pen import CUT, Pen, worded
from tablekeeper.printing.sheets import FRAME, Batch, Piece, pages

PAPERS: dict[str, Size] = {"a4": (210, 297), "letter": (215.9, 279.4)}

_RULER = 100
_LIFT = 4.5
"""How far the frame sits above the middle of the page, to make room for the foot."""
_ROUND = 1
_BLANK = Batch(
    _("Left blank"),
    _("This page makes each two-sided sheet start on an odd page."),
    FRAME,
    [Piece(lambda pen: None)],
    cut_marks=False,
)


class PageRange(Struct, frozen=True):
    """The pages that one batch takes."""

    batch: Batch
    first: int
    last: int


def paginate(batches: Sequence[Batch], first: int = 1) -> list[PageRange]:
    """One-sided sheets and then two-sided ones, so that any kit is two print jobs at most."""
    ranges = []
    for batch in sorted(batches, key=lambda batch: batch.two_sided):
        if batch.two_sided and first % 2 == 0:
            ranges.append(PageRange(_BLANK, first, first))
            first += 1
        ranges.append(PageRange(batch, first, first + len(list(pages(batch))) - 1))
        first = ranges[-1].last + 1
    return ranges


def with_content(ranges: Sequence[PageRange]) -> list[PageRange]:
    return [each for each in ranges if each.batch is not _BLANK]


def span(first: int, last: int) -> Message:
    if first == last:
        return _("page {number}", number=first)
    return _("pages {first} to {last}", first=first, last=last)


def print_jobs(ranges: Sequence[PageRange]) -> Message:
    """A sentence that says how to send these pages to a printer."""
    jobs = {}
    for two_sided, name in ((False, "single"), (True, "double")):
        if alike := [each for each in with_content(ranges) if each.batch.two_sided == two_sided]:
            jobs[name] = span(alike[0].first, alike[-1].last)
    if "double" not in jobs:
        return _("At actual size, print {single} on one side.", **jobs)
    if "single" not in jobs:
        return _("At actual size, print {double} on both sides (flip on the long edge).", **jobs)
    return _(
        "At actual size, print {single} on one side, and {double} on both sides "
        "(flip on the long edge).",
        **jobs,
    )


def sheets(ranges: Sequence[PageRange]) -> int:
    return sum((r.last - r.first + 1) // (1 + r.batch.two_sided) for r in with_content(ranges))


def render(
    ranges: Sequence[PageRange], paper: str, grey: bool, words: Wording, language: str
) -> bytes:
    width, height = PAPERS[paper]
    stream = BytesIO()
    canvas = Canvas(
        stream,
        pagesize=(width * mm, height * mm),
        invariant=True,  # no dates, so that the same kit is the same file
        initialFontName=loaded(PLAIN).fontName,  # type: ignore[arg-type]  # the stubs are wrong
        lang=language,
    )
    canvas.setTitle(words(_("Tablekeeper paper kit")))
    canvas.setAuthor("Tablekeeper")
    canvas.setSubject(words(print_jobs(ranges)))
    canvas.setViewerPreference("PrintScaling", "None")
    pen = Pen(canvas, grey, words)
    for each in ranges:
        canvas.bookmarkPage(str(each.first))
        canvas.addOutlineEntry(worded(each.batch.title, words), str(each.first))
        for number, page in enumerate(pages(each.batch), start=each.first):
            canvas.scale(mm, mm)
            canvas.translate((width - FRAME[0]) / 2, (height - FRAME[1]) / 2 + _LIFT)
            canvas.setLineCap(_ROUND)
            canvas.setLineJoin(_ROUND)
            page(pen)
            _foot(pen, each, number)
            canvas.showPage()
    canvas.save()
    return stream.getvalue()


def _foot(pen: Pen, each: PageRange, number: int) -> None:
    title = each.batch.title
    if each.batch.two_sided:
        sides = _("{title}, fronts", title=title), _("{title}, backs", title=title)
        title = sides[(number - each.first) % 2]
    with pen.at((2, -8.5)):
        _ruler(pen)
    pen.text((110, -5), title, Style(7.5, BOLD), "left", 77)
    pen.text((194, -5), str(number), Style(7.5, BOLD), "right")
    pen.lines(Box(110, -12, 84, 5.4), each.batch.advice, Style(6, colour=SLATE), "left")


def _ruler(pen: Pen) -> None:
    """Centimetres above the line, and inches below it."""
    small = Style(5, colour=SLATE)
    pen.line([(0, 0), (_RULER, 0)], CUT)
    for x in range(0, _RULER + 1, 5):
        pen.line([(x, 0), (x, 1 if x % 10 else 1.8)], CUT)
        if x % 10 == 0:
            pen.text((x, 3), f"{x // 10} cm" if x == _RULER else str(x // 10), small)
    for inches in range(4):
        along = inches * inch / mm
        pen.line([(along, 0), (along, -1.8)], CUT)
        pen.text((along + 0.7, -1.7), f"{inches}″", small, "left")
    pen.text((_RULER, -1.7), _("Check the scale"), small, "right", 17)
