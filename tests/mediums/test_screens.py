import pytest

from tablekeeper.outputs.display.compose import compose
from tests.mediums.table import DECK, KEYS, mediums, type_turns

pytestmark = pytest.mark.slow

WIDE = "[mediums.boards]\ngreen = { spaces = [13, 24], single = [14], double = [24] }"


def pixels(rig, later=0.0):
    """Unlike the table itself, this lets a mistake in a screen raise."""
    game = rig.config.registry.games["mediums"]
    return compose(rig.view, game, rig.clock.now() + later).image.tobytes()


def pages(rig):
    return {pixels(rig, 4.5 * page) for page in range(7)}


@pytest.mark.parametrize(("seats", "settings"), [((1, 5), ""), ((1, 2, 3, 4), WIDE)])
def test_every_act_of_a_round_changes_the_picture(seats, settings):
    rig = mediums(seats, settings).play("name 1 Éléonore-Françoise de la Tour")
    shown = pixels(rig)
    for colour in DECK:
        seat = rig.view.scene.turn
        rig.play(f"keys {seat} {KEYS[colour]}")
        space = rig.view.scene.move.open[-1]
        for act in ("", f"keys {seat} {space}", f"keys {seat} #"):
            before, shown = shown, pixels(rig.play(act))
            assert shown != before
    assert len(pages(rig)) == 5


def test_the_last_round_is_explained_after_the_winners():
    rig = type_turns(type_turns(mediums((1, 2)), DECK).play("press 1"), DECK)
    assert len(pages(rig)) == 6


def test_a_game_ended_in_mid_move_shows_only_its_totals():
    assert len(pages(mediums().play("keys 1 1; press menu; keys 1 *5#"))) == 1


@pytest.mark.parametrize(("show_totals", "pictures"), [("false", 1), ("true", 2)])
def test_totals_reach_the_display_only_by_house_rule(show_totals, pictures):
    def shown(total):
        rig = mediums((1, 2), f"[mediums]\nshow_totals = {show_totals}")
        return frozenset(pages(type_turns(rig.play(f"press menu; keys 1 *411{total}#1"), DECK)))

    assert len({shown(10), shown(90)}) == pictures


def test_each_state_of_a_sensed_move_has_its_own_picture():
    rig = mediums().play("keys 1 1; token red 2 on; keys 2 1")
    acts = ("", "token red 4 on", "token red 2 off", "unplug boards; wait 3")
    assert len({pixels(rig.play(act)) for act in acts}) == len(acts)
