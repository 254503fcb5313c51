"""Eight seats: they can be told apart, and each of them plays every game."""

from itertools import combinations

import pytest
from coloraide import Color

from tablekeeper.seats import LOOKS, SEATS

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
