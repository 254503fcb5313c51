"""Messages, and how they are put into words."""

import msgspec
import pytest

from tablekeeper import translations
from tablekeeper.api.steps import wins
from tablekeeper.api.text import (
    Message,
    Wording,
    _,
    all_of,
    any_of,
    ngettext,
    sentences,
    verbatim,
    who,
    whom,
)

ENGLISH = Wording({1: "Ada", 2: "{1} {enter}"}, enter_key="Enter")


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (_("{player} presses {enter}.", player=who(1)), "Ada presses Enter."),
        (whom([1, 2, 3]), "Ada, {1} {enter} and Seat 3"),
        (any_of([1, 2]), "1 or 2"),
        (all_of([]), ""),
        (ngettext("{count} coin", "{count} coins", -1), "-1 coin"),
        (ngettext("{count} coin", "{count} coins", 0), "0 coins"),
        (sentences("One.", "", verbatim("{2} {{ {x}")), "One. {2} {{ {x}"),
        (_("a tag").capitalised(), "A tag"),
        (f"{who(1)} has {verbatim('{3}')}", "Ada has {3}"),
    ],
)
def test_a_message_reads_the_same_when_stored_or_flattened(message, words):
    stored = msgspec.json.decode(msgspec.json.encode(message), type=Message | str)
    assert [ENGLISH(each) for each in (message, stored, str(message))] == [words] * 3


@pytest.mark.parametrize(
    ("seats", "words"),
    [
        ([1], "Ada wins."),
        ([2], "Cy & Dee win."),
        ([3], "Eve +3 win."),
        ([4], "R&B wins."),
        ([5], "Seat 5 wins."),
        ([1, 5], "Ada and Seat 5 win."),
    ],
)
def test_a_verb_agrees_with_a_player_a_team_or_several_seats(seats, words):
    message = ngettext("{player} wins.", "{player} win.", player=whom(seats))
    stored = msgspec.json.decode(msgspec.json.encode(message), type=Message)
    assert Wording({1: "Ada", 2: "Cy & Dee", 3: "Eve +3", 4: "R&B"})(stored) == words


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", ["Ada wins.", "Cy & Dee win."]),
        ("de", ["Ada gewinnt.", "Cy & Dee gewinnen."]),
        ("es", ["Gana Ada.", "Ganan Cy & Dee."]),
    ],
)
def test_a_team_wins_in_the_plural(language, words):
    wording = translations.wording(language, {1: "Ada", 2: "Cy & Dee"})
    assert [wording(event.text) for event in wins([1, 2])] == words
    assert wording(_("{player} wins.", player=who(1))) == words[0], "as older games stored it"


def test_pages_get_their_own_words_inside_other_messages():
    message = _("Not now. {prompt}", prompt=_("Press {enter}.").on_pages(_("Confirm.")))
    assert (Wording()(message), Wording(for_pages=True)(message)) == (
        "Not now. Press #.",
        "Not now. Confirm.",
    )


def test_a_games_own_catalogue_is_used_beside_the_tables(tmp_path, monkeypatch):
    monkeypatch.setattr(translations, "_folders", [translations.LOCALE])
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
    (tmp_path / "de.po").write_text(f'{header}msgid "Oink"\nmsgstr "Grunz"\n')
    translations.add_folder(tmp_path)
    try:
        assert [translations.wording(code)(_("Oink")) for code in ("de", "es")] == ["Grunz", "Oink"]
    finally:
        translations.catalogue.cache_clear()


def test_the_table_and_each_page_have_their_own_language(rig, pseudo):
    assert rig.table.shown.in_words("de", for_pages=True).headline.startswith("⟦")
    assert rig.view.headline == "Press your big button to join."
    rig.play("press 1; press menu; keys 1 *012; press menu; power-cut")
    assert (rig.view.language, rig.view.seat(1).name) == ("de", "⟦Seat 1⟧")
    assert rig.report["seats"]["1"]["name"] == "Seat 1"
