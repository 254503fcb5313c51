"""The shelf: the host's own games beside the presets, and what becomes of rules that clash."""

from functools import partial

import pytest

from tablekeeper.api.text import Wording
from tablekeeper.app.storage import open_journal
from tablekeeper.engine.commands.choices import SetHouseRules
from tablekeeper.engine.commands.lobby import ChooseGame
from tablekeeper.engine.commands.shelf import AddGame, ChangeGame, RemoveGame
from tablekeeper.records.model import ShelfGame, new_id
from tablekeeper.records.offers import MOST_GAMES
from tests.rig import Rig

english = Wording(for_pages=True)


def add(rig, name, game="any", **rules):
    command = AddGame(new_id(), game, name, rules)
    assert rig.table.submit(command) is None
    return command.id


def names(rig, search="", most=3):
    return [english(each.label) for each in rig.table.shelf.search(search, english, most)[0]]


def play_a_step(rig, game, preset):
    assert rig.table.submit(ChooseGame(game, preset)) is None
    rig.play('press 1; keys 1 #; keys 1 5#; press menu; keys 1 *5#*; expect phase "lobby"')


@pytest.fixture
def stored(tmp_path):
    """stored(settings) starts a table on the same data, after stopping the one before."""
    rigs = []

    def start(settings=""):
        if rigs:
            rigs.pop().play("wait 2").close()
        rigs.append(Rig(settings, journal=partial(open_journal, tmp_path)))
        return rigs[0]

    yield start
    rigs.pop().close()


def test_the_latest_come_first_and_a_search_ignores_case_accents_and_word_order(rig):
    cafe = add(rig, "Café  International")
    assert names(rig) == ["Adigma", "The Die", "The Mediums"]
    play_a_step(rig, "any", "Two dice")
    play_a_step(rig, "any", cafe)
    assert names(rig) == ["Café International", "Two dice", "Adigma"]
    assert names(rig, "INTER cafe") == ["Café International"]
    add(rig, "Dice")
    assert names(rig, "dice")[:2] == ["Dice", "Two dice"]


def test_key_4_steps_through_the_hosts_own_and_an_imported_game_only_once_it_is_played(rig):
    add(rig, "Rummy")
    imported = ShelfGame(new_id(), "Azul", rules={}, imported=True)
    rig.table.records.put(imported)
    rig.play('keys 1 44; expect preset "Rummy"; keys 1 4; expect preset "Chess 3+2"')
    play_a_step(rig, "any", imported.id)
    rig.play('keys 1 144; expect preset "Azul"; keys 1 4; expect preset "Rummy"')


def test_a_renamed_game_keeps_its_box_and_a_deleted_one_leaves_its_game_chosen(rig):
    rummy = add(rig, "Rumy", seconds=90)
    box = rig.table.shelf["any", rummy].box
    rig.table.submit(ChangeGame("any", rummy, "Rummy", {"seconds": 75}))
    rig.table.submit(ChooseGame("any", rummy))
    assert (rig.table.shelf.in_box(box).name, rig.view.preset.about[:4]) == ("Rummy", "1:15")
    rig.table.submit(RemoveGame("any", rummy))
    rig.play('expect game "any"; expect preset null')
    assert names(rig, "rum") == []
    add(rig, "Rummy")


def test_a_built_in_preset_can_be_changed_and_put_back(stored):
    rig = stored()
    rig.table.submit(ChangeGame("any", "Chess 3+2", "", {"clock": "game", "seconds": 200}))
    rig = stored().play('press 1; keys 1 44; expect preset "Chess 3+2"')
    assert rig.view.preset.about == "3:20 each for the game. Roll 2d6."
    rig.table.submit(RemoveGame("any", "Chess 3+2"))
    assert rig.view.preset.about == "3:00 each, plus 2 s a turn."


def test_any_game_can_have_presets_of_its_own(rig):
    add(rig, "Quick Adigma", "adigma", hourglass_seconds=5)
    rig.play('press 1; press 2; keys 1 1; expect preset "Quick Adigma"; keys 1 #')
    assert rig.table.game.settings.hourglass_seconds == 5


@pytest.mark.parametrize(
    ("name", "rules", "path", "words"),
    [
        (" \u200b", {}, ("@name",), "“Name” needs 1 to 120 letters."),
        ("x" * 121, {}, ("@name",), "“Name” needs 1 to 120 letters."),
        ("five  DICE", {}, ("@name",), "“Name” is taken"),
        ("Go", {"extra_seconds": {"4": "x"}}, ("extra_seconds", "4"), 'for seat 4 cannot be "x"'),
        ("Go", {"rows": ["A", {"name": "B", "per": 0}]}, ("rows", "2", "per"), "cannot be 0."),
    ],
)
def test_a_refusal_names_its_field_and_changes_nothing(rig, name, rules, path, words):
    refusal = rig.table.submit(AddGame(new_id(), "any", name, rules))
    assert (refusal.path, rig.table.records.shelf) == (path, {})
    assert words in english(refusal.advice)


def test_the_shelf_is_full_at_five_thousand_games(rig):
    games = (ShelfGame(new_id(), f"{n:x<120}", rules={}) for n in range(MOST_GAMES - 1))
    rig.table.records.adopt(games)
    add(rig, "z" * 120)
    refusal = rig.table.submit(AddGame(new_id(), "any", "One more", {}))
    assert english(refusal.advice) == "The shelf holds 5000 games. Delete one first."
    assert names(rig, "4998x") == [f"{4998:x<120}"]


def test_a_preset_that_the_file_gains_deletes_nothing_and_the_clash_can_be_fixed(stored):
    rig = stored()
    rummy, *_others = (add(rig, name, seconds=90) for name in ["Rummy", *"ABCDEFGHIJKLMNOPQRS"])
    rig = stored("[any.presets.rummy]\nseconds = 30")
    clash = "“Rummy” looks like the preset “rummy”. Rename one of them."
    assert (rig.view.notice.text, names(rig)[0]) == (clash, "Rummy")
    play_a_step(rig, "any", "Two dice")
    assert rig.table.submit(ChangeGame("any", rummy, "Gin rummy", {"seconds": 90})) is None
    rig = stored("[any.presets.rummy]\nseconds = 30")
    assert rig.view.notice is None
    assert sum(not each.given for each in rig.table.shelf) == 20
    assert names(rig, "rummy") == ["rummy", "Gin rummy"]


def test_house_rules_that_no_longer_fit_are_named_and_kept(stored):
    rules = {"show_totals": True, "boards": {"red": {"single": [6]}}}
    stored().table.submit(SetHouseRules("mediums", rules))
    rig = stored("[mediums.boards.red]\nspaces = [1, 5]\nsingle = []")
    named = (
        "Fix the rules of The Mediums on the Judge's page. “Red: single bonuses” has a bonus on 6"
    )
    assert rig.view.notice.text.startswith(named)
    rig.play('press 1; press 2; keys 1 3#; expect refused "out-of-range"; expect phase "lobby"')
    assert rig.view.notice.text.startswith(named)
    rig = stored().play("keys 1 #")
    assert rig.table.house_rules["mediums"] == rules
    assert rig.table.game.settings.show_totals


def test_the_key_of_a_game_chooses_the_way_that_was_played_last(rig):
    rig.play("press 1; press 2; keys 1 33")
    assert rig.view.preset is None
    rig.table.submit(ChooseGame("mediums", "light"))
    rig.play("keys 1 #; keys 1 #; press menu; keys 1 *5#*; keys 1 1; keys 1 33")
    rig.play('expect preset "light"; keys 1 #')
    assert not rig.table.game.settings.track_turns
