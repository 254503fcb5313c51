"""The kit's sizes and marks, measured on the PDF, against those of the mounts."""

import json
from itertools import pairwise
from math import dist, hypot

import pytest

from tablekeeper.games.adigma.paper import sizes as adigma
from tablekeeper.games.mediums.paper import sizes as mediums
from tablekeeper.printing import sizes as table
from tablekeeper.printing.assembly import SENSOR_MARK_DIAMETER
from tests.paper.kit import MOUNTS, printed

WIDTH, HEIGHT = MOUNTS.envelope_size


def near(points, others, within=0.06):
    """The mounts give sensors to a tenth of a millimetre."""
    return len(points) == len(others) and all(
        min(dist(point, other) for point in points) < within for other in others
    )


@pytest.mark.parametrize("module", [table, adigma, mediums])
def test_every_size_is_that_of_the_mounts(module):
    ours = {name.lower(): value for name, value in vars(module).items() if name.isupper()}
    assert json.loads(json.dumps(ours)) == {name: getattr(MOUNTS, name) for name in ours}


@pytest.mark.parametrize("number", range(1, 6))
def test_a_folded_envelope_has_its_window_magnet_and_sticker_in_place(number):
    page = printed("adigma-envelopes").page(number)
    (folds,) = (shape for shape in page.shapes if shape.dashed and not shape.curved)
    left, fold = folds.bounds[:2]
    assert folds.extent == pytest.approx((WIDTH, HEIGHT), abs=0.01)
    front = page.inside(left, fold, left + WIDTH, fold + HEIGHT)
    back = page.moved(lambda x, y: (x, 2 * fold - y)).inside(
        left, fold, left + WIDTH, fold + HEIGHT
    )

    (window,) = (shape for shape in front.shapes if shape.line and not shape.curved and shape.fill)
    assert window.extent == pytest.approx(MOUNTS.window_size, abs=0.01)
    assert near([window.centre], [MOUNTS.window_centres[number - 1]])
    assert front.inside(*window.bounds).strings == ["Cut out this window"]
    assert near(back.circles(MOUNTS.magnet_diameter), [MOUNTS.envelope_magnets[number - 1]])
    assert near(back.circles(MOUNTS.sticker_diameter), [MOUNTS.envelope_sticker])
    assert f"Solve challenge {number}" in front.strings
    assert "Swallowed magnets" in page.words

    outline = max(page.shapes, key=lambda shape: len(shape.points))
    cut = MOUNTS.envelope_corner_cut
    for side in (1, -1):
        for x, y in ((WIDTH - cut, HEIGHT), (WIDTH, HEIGHT - cut)):
            assert min(dist((left + x, fold + side * y), p) for p in outline.points) < 0.01


def test_a_dock_has_its_sensor_under_the_magnet_of_an_envelope_that_lies_window_down():
    mats = [page.inside(*cell) for page in printed("table-docks") for cell in page.cells()]
    for number, (mat, magnet) in enumerate(zip(mats, MOUNTS.envelope_magnets, strict=True), 1):
        from_below = mat.moved(lambda x, y: (WIDTH - x, y))
        assert str(number) in mat.strings
        assert near(from_below.circles(SENSOR_MARK_DIAMETER), [magnet])
        corner = (WIDTH - MOUNTS.envelope_corner_cut, HEIGHT)
        assert any(near([point], [corner]) for point in from_below.shapes[0].points)


def test_each_space_of_a_board_lies_over_its_sensor():
    boards = printed("mediums-boards").cut_out()
    lowest = {"red": 1, "blue": 2, "green": 3, "yellow": 5}
    for (colour, first), (top, underside) in zip(lowest.items(), boards, strict=True):
        sensors = getattr(MOUNTS, f"{colour}_sensors")
        below = underside.moved(lambda x, y: (MOUNTS.board_size[0] - x, y))
        assert near(top.circles(MOUNTS.space_diameter), sensors, 0.08)
        assert near(top.circles(MOUNTS.board_centre_diameter), [MOUNTS.board_centre])
        assert near(below.circles(SENSOR_MARK_DIAMETER), sensors, 0.08)
        clear_of_grille = MOUNTS.space_diameter / 2 + MOUNTS.grille_rib
        for space, sensor in enumerate(sensors, start=first):
            inner, outer = (text for text in top.texts if text.text == str(space))
            assert dist(inner.centre, sensor) < 2
            assert all(clear_of_grille < dist(corner, sensor) < 21 for corner in outer.points)
            assert dist(below.find(f"{colour}-{space}").centre, sensor) < 7


def test_tokens_have_their_magnets_in_the_middle():
    page = printed("mediums-tokens").page(1)
    discs, magnets = page.circles(MOUNTS.token_diameter), page.circles(MOUNTS.magnet_diameter)
    assert len(discs) == 2 * 8 * 4
    assert sum(any(dist(disc, magnet) < 0.01 for magnet in magnets) for disc in discs) == 8 * 4
    assert "Swallowed magnets" in page.words


def test_pieces_have_their_stickers_in_the_middle_of_the_base():
    page = printed("adigma-pieces").page(1)
    bases = page.circles(MOUNTS.piece_base_diameter)
    assert len(bases) == 8
    assert near(page.circles(MOUNTS.sticker_diameter), bases)


def test_each_seat_and_the_table_have_a_pad_target():
    assert len(printed("table-pads").page(1).circles(MOUNTS.pad_target_diameter)) == 8 + 1


@pytest.mark.parametrize(
    ("part", "size"),
    [("adigma-squares", MOUNTS.square_size), ("mediums-cards", MOUNTS.mediums_card_size[::-1])],
)
def test_squares_and_cards_are_cut_to_size_with_a_sticker_in_the_middle_of_the_back(part, size):
    left, bottom, right, top = printed(part).page(1).cells()[0]
    assert (right - left, top - bottom) == pytest.approx(size, abs=0.02)
    _, back = next(printed(part).cut_out())
    assert near(back.circles(MOUNTS.sticker_diameter), [(size[0] / 2, size[1] / 2)])


def test_the_console_folds_into_a_closed_wedge_that_shows_the_display_and_holds_the_reader():
    page = printed("table-console").page(1)
    folds = [shape for shape in page.shapes if shape.dashed and not shape.curved]
    across = sorted(fold.centre[1] for fold in folds if fold.extent[1] < 0.01)
    outline = max(page.shapes, key=lambda shape: (not shape.fill, shape.extent[1]))
    front, top, back, base = (b - a for a, b in pairwise([*across, outline.bounds[3]]))
    assert hypot(base - top, back) == pytest.approx(front, abs=0.01)
    hinge, foot = sorted(
        (fold for fold in folds if fold.extent[0] < 0.01 and fold.centre[0] > 105),
        key=lambda fold: fold.centre,
    )
    wall = hinge.extent[1], foot.extent[1], foot.centre[0] - hinge.centre[0]
    assert wall == pytest.approx((top, base, back), abs=0.01)
    holes = [s for s in page.shapes if s.fill and s.line and not s.curved]
    (window,) = (hole for hole in holes if hole.centre[1] < across[1])
    assert 22 < window.extent[0] < 27
    assert 11 < window.extent[1] < 19
    assert (front > 30, top > 60) == (True, True)
