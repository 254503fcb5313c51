"""The two things that move."""

from itertools import pairwise

import pytest

from tablekeeper.api.view import DieView, GlassView
from tablekeeper.outputs.display.canvas import Canvas
from tablekeeper.outputs.display.die import TUMBLE_SECONDS, draw_die, draw_face
from tablekeeper.outputs.display.hourglass import draw_glass, time_left
from tests.display.moments import seated
from tests.display.pips import pips_in


def drawn(now, draw, *arguments):
    canvas = Canvas((), now, 0.0)
    draw(canvas, *arguments)
    return canvas


@pytest.mark.parametrize("size", [7, 9, 11, 13, 15, 18, 21, 23, 35, 51])
def test_each_face_has_its_pips(size):
    faces = (
        drawn(0, draw_face, face, 0, 0, size).image.crop((0, 0, size, size)) for face in range(1, 7)
    )
    assert list(map(pips_in, faces)) == [1, 2, 3, 4, 5, 6]


def test_the_pips_on_the_panel_are_the_face_reported():
    rig, seen = seated(()), set()
    while len(seen) < 6:
        face = rig.play("press roll; wait 1").report["die"]
        assert pips_in(rig.screen().crop((0, 9, 56, 64))) == face
        seen.add(face)


def test_the_tumble_moves_within_its_square_gives_nothing_away_and_ends():
    frames = set()
    for step in range(20):
        now = 5 + TUMBLE_SECONDS * step / 20
        one, six = (drawn(now, draw_die, DieView(face, 5.0), 10, 10, 35) for face in (1, 6))
        left, top, right, bottom = one.image.getbbox()
        assert 10 <= min(left, top) < max(right, bottom) <= 45
        assert one.image.tobytes() == six.image.tobytes()
        assert one.changes_at == now
        frames.add(one.image.tobytes())
    assert len(frames) > 15
    assert drawn(5 + TUMBLE_SECONDS, draw_die, DieView(6, 5.0), 10, 10, 35).changes_at is None


def test_sand_passes_from_the_upper_bulb_to_the_lower_and_none_is_lost():
    def lit(left, rows):
        image = drawn(0, draw_glass, GlassView(30, left, 0.0, False, {})).image
        return image.crop((0, rows[0], 29, rows[1])).histogram()[255]

    above = [lit(left, (0, 27)) for left in range(30, -1, -1)]
    assert all(earlier > later for earlier, later in pairwise(above))
    assert len({lit(left, (0, 55)) for left in range(31)}) == 1


@pytest.mark.parametrize(
    ("left", "shown"), [(30, "30"), (29.01, "30"), (0.01, "1"), (99, "99"), (99.5, "1:40")]
)
def test_the_seconds_round_up(left, shown):
    assert time_left(GlassView(300, left, 0.0, True, {}), 0.0) == shown
