"""The catalogues hold every message, with the right placeholders."""

import re

import pytest
from babel.messages import Catalog

from tablekeeper.api.text import _, ngettext
from tablekeeper.translations import LANGUAGES, language_name, wording
from tools.translations import problems, read, template


@pytest.mark.slow
def test_nothing_is_missing_left_over_or_wrongly_filled():
    """Run `make translations`, and fill in what it names."""
    wanted = template()
    assert len(wanted) > 1000
    assert {code: list(problems(read(code), wanted)) for code in LANGUAGES[1:]} == {
        code: [] for code in LANGUAGES[1:]
    }


@pytest.mark.parametrize(
    ("translation", "problem"),
    [
        ("Hallo {name}", None),
        ("", "no translation"),
        ("Hallo", "placeholders: name"),
        ("Hallo {nmae}", "placeholders: name, nmae"),
    ],
)
def test_the_check_finds_a_bad_translation(translation, problem):
    wanted, catalogue = Catalog(), Catalog("de")
    wanted.add("Hello {name}")
    catalogue.add("Hello {name}", translation)
    found = list(problems(catalogue, wanted))
    assert [problem in each for each in found] == ([True] if problem else [])


def test_each_language_has_its_own_name_and_plurals():
    assert {code: language_name(code) for code in LANGUAGES} == {
        "en": "English",
        "de": "Deutsch",
        "es": "Español",
    }
    coins = [ngettext("{count} coin", "{count} coins", count) for count in (1, 2)]
    assert [wording("de")(each) for each in coins] == ["1 Münze", "2 Münzen"]
    assert wording("es")(_("Seat {number}", number=3)) == "Asiento 3"


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_no_amount_that_can_be_one_stands_before_a_fixed_plural(code):
    """As in "1 Punkte". The plurals are those that the catalogue itself gives after a count."""
    catalogue, plurals = [each for each in read(code) if each.id], set()
    for each in (each for each in catalogue if each.pluralizable):
        for one, many in (each.id, each.string):
            plurals |= {*re.findall(r"\{count\} (\w+)", many)} - {*re.findall(r"\w+", one)}
    assert len(plurals) > 20
    amounts = "points|score|coins|squares|seconds|minutes|plays|wins|value|number|amount"
    fixed = re.compile(rf"\{{({amounts})\}} ({'|'.join(plurals)})\b")
    texts = (text for each in catalogue if not each.pluralizable for text in (each.id, each.string))
    assert [text for text in texts if fixed.search(text)] == []
