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
from tests.setup.prompts import prompts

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


def views(names, language):
    """Each moment of every evening and of set-up, with its rig and its view."""
    for evening in EVENINGS:
        for moment, rig in moments(evening, names, language):
            yield moment, rig, rig.view
    for moment, rig in prompts():
        yield (
            f"set-up {moment}",
            rig,
            replace(rig.table.shown.in_words(language), language=language),
        )


def test_a_pseudo_language_leaves_no_english_on_the_display(monkeypatch):
    monkeypatch.setattr(translations, "catalogue", {"de": GreekCatalogue()}.get)
    own_words = {
        "saying": SAYING,
        "set-up name": "Zoë",
        "set-up pieces": "Zoë",
        "set-up refused": "The Pi would not shut down. Run sudo poweroff on it.",  # the rig's words
    }
    english = {}
    for moment, rig, view in views(CYRILLIC_NAMES, "de"):
        shown = [read(rig, later, view) for later in (0, 3, 6)] + [read(rig, 0, view, large=True)]
        # A keypad's Enter key is named as it is printed.
        left = latin_words(*shown) - latin_words(own_words.get(moment, ""), "Enter")
        english |= {moment: left} if left else {}
    assert english == {}


def latin_words(*texts):
    return set(re.findall("[A-Za-z]+", " ".join(texts)))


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
    for moment, rig, now in views(("Zoë", "Ben", "Åsa", "Jo", "Ida"), language):
        for view in [now, replace(now, notice=None)] if now.notice else [now]:
            given, drawn = given_and_drawn(rig, view)
            later = (read(rig, half / 2, view) for half in range(1, 60))
            while given - drawn and (reading := next(later, None)) is not None:
                drawn |= words_in(reading)
            assert given <= drawn, moment
