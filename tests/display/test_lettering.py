"""The fonts, and names made to fit."""

import string
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablekeeper.outputs.display.fonts import BOLD, LARGE, SMALL, TEXT
from tablekeeper.outputs.display.names import fitted, refitted

ALPHABETS = {
    "English": string.ascii_letters + string.digits + string.punctuation,
    "French": "aàâæcçeéèêëiîïoôœuùûüyÿAÀÂÆCÇEÉÈÊËIÎÏOÔŒUÙÛÜ",
    "Nordic and German": "aåäáoöøóæðþßAÅÄÁOÖØÓÆÐÞ",
    "Polish and Czech": "aącćčdďeęělłnńňrřsśštťuůzźżžAĄCĆČEĘĚLŁRŘSŚŠZŹŻŽ",
    "Turkish, Hungarian and Romanian": "gğıisşoőöuűüaăâtțGĞIİSŞOŐÖUŰÜ",
    "Greek": "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
    "Cyrillic": "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґАБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ",
}
NAMES = st.text("aWÉж -.(\\1🎲明ﷺ\u0301\u200d", min_size=1, max_size=40)


def looks(font, text):
    return font.mask(text).size, font.mask(text).tobytes()


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_the_letters_of_a_language_all_look_different(alphabet):
    letters = ALPHABETS[alphabet].replace("`", "")
    assert all(font.can_draw(letters) for font in (TEXT, BOLD, LARGE))
    alike = {}
    for letter in letters:
        alike.setdefault(looks(TEXT, letter), []).append(letter)
    assert [group for group in alike.values() if len(group) > 1] == []


def test_an_accent_may_be_typed_apart_from_its_letter():
    assert looks(TEXT, unicodedata.normalize("NFD", "Zoë")) == looks(TEXT, "Zoë")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë", "Zoë"),
        ("Ann Fotheringay", "Ann"),
        ("The Magnificent Seven", "The Magn…"),
        ("Anne-Françoise", "Anne"),
        ("Ben 🎲", "Ben"),
        ("🎲", "Seat 1"),
        ("李明", "Seat 1"),
        ("Li 明", "Seat 1"),
    ],
)
def test_a_name_is_made_to_fit(name, shown):
    assert fitted((name, "Other"), 46, TEXT)[0] == shown


def test_names_that_would_come_out_alike_get_their_seats_numbers():
    assert fitted(("Anna Fotheringay", "Anna Featherstone"), 44, TEXT) == ("Anna 1", "Anna 2")


def test_only_names_are_shortened_in_a_sentence():
    names = ("Type", "Maximiliana (the Great) Wolfe")
    sentence = f"{names[1]}: Typed points go to Type."
    assert refitted(sentence, names, 50, TEXT) == "Maximiliana: Typed points go to Type."


@settings(max_examples=60)
@given(st.lists(NAMES, min_size=5, max_size=5), st.integers(30, 126))
def test_any_names_fit_and_can_be_drawn(names, width):
    for name in fitted(tuple(names), width, TEXT):
        assert 0 < TEXT.width(name) <= width
        assert TEXT.can_draw(name)


@settings(max_examples=60)
@given(st.text("aW é.:/-", max_size=120), st.integers(20, 126), st.sampled_from([SMALL, BOLD]))
def test_wrapping_loses_no_letter_and_overruns_no_line(text, width, font):
    for lines in (font.wrap(text, width), font.balance(text, width)):
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert all(font.width(line) <= width for line in lines)
