"""The fonts, and names made to fit."""

import string
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablekeeper.outputs.display.canvas import Canvas
from tablekeeper.outputs.display.fonts import BOLD, LARGE, SMALL, TEXT
from tablekeeper.outputs.display.names import Names, fitted, refitted
from tablekeeper.system_fonts import fonts_with
from tests.display.reader import watching
from tests.programs import need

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


def names(*whole):
    return Names(whole, tuple(f"Seat {seat}" for seat in range(1, len(whole) + 1)))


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
    ],
)
def test_a_name_is_made_to_fit(name, shown):
    assert fitted(names(name, "Other"), 46, TEXT)[0] == shown


@pytest.mark.parametrize(
    ("whole", "shown"),
    [
        (("Alexandra Smith", "Alexander Smith"), ("Alexa…ra", "Alexa…er")),
        (("Team Rocket Red", "Team Rocket Blue"), ("Tea…Red", "Te…Blue")),
        (("Christopher", "Christo"), ("Chri…phe", "Christo")),
        (("Grandma Rose", "Grandma Rose"), ("Grand… 1", "Grand… 2")),
    ],
)
def test_names_that_share_a_start_stay_apart(whole, shown):
    assert fitted(names(*whole), 38, TEXT) == shown


@pytest.mark.parametrize("name", ["李明", "Li 明", "محمد علي", "שרה", "Արամ"])
def test_a_name_in_another_script_comes_from_a_system_font(name):
    need("fc-list")
    if not fonts_with(name[-1]):
        pytest.skip("No installed font has this script.")
    assert fitted(names(name), 126, TEXT) == (name,)
    for font in (TEXT, BOLD, LARGE):
        assert looks(font, name) != looks(font, name[::-1])


def test_a_name_that_no_font_has_becomes_its_seat(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert fitted(names("Ben", "ᏣᎳᎩ"), 126, TEXT) == ("Ben", "Seat 2")


def test_small_capitals_keep_their_accents():
    letters = "AÄÁOÖÓUÜÚNÑEÉIÍß¿¡"
    assert len({looks(SMALL, letter) for letter in letters}) == len(letters)
    assert SMALL.can_draw(letters.lower())


@settings(max_examples=40)
@given(st.text("aW é", max_size=60), st.integers(30, 126), st.sampled_from([SMALL, TEXT, LARGE]))
def test_a_line_that_is_too_wide_loses_no_letter(text, width, font):
    pages = []
    while not pages or (pages[-1].endswith("…") and len(pages) < 60):
        with watching() as lines:
            assert Canvas((), 2.5 * len(pages), 0).text(0, 9, text, font, width=width) <= width
        pages.append("".join(lines))
    assert "".join(pages).replace("…", "").replace(" ", "") == text.replace(" ", "")


def test_only_names_are_shortened_in_a_sentence():
    players = names("Type", "Maximiliana (the Great) Wolfe")
    sentence = f"{players.whole[1]}: Typed points go to Type."
    assert refitted(sentence, players, 50, TEXT) == "Maximiliana: Typed points go to Type."


@settings(max_examples=60)
@given(st.lists(NAMES, min_size=5, max_size=5), st.integers(30, 126))
def test_any_names_fit_and_differ_and_can_be_drawn(whole, width):
    shown = fitted(names(*whole), width, TEXT)
    assert len(set(shown)) == len(whole)
    for name in shown:
        assert 0 < TEXT.width(name) <= width
        assert TEXT.can_draw(name)


@settings(max_examples=60)
@given(st.text("aW é.:/-", max_size=120), st.integers(20, 126), st.sampled_from([SMALL, BOLD]))
def test_wrapping_loses_no_letter_and_overruns_no_line(text, width, font):
    for lines in (font.wrap(text, width), font.balance(text, width)):
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert all(font.width(line) <= width for line in lines)


def test_a_team_never_passes_for_one_person():
    teams = Names(("Ben & Ann", "Ann, Ben & Cy", "Maximiliane +11"), ("Seat 1", "Seat 2", "Seat 3"))
    assert fitted(teams, 32, TEXT) == ("Ben+1", "Ann+2", "Max+11")
