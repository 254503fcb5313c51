"""The PDF: its pages in order, and the ruler and the caption at the foot of each."""

from collections.abc import Sequence
from io import BytesIO

from msgspec import Struct
from reportlab.lib.units import inch, mm
from reportlab.pdfgen.canvas import Canvas

from tablekeeper.printing.colours import SLATE
from tablekeeper.printing.geometry import Box, Size
from tablekeeper.printing.lettering import BOLD, PLAIN, Style, loaded
from tablekeeper.printing.pen import CUT, Pen
from tablekeeper.printing.sheets import FRAME, Batch, Piece, pages

PAPERS: dict[str, Size] = {"a4": (210, 297), "letter": (215.9, 279.4)}

_RULER = 100
_LIFT = 4.5
"""How far the frame sits above the middle of the page, to make room for the foot."""
_ROUND = 1
_BLANK = Batch(
    "Left blank",
    "This page makes each two-sided sheet start on an odd page.",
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


def span(first: int, last: int) -> str:
    return f"page {first}" if first == last else f"pages {first} to {last}"


def print_jobs(ranges: Sequence[PageRange]) -> str:
    """A sentence that says how to send these pages to a printer."""
    jobs = []
    for two_sided, how in ((False, "on one side"), (True, "on both sides (flip on the long edge)")):
        if alike := [each for each in with_content(ranges) if each.batch.two_sided == two_sided]:
            jobs.append(f"{span(alike[0].first, alike[-1].last)} {how}")
    return f"At actual size, print {', and '.join(jobs)}."


def render(ranges: Sequence[PageRange], paper: str, grey: bool) -> bytes:
    width, height = PAPERS[paper]
    stream = BytesIO()
    canvas = Canvas(
        stream,
        pagesize=(width * mm, height * mm),
        invariant=True,  # no dates, so that the same kit is the same file
        initialFontName=loaded(PLAIN).fontName,  # type: ignore[arg-type]  # the stubs are wrong
        lang="en-GB",
    )
    canvas.setTitle("Tablekeeper paper kit")
    canvas.setAuthor("Tablekeeper")
    canvas.setSubject(print_jobs(ranges))
    canvas.setViewerPreference("PrintScaling", "None")
    pen = Pen(canvas, grey)
    for each in ranges:
        canvas.bookmarkPage(str(each.first))
        canvas.addOutlineEntry(each.batch.title, str(each.first))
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
    side = (", fronts", ", backs")[(number - each.first) % 2] if each.batch.two_sided else ""
    with pen.at((2, -8.5)):
        _ruler(pen)
    pen.text((110, -5), f"{each.batch.title}{side}", Style(7.5, BOLD), "left")
    pen.text((194, -5), str(number), Style(7.5, BOLD), "right")
    pen.lines(Box(110, -11.8, 84, 5.2), each.batch.advice, Style(6, colour=SLATE), "left")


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
        pen.text((along + 0.7, -1.7), f"{inches} in", small, "left")
    pen.text((_RULER, -1.7), "Check the scale", small, "right")
