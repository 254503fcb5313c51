import pytest

from tablekeeper.engine.commands.shelf import ChangeGame
from tablekeeper.errors import BadInput
from tablekeeper.games.any.presets import BUILT_IN
from tablekeeper.maintenance.service_menu import ServiceMenu
from tests.any.table import each, playing
from tests.rig import Rig

RUMMY = 'seconds = 45; rolls = 3; [any.presets."Rummy {1} <b>"]; clock = "game"'


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_preset_plays_the_same_whatever_the_table_sets(name):
    odd = "dice = 'd4'; rolls = 2; target = 1; order = 'buzzer'; [any.presets.Own]; seconds = 5"
    rig, plain = playing(odd, preset=name), playing(preset=name)
    assert rig.table.game.settings == plain.table.game.settings
    assert rig.report["phase"] == "play"


def test_a_hosts_preset_lies_over_the_section_and_its_name_stays_text():
    rig = Rig("[any]\n" + RUMMY.replace(";", "\n")).play("press 1; keys 1 4; expect preset null")
    preset = rig.play("keys 1 4").view.preset
    assert (preset.label, preset.about) == (
        "Rummy {1} <b>",
        "0:45 each for the game. 2d6, 3 rolls a turn.",
    )
    rig.play("keys 1 #; power-cut")
    assert (rig.report["preset"], each(rig, "seconds_left")) == ("Rummy {1} <b>", [45])


def test_a_preset_saved_at_the_table_outlasts_a_power_cut_and_may_replace_a_built_in_one():
    rig = Rig()
    rig.table.submit(ChangeGame("any", "Chess 3+2", "", {"clock": "game", "seconds": 200}))
    rig.play("wait 1; power-cut; press 1; keys 1 44; pace 0; keys 1 #")
    assert (rig.report["preset"], each(rig, "seconds_left")) == ("Chess 3+2", [200])
    assert len(rig.table.shelf.stepped("any")) == len(BUILT_IN)


def test_a_preset_in_the_file_replaces_a_built_in_one_in_any_letter_case():
    presets = Rig("[any.presets.points]").table.games["any"].presets
    assert ("points" in presets, "Points" in presets) == (True, False)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("clock = 'chess'", '[any] clock cannot be "chess". Use "off", "turn"'),
        ("seconds = 0", 'Use 1 or more, or set clock = "game" and delay_seconds'),
        ("seconds = 86401", "from 0 to 86400"),
        ("balanced = true; dice = '2d6!'", "Remove the !"),
        ("rows = ['A', '']", "rows, row 2: name is missing"),
        ("rows = [{ name = 'A', tims = 2 }]", 'Did you mean "times"?'),
        ("rows = ['A', { name = 'B', bonus = 35 }]", "row 2: needs is missing"),
        ("rows = [{ name = 'A', per = 0 }]", "from 1 to 10000"),
        ("rows = [{ name = 'A', dice = '7s' }]", 'dice cannot be "7s"'),
        ("rows = [{ name = 'A', points = 5 }]", "only for a row that is scored from the dice"),
        ("rows = [{ name = 'A', dice = 'any', tiebreak = 'lowest' }]", "choose one"),
        ("rows = [{ name = 'A', tiebreak = 'lowest' }]", "Add a row that people fill"),
        pytest.param(f"rows = {['A'] * 61}", "Keep 60 at most", id="many rows"),
        ("dice = 6", 'dice such as "2d6+1", or "off"'),
        (
            "dice = '2d6kh3'",
            '[any] dice cannot be used. "2d6kh3" cannot keep that many: keep from 1 to 2.',
        ),
        ("balanced = true; rolls = 2", "Set rolls to 0 or 1"),
        ("balanced = true; dice = '6d6'", "more than 10000 combinations"),
        ("extra_seconds = { 9 = 1 }", 'names the seat "9"'),
        ('[any.presets."A b"]; dice = "d1"', '[any.presets."A b"] dice'),
        ("[any.presets.A]; secnds = 5", 'Did you mean "seconds"?'),
        ("[any.preset.A]; seconds = 5", 'Did you mean "presets"?'),
        ("presets = { A = 5 }", "[any.presets.A]"),
        ('[any.presets." "]', "is no name"),
        ('[any.presets."a\\u001b"]', "is no name"),
        ('[any.presets.Go]; [any.presets."go "]', 'looks like the preset "Go"'),
        pytest.param(";".join(f"[any.presets.p{n}]" for n in range(201)), "200 at most", id="many"),
    ],
)
def test_bad_settings_name_the_place_and_the_fix(settings, words):
    with pytest.raises(BadInput) as refused:
        playing(settings)
    assert words in str(refused.value)
    assert str(refused.value).isprintable()


def test_buttons_alone_choose_a_preset_start_play_and_end():
    rig = Rig().play("press 1; press 2")
    ServiceMenu(rig.table, None, None)

    def choose(label):
        for _row in rig.view.poster.rows:
            poster = rig.view.poster
            if label in poster.rows[poster.cursor][1]:
                return rig.play("press glass")
            rig.play("press roll")
        raise AssertionError(f"{label} is not in {rig.view.poster}")

    def hold_menu():
        rig.hands.press("menu", 2.5)
        rig.play("wait 3")

    hold_menu()
    choose("Choose a game")
    choose("Two dice")
    hold_menu()
    choose("Start")
    rig.play("press roll; press 1; expect turn 2; press menu; expect paused true; press menu")
    assert (rig.report["preset"], len(rig.report["dice"])) == ("Two dice", 2)
    hold_menu()
    choose("End")
    assert rig.play("press glass").report["phase"] == "over"
