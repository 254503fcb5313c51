"""Eight seats: they can be told apart, and each of them plays every game."""

from itertools import combinations

import pytest
from coloraide import Color

from tablekeeper.api import Event
from tablekeeper.games import GAMES
from tablekeeper.outputs.public_event import public_event
from tablekeeper.seats import LOOKS, SEATS
from tablekeeper.testing import RandomPlayer
from tablekeeper.virtual.table import ROLES
from tests.acts import SHORT_GAMES
from tests.readers.modelled_table import settings_of
from tests.rig import Rig
from tests.setup.setup_rig import SetupRig

INK = "#2a1c11"
PLAINLY_DIFFERENT = 12
"""In CIEDE2000, where about 2 is the least difference that shows between two patches."""


def seen(colour, deficiency):
    """As the full form of the deficiency shows it (Viénot's model, and Brettel's for tritan)."""
    colour = Color(colour)
    return colour.filter(deficiency, out_space="srgb").clip() if deficiency else colour


@pytest.mark.parametrize("deficiency", [None, "protan", "deutan", "tritan"])
@pytest.mark.parametrize("medium", ["on_screen", "on_paper"])
def test_no_two_seats_have_like_colours(medium, deficiency):
    colours = {seat: seen(getattr(look, medium), deficiency) for seat, look in LOOKS.items()}
    differences = {
        (one, other): colours[one].delta_e(colours[other], method="2000")
        for one, other in combinations(SEATS, 2)
    }
    assert {pair: gap for pair, gap in differences.items() if gap < PLAINLY_DIFFERENT} == {}


def test_a_seats_number_can_be_read_on_its_colour():
    assert min(Color(look.on_screen).contrast(INK) for look in LOOKS.values()) >= 4.5


def test_each_of_eight_seats_has_a_shape_and_an_animal_of_its_own():
    assert len({look.shape for look in LOOKS.values()}) == 8
    assert len({look.animal for look in LOOKS.values()}) == 8


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_the_random_player_finishes_each_game_in_the_last_seats(game):
    seats = SEATS[-game.players[-1] :]
    rig = Rig(SHORT_GAMES).play(f"keys 8 {GAMES.index(game) + 1}")
    rig.play("; ".join(f"press {seat}" for seat in seats)).play("keys 8 #")
    RandomPlayer(rig).finish()
    assert list(rig.report["seats"]) == [str(seat) for seat in seats]
    assert rig.report["winners"]


def test_the_middle_keypad_alone_seats_eight_and_guesses_for_each():
    rig = Rig().play("; ".join(f"unplug seat-{seat}" for seat in SEATS)).play("wait 3")
    rig.play("; ".join(f"press table; keys table {seat}" for seat in SEATS))
    rig.play("keys table 2#11111116; chance 6; keys table #")
    assert [seat["score"] for seat in rig.report["seats"].values()] == [0] * 7 + [1]


def test_eight_usb_keypads_and_readers_are_set_up_by_touch_and_play():
    new = SetupRig(new=True).play("; ".join(f"unplug {role}" for role in ROLES))
    new.plug_usb(*(f"usb:{kind}{seat}" for kind in "kr" for seat in SEATS))
    new.choose("Set up").choose("Begin")
    for seat in SEATS:
        new.usb_key(f"usb:k{seat}", "1")
    new.choose("Skip").choose("Begin")
    for seat in SEATS:
        new.usb_tap(f"usb:r{seat}", "007")
    new.choose("Begin").usb_tap("usb:r8", "08123456").choose("Done").choose("Done")
    new.usb_key("usb:k7", "+").usb_key("usb:k8", "+").usb_key("usb:k8", "#").usb_key("usb:k8", "#")
    new.usb_tap("usb:r7", "08123456").play("expect seats.7.holding 1; expect faults []")


def test_big_buttons_and_lamps_6_to_8_are_fitted_by_giving_them_pins():
    assert "big-6" not in Rig().config.wiring.pins
    rig = Rig(settings_of("eight-seats") + "lamp-8 = 14")
    rig.play("unplug seat-6; unplug seat-7; unplug seat-8; wait 3; press 6; press 7; press 8")
    assert list(rig.report["seats"]) == ["6", "7", "8"]
    assert rig.hands.pin("lamp-8").state


def test_events_give_each_seat_a_colour_of_its_own():
    rig = Rig()
    colours = [public_event(rig.table, Event("turn", seat=seat)).colour for seat in SEATS]
    assert len(set(colours) - {None}) == 8
    assert colours[:2] == [(255, 90, 0), (170, 0, 255)]
