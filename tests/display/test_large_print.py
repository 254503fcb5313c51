"""On a very small display, what matters fills the screen."""

import pytest

from tablekeeper.engine.commands.daemon import Open
from tablekeeper.outputs.display.digits import largest_numeral
from tests.display.moments import INVITATION, PAIR, PosterMode, picture, seated
from tests.display.panel_rig import challenged
from tests.display.pips import pips_in
from tests.display.reader import read


def body(rig, later=0.0, top=9):
    """What is lit under the strip."""
    image = picture(rig, later, large=True).image.crop((0, top, 128, 64))
    return image.crop(image.getbbox())


def is_numeral(image, text, height=55):
    wanted = largest_numeral(text, 126, height)
    return image.tobytes() == wanted.crop(wanted.getbbox()).tobytes()


def test_the_time_fills_the_screen_and_the_strip_says_whose_it_is():
    rig = challenged(PAIR).play("wait 6")
    assert is_numeral(body(rig), "24")
    assert body(rig).height >= 54
    assert "Ben challenges Zoë" in read(rig, large=True)
    assert picture(rig, large=True).changes_at == pytest.approx(rig.clock.now() + 0.5, abs=0.02)


def test_the_roll_fills_the_screen_and_then_gives_way():
    rig = seated(PAIR).play("keys 1 2#1; keys 2 5; chance 5; press roll; wait 1")
    assert body(rig).height == 55
    assert pips_in(body(rig).crop((0, 0, 55, 55))) == 5
    assert "Ben got it!" in read(rig, 3, large=True)


@pytest.mark.parametrize("name", ["Zoë", "Grandma", "Maximiliana Wolfeschlegelsteinhausen"])
def test_whose_turn_it_is_fills_the_screen_in_turn_with_the_game(name):
    rig = seated((name, "Ben")).play("keys 1 3#")
    width, height = body(rig).size
    assert width >= 120 or height >= 54
    assert height >= 25
    assert "All tokens to the centre" in read(rig, 2, large=True)
    assert body(rig, 8).tobytes() == body(rig).tobytes()


def test_typing_is_never_hidden_by_a_name():
    assert "green 7?" in read(seated(PAIR).play("keys 1 3#37"), large=True)


def test_the_join_code_fills_the_screen_in_turn_with_the_qr_code():
    rig = seated(PAIR)
    rig.table.submit(Open(PosterMode(INVITATION)))
    assert "Scan to join" in read(rig, large=True)
    assert is_numeral(body(rig, 5, top=0), "123456", 64)
    assert body(rig, 5, top=0).width >= 120


@pytest.mark.parametrize("setting", [True, False])
def test_the_setting_reaches_the_panel(setting):
    rig = seated(PAIR, f"display.large_print = {str(setting).lower()}").play("press glass")
    assert rig.screen().tobytes() == picture(rig, large=setting).image.tobytes()
    assert rig.screen().tobytes() != picture(rig, large=not setting).image.tobytes()
