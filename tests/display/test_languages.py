"""Every screen in every language: all of it translated, and none of it cut off."""

import re
import string
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from tablekeeper import translations
from tablekeeper.outputs.display.canvas import Canvas
from tests.display.moments import EVENINGS, SAYING, moments
from tests.display.reader import read

pytestmark = pytest.mark.slow

CYRILLIC_NAMES = ("Зоя", "Борис", "Ася", "Лука", "Бабушка")
TO_GREEK = str.maketrans(string.ascii_letters, "αβγδεζηθικλμνξπρστυφχψωάέή" * 2)


class GreekCatalogue:
    """Puts Greek letters in place of Latin ones, so that any which are left stand out."""

    def gettext(self, message):
        parts = re.split(r"(\{\w+\})", message)
        return "".join(part if part[:1] == "{" else part.translate(TO_GREEK) for part in parts)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


@pytest.mark.parametrize("evening", EVENINGS)
def test_a_pseudo_language_leaves_no_english_on_the_display(monkeypatch, evening):
    catalogues = {"de": GreekCatalogue()}
    monkeypatch.setattr(translations, "catalogue", catalogues.get)
    own_words = set(re.findall("[A-Za-z]+", SAYING))
    for moment, rig in moments(evening, CYRILLIC_NAMES, "de"):
        for later, large in ((0, False), (3, False), (6, False), (0, True)):
            english = set(re.findall("[A-Za-z]+", read(rig, later, large=large)))
            assert english <= (own_words if moment == "saying" else set()), moment


def words_in(text):
    return set(re.findall(r"\w+", text))


def given_and_drawn(rig, view):
    """The words that the screen gave its canvas just now, and those that were drawn."""
    given, text, paragraph = [], Canvas.text, Canvas.paragraph

    def spy_text(canvas, x, y, words, *arguments, **options):
        given.append(canvas.say(words))
        return text(canvas, x, y, words, *arguments, **options)

    def spy_paragraph(canvas, words, *arguments, **options):
        given.append(canvas.say(words))
        return paragraph(canvas, words, *arguments, **options)

    with patch.multiple(Canvas, text=spy_text, paragraph=spy_paragraph):
        drawn = read(rig, view=view)
    return words_in(" ".join(given)), words_in(drawn)


@pytest.mark.parametrize("language", translations.LANGUAGES)
def test_every_word_of_every_screen_is_shown_whole(monkeypatch, language):
    monkeypatch.setattr("tablekeeper.sensing.input_mapper.InputMapper.enter_key", "Enter")
    names = ("Zoë", "Ben", "Åsa", "Jo", "Ida")
    for evening in EVENINGS:
        for moment, rig in moments(evening, names, language):
            # What a notice covers is shown when it has gone.
            for view in [rig.view, replace(rig.view, notice=None)][: 1 + bool(rig.view.notice)]:
                given, drawn = given_and_drawn(rig, view)
                later = (read(rig, half / 2, view) for half in range(1, 60))
                while given - drawn and (reading := next(later, None)) is not None:
                    drawn |= words_in(reading)
                assert given <= drawn, moment
