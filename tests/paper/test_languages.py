"""The kit in each language, and people's own words in any script."""

import io
import re
import subprocess
from argparse import Namespace
from collections import Counter

import pytest
from PIL import Image, ImageOps, features
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from tablekeeper import translations
from tablekeeper.api.text import Wording
from tablekeeper.app.config import configure
from tablekeeper.games.adigma.paper.deck import KINDS
from tablekeeper.games.adigma.paper.puzzles.cipher import word_list
from tablekeeper.printing import fonts
from tablekeeper.printing.contract import Request
from tablekeeper.printing.kit import assemble, chosen_parts
from tablekeeper.printing.pen import Pen, worded
from tablekeeper.system_fonts import fonts_with
from tests.paper.kit import assert_apart, play, printed, refusal, run
from tests.paper.reader import Mark, Marks
from tests.paper.solvers import cipher
from tests.programs import need

pytestmark = pytest.mark.slow

LIGHT = {"adigma": {"track_envelopes": False}, "mediums": {"track_turns": False}}


class TextsOnly(Canvas):
    """Notes where each text lands. Reading whole kits back from PDFs is far slower."""

    def __init__(self):
        super().__init__(io.BytesIO())
        self.texts = []

    def setFont(self, name, size, leading=None):
        self.font = name, size

    def drawString(self, x, y, text):
        width, tall = stringWidth(text, *self.font), 0.66 * self.font[1]
        corners = [
            self.absolutePosition(x + dx, y + dy) for dx, dy in ((0, 0), (0, tall), (width, 0))
        ]
        size = abs(complex(*corners[0]) - complex(*corners[1])) / 0.66 * mm
        self.texts.append(Mark(tuple(corners), text, size))


def sides(words, language):
    """Each side of each piece, with its batch: the whole kit, and then what its options change."""
    for parts, rules, level, options in (
        ([], {}, "hard", {}),
        (["adigma-challenges"], {}, "easy", {}),
        (["adigma-challenges"], {}, "medium", {"large_print": True}),
        (["table-keys", "adigma-guide", "mediums-guide"], LIGHT, "easy", {"build": "starter"}),
        (["table-keys", "adigma-guide"], {}, "easy", {"build": "phones", "large_print": True}),
    ):
        flags = Namespace(level=level, seed=1, kinds=tuple(KINDS), rounds=5, challenges=None)
        games = list(configure(rules).registry.games.values())
        request = Request(flags, "", str, games, words, language, seats=(1,), **options)
        for batch in (each.batch for each in assemble(chosen_parts(parts, request), request)):
            for side in dict.fromkeys(s for p in batch.pieces for s in (p.front, p.back) if s):
                canvas = TextsOnly()
                side(Pen(canvas, False, words))
                yield batch, Marks(canvas.texts)


@pytest.mark.parametrize("language", translations.LANGUAGES)
def test_no_text_is_cut_off_or_overlaps_or_is_too_small_to_read(language):
    for batch, side in sides(translations.wording(language), language):
        width, height = batch.size
        assert [t.text for t in side.all if t not in side.within(1, 0.2, width - 1, height)] == []
        assert_apart(side.texts)
        if "guide" not in str(batch.title):  # whose pictures hold a board in miniature
            smallest = 8 if "challenge cards" in str(batch.title) else 6
            sentences = (t for t in side.texts if re.match(r"[^-].*[a-z]{2}", t.text))
            assert [(t.text, t.size) for t in sentences if t.size < smallest - 0.01] == []


class InCyrillic:
    """A made-up language. A Latin word that is left was never marked for translation."""

    def gettext(self, message):
        return re.sub(r"\{\w+\}|[A-Za-z]", lambda found: found[0] if found[0][1:] else "г", message)

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)


def test_every_word_on_paper_is_marked_for_translation():
    words, left = Wording(catalogue=InCyrillic()), set()
    for batch, side in sides(words, "en"):
        texts = (worded(batch.title, words), worded(batch.advice, words), *side.strings)
        left |= {text for text in texts if re.search("[A-Za-z][a-z]", text)}
    flags_and_sensors = r"--level .*|(red|blue|green|yellow)-\d+"
    left = {text for text in left if not re.fullmatch(flags_and_sensors, text)}
    assert left == {"Adigma", "Tablekeeper", "Enter"}


@pytest.mark.parametrize("language", translations.LANGUAGES)
def test_each_language_has_its_own_cipher_words(language):
    alphabet, *words = word_list(language)
    assert set("".join(words)) <= set(alphabet)
    assert min(Counter(map(len, words))[length] for length in range(4, 10)) >= 10
    flags = ("--language", language, "--kinds", "cipher", "--level", "easy", "--rounds", 1)
    for window, solution, _ in next(play(printed("adigma-challenges", *flags))):
        assert solution in words
        assert cipher(window) == [solution]


def test_the_kit_is_in_the_tables_language_unless_another_is_asked_for():
    def imprint(*flags):
        pdf = printed("adigma-challenges", "--rounds", 1, *flags, settings='table.language = "es"')
        return re.search("--language (..)", pdf.page(1).words)[1]

    assert (imprint(), imprint("--language", "DE")) == ("es", "de")


def need_a_font(text):
    need("fc-list")
    if not fonts_with(text):
        pytest.skip(f"no font here has {text}")


def test_chinese_prints_as_text_through_a_system_font_and_wraps_without_spaces():
    need_a_font("水")
    question = "水曜日" * 12
    pdf = printed("adigma-challenges", challenges=f"Challenge,Solution\n{question},木 2")
    window, solution, _ = next(play(pdf))[0]
    assert ("".join(window.strings), solution.split()) == (question, ["木", "2"])
    assert min(text.size for text in window.texts) > 11


def test_arabic_is_joined_up_and_runs_leftwards(tmp_path):
    need_a_font("لم")
    need("pdftoppm")
    if not features.check("raqm"):
        pytest.skip("Pillow cannot shape text here")
    assert [span.text for span in fonts.spans("لم 12", fonts.PLAIN)] == ["12", " ", "لم"]

    def ink_on_the_name_plate(name):
        (tmp_path / "kit.pdf").write_bytes(run("mediums-characters", "--name", name)[2])
        command = [
            "pdftoppm",
            "-r",
            "127",
            "-gray",
            "-x",
            "140",
            "-y",
            "640",
            "-W",
            "200",
            "-H",
            "30",
        ]
        picture = subprocess.run([*command, tmp_path / "kit.pdf"], capture_output=True, check=True)
        ink = ImageOps.invert(Image.open(io.BytesIO(picture.stdout))).point(lambda v: v > 100)
        return "".join(map(str, ink.getprojection()[0])).strip("0")

    assert re.fullmatch("1{15,}", ink_on_the_name_plate("محمد")), "one unbroken word"


def test_a_solution_that_no_font_has_is_refused_but_such_a_name_is_left_blank(monkeypatch):
    monkeypatch.setattr(fonts, "fonts_with", lambda text: ())
    message = refusal("adigma-challenges", challenges="Challenge,Solution\nWho?,ᚠ")
    assert 'row 2 has the solution "ᚠ", of which nothing can be printed' in message
    status, said, _ = run("adigma-pieces", "--name", "ᚠ")
    assert (status, 'The name "ᚠ" is printed without "ᚠ"' in said) == (0, True)


def test_such_a_letter_in_a_title_is_printed_as_a_question_mark_with_a_warning(monkeypatch, caplog):
    monkeypatch.setattr(fonts, "fonts_with", lambda text: ())
    pdf = printed("any-guide", settings='[any.presets."Runes ᚢ night"]\nseconds = 9')
    assert "Runes ? night" in pdf.page(1).words
    assert 'No font here has "ᚢ"' in caplog.text
