import pytest

from tablekeeper.engine.commands.choices import SetLanguage
from tablekeeper.outputs.display.compose import compose
from tests.any.moments import MOMENTS, at
from tests.any.table import playing, tap
from tests.display.reader import read, watching


def frame(rig, later=0.0, large=False):
    return compose(rig.view, rig.table.game, rig.clock.now() + later, large=large)


@pytest.mark.parametrize("name", MOMENTS)
def test_every_word_can_be_read_in_each_language_and_size(name):
    rig = at(name)
    for language, moments in (("en", (0.2, 1)), ("de", (1, 4, 9)), ("es", (1,))):
        rig.table.submit(SetLanguage(language))
        for later, large in (*((moment, False) for moment in moments), (1, True)):
            with watching() as lines:
                frame(rig, later, large)
            assert lines


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("chess", "Zoë: 2:55"),
        ("hold", "Hold dice. 2 rolls left"),
        ("score", "Score: digits, then #"),
        ("typing", "Score: Arun -123"),
        ("words", "2:"),
        ("asked", "-99999"),
        ("rolled a while ago", "Rolled: 8"),
        ("asked after a roll", "Zoë: points, then #"),
        ("unscored", "Who won? Press #"),
        ("offers", "8 24 Three alike"),
        ("categories", "Lu: Birds, then #"),
        ("lining up", "Who is next?"),
        ("lost", "Nobody wins."),
        ("on time", "Arun wins!"),
    ],
)
def test_the_display_says(name, words):
    assert words in read(at(name), later=1)


def test_the_times_follow_the_result():
    assert "1:15" in read(at("unscored"), later=9)


@pytest.mark.parametrize("dice", ["5d6", "2d20kh1", "9d6", "2d[a,b]", "d[a,b]"])
@pytest.mark.parametrize("large", [False, True])
def test_tumbling_dice_give_nothing_away(dice, large):
    rigs = [
        playing(f"dice = '{dice}'").play(f"chance {face};" * 9 + "press roll; wait 0.1")
        for face in (1, 2)
    ]
    for later, same in ((0.1, True), (0.6, True), (1, False)):
        first, second = (frame(rig, later, large).image.tobytes() for rig in rigs)
        assert (first == second) == same


def test_a_clock_without_sand_asks_for_one_frame_a_second():
    rig = playing("clock = 'up'", seats=(1,)).play("wait 3.25")
    assert frame(rig).changes_at == pytest.approx(rig.clock.now() + 0.75)


def test_held_dice_come_back_after_another_seats_roll():
    rig = at("hold")
    tap(rig, 2, "roll-other", "d20")
    assert ("Arun" in read(rig, 2), "Zoë" in read(rig, 7)) == (True, True)


def test_the_display_may_dim_once_nobody_is_racing_the_clock():
    rig = playing()
    assert frame(rig).urgent
    assert not frame(rig.play("wait 600")).urgent


def test_after_the_score_the_display_asks_for_the_end_of_the_turn():
    rig = at("score").play("keys 1 24#; wait 6")
    assert "Big button: end turn" in read(rig)
