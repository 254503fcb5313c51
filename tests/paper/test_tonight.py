"""One evening's set: for one game and one build, under the rules in force at the table."""

import asyncio
import re
from itertools import pairwise

import pytest
from tablekeeper_pig import Pig

from tablekeeper.api.refusals import Refused
from tablekeeper.app import config
from tablekeeper.app.storage import open_journal
from tablekeeper.engine.commands.choices import SetHouseRules
from tablekeeper.printing.tonight import Tonight, tonights_pdf
from tablekeeper.translations import wording
from tests.paper.kit import assert_tidy, printed, run
from tests.paper.reader import Pdf
from tests.rig import Rig

pytestmark = pytest.mark.slow

EVENING = ("--players", 4, "--rounds", 5)


def contents(pdf):
    pairs = pairwise(pdf.page(1).strings)
    return [title for title, pages in pairs if re.fullmatch(r"pages? [\d to]+", pages)]


def test_five_rounds_of_adigma_for_four_with_phones_take_at_most_18_sheets():
    pdf = printed("adigma", "--build", "phones", *EVENING)
    backs = sum(bool(re.search(r", backs \d", page.words)) for page in pdf)
    blanks = sum("Left blank" in page.strings for page in pdf)
    sheets = len(pdf) - backs - blanks
    assert sheets <= 18
    assert f"That takes {sheets} sheets." in pdf.said
    parts = "guide, picture challenges, envelopes, pieces, notepads, squares, challenge cards"
    assert contents(pdf) == [f"Adigma: {part}" for part in [*parts.split(", "), "round cards"]]
    assert sum(page.strings.count("Name") for page in pdf) == 4
    assert "your phone has a button" in pdf.page(2).words


@pytest.mark.parametrize(
    ("build", "parts", "cards"),
    [
        ("starter", ["Console", "Key labels"], ["The table"]),
        ("small", ["Pad targets", "Key labels"], ["The table"]),
        ("full", ["Pad targets"], ["Ada", "Seat 2"]),
    ],
)
def test_a_build_brings_the_tables_own_parts_and_key_cards_for_just_that_game(build, parts, cards):
    pdf = printed("die", "--build", build, "--players", 2, "--name", "Ada")
    assert contents(pdf) == ["Guide to the table", "Key cards", *parts, "The Die: guide"]
    page = pdf.page(3)
    assert [page.inside(*cell).strings[0] for cell in page.cells()] == cards
    assert "Choose The Die 2" in page.words
    assert "Adigma" not in page.words
    assert ("#" in page.words, "Enter" in page.words) == (build == "full", build != "full")


def test_with_one_keypad_adigma_is_described_the_light_way():
    words = printed("adigma-guide", "--build", "starter").page(1).words
    assert "press Enter or the glass button" in words
    assert "press its number" not in words


def test_large_print_guides_and_key_cards_are_in_14_points_or_more():
    pdf = printed("adigma-guide", "table-keys", "--large-print", "--players", 1)
    pages = [page for page in list(pdf)[1:] if "Left blank" not in page.strings]
    for page in pages:
        assert_tidy(page, pdf.size)
        assert min(t.size for t in page.inside(0, 27, 210, 240).texts if " " in t.text) > 13.9
    assert "Any big button is a shout." in " ".join(page.words for page in pages)


@pytest.fixture
def table(tmp_path):
    """A running table, whose Judge has set house rules."""
    rig = Rig(journal=lambda clock, worker: open_journal(tmp_path, clock, worker))
    rig.table.submit(SetHouseRules("adigma", {"hourglass_seconds": 75}))
    rig.table.submit(SetHouseRules("mediums", {"boards": {"red": {"double": [5]}}}))
    rig.play("wait 1")
    yield tmp_path
    rig.close()


def test_it_follows_the_house_rules_of_a_running_table_over_the_settings(table):
    settings = '[adigma]\nhourglass_seconds = 45\nsquares = ["halve", "double"]'
    pdf = printed("adigma-guide", "--data", table, settings=settings)
    assert "75 seconds" in pdf.page(1).words
    assert "2 numbered squares" in pdf.page(1).words
    assert "adigma follows the house rules" in pdf.said
    assert "mediums" not in pdf.said


def test_house_rules_that_the_settings_no_longer_allow_are_left_out_and_named(table):
    settings = "mediums.boards.red = { spaces = [1, 4], single = [], double = [] }"
    status, said, _ = run("mediums-boards", "--data", table, settings=settings)
    assert status == 0
    assert "has a bonus on 5, which is off the board" in said


def test_a_page_gets_tonights_set_or_one_sentence():
    tonight = Tonight("adigma", players=2, rounds=1, level="easy", seed=3, names=("--Ada", ""))
    pdf = Pdf(asyncio.run(tonights_pdf(tonight, {"hourglass_seconds": 75})).pdf)
    assert "75 seconds" in pdf.page(2).words
    assert "--Ada" in pdf.page(9).strings
    assert "--level easy --seed 3 --kinds all --language en" in pdf.page(len(pdf) - 5).strings
    with pytest.raises(Refused) as refused:
        asyncio.run(tonights_pdf(tonight, {"squares": ["say " + "‱" * 200]}))
    advice = wording("de", for_pages=True)(refused.value.advice)
    assert advice == "„Felder“ hat auf Feld 1 mehr Text, als darauf passt. Kürze ihn."


@pytest.mark.parametrize(
    ("players", "cards"), [(3, ["Ann", "Dee", "Seat 8"]), (4, ["Ann", "Seat 2", "Dee", "Seat 8"])]
)
def test_key_cards_and_notepads_are_for_the_seats_where_people_sit(players, cards):
    names = ("Ann", "", "", "Dee")
    tonight = Tonight("adigma", "full", players, rounds=1, names=names, joined=(1, 4, 8))
    pdf = Pdf(asyncio.run(tonights_pdf(tonight, {})).pdf)

    def strings_on(title):
        return [each for page in list(pdf)[1:] if title in page.words for each in page.strings]

    assert [s for s in strings_on("Key cards") if re.fullmatch(r"Ann|Dee|Seat \d", s)] == cards
    slips = strings_on("Adigma: notepads")
    assert [slips.count(each) for each in ("Name", "Ann", "Dee")] == [players, 1, 1]


def test_an_emoji_costs_a_name_or_a_square_only_itself():
    tonight = Tonight("adigma", rounds=1, names=("Zoë 🦄", "👩\u200d🚀"))
    kit = asyncio.run(tonights_pdf(tonight, {"squares": ["say Sing 🎤 a song", "say 🦄"]}))
    assert {"Zoë", "Sing a song"} <= {each for page in Pdf(kit.pdf) for each in page.strings}
    assert set("🦄👩🚀🎤") <= set(kit.left_out)


class BrokenPig(Pig):
    key = "broken-pig"

    @classmethod
    def part(cls, name):
        raise ImportError("no such library")


def test_a_game_with_no_paper_or_broken_paper_gets_a_guide_and_key_lines(monkeypatch, caplog):
    plugins = [("pig", lambda: Pig), ("broken-pig", lambda: BrokenPig)]
    monkeypatch.setattr(config, "installed_plugins", lambda: plugins)
    for key, game in enumerate((Pig, BrokenPig), start=5):
        pdf = Pdf(run(game.key, "--build", "full", "--players", 2)[2])
        assert contents(pdf)[-1] == "Pig: guide"
        assert f"Choose Pig {key}" in pdf.page(3).words
        assert "Roll" in pdf.page(3).strings
    assert "broken-pig is left out" in caplog.text
