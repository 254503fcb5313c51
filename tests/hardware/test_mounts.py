"""The mounts: they compile, their parts have room, and the readers can reach."""

from itertools import combinations
from math import dist

import pytest

from hardware.tools.mounts import PRINTS, VIEWS
from hardware.tools.scad import HARDWARE, MOUNTS, export, read_sizes
from tests.hardware.outlines import drawn, middle, span
from tests.programs import need

SIZES = read_sizes()
READER_REACH = 10


@pytest.mark.parametrize("source", sorted(MOUNTS.glob("*.scad")), ids=lambda path: path.name)
def test_a_source_compiles_with_no_warning(source, tmp_path):
    need("openscad")
    export(source, tmp_path / "mount.csg")
    draws = "difference()" in (tmp_path / "mount.csg").read_text()
    assert draws == (source.stem not in ("dimensions", "sizes", "shapes"))


def test_a_warning_stops_the_build(tmp_path):
    need("openscad")
    (tmp_path / "slip.scad").write_text("cube(1); cube(no_such_size);")
    with pytest.raises(RuntimeError, match="no_such_size"):
        export(tmp_path / "slip.scad", tmp_path / "slip.csg")


def test_every_mount_is_made_for_printing():
    others = {"dimensions", "sizes", "shapes", "views", "table-top"}
    sources = {path.stem for path in MOUNTS.glob("*.scad")}
    assert {source for source, _ in PRINTS.values()} == sources - others


def test_every_view_has_a_small_picture():
    pictures = {path.stem: path.stat().st_size for path in HARDWARE.glob("pictures/*.png")}
    assert pictures.keys() == VIEWS.keys()
    assert max(pictures.values()) < 150_000


def test_a_tag_on_a_curled_envelope_is_within_a_cheap_readers_reach():
    under_the_lid = SIZES.reader_thickness + SIZES.reader_tape + SIZES.reader_skin
    target, envelope, curl = 0.2, 0.8, 2
    assert under_the_lid + target + envelope + SIZES.magnet_thickness + curl < READER_REACH


def test_the_aerial_is_under_the_target_and_far_from_metal():
    (reader,) = drawn("seat.scad", "reader_outline();")
    aerial = middle(reader) + 1j * (span(reader).imag - span(reader).real) / 2
    assert aerial == pytest.approx(complex(*SIZES.seat_pad))
    metal = [*SIZES.seat_screws, SIZES.seat_pico, SIZES.seat_button, SIZES.seat_piezo]
    assert min(dist(part, SIZES.seat_pad) for part in metal) >= 60


def test_no_reader_can_hear_another_seats_tag():
    spots = drawn("table-top.scad", "at_seats() translate(seat_pad) square(1, center = true);")
    assert len(spots) == 5
    assert min(abs(middle(one) - middle(other)) for one, other in combinations(spots, 2)) > 300


def test_an_envelope_on_the_pad_covers_nothing_on_the_lid():
    parts = """offset(0.5) {
        translate(seat_pad) square(envelope_size, center = true);
        translate(seat_keypad) square(keypad_size, center = true);
        translate(seat_button) circle(d = big_button_diameter);
        at([seat_led, seat_piezo]) circle(d = led_hole);
        at(seat_screws) circle(d = screw_head);
    }"""
    assert len(drawn("seat.scad", parts)) == 9


def test_the_parts_under_a_seat_clear_each_other_and_the_skirt():
    parts = """
        offset(fit) reader_outline();
        openings();
        translate(seat_piezo) circle(d = piezo_diameter + 4);
        translate(seat_pico) square([21, 51], center = true);
        translate(seat_button) circle(d = 40);
        difference() { square(seat_lid, center = true); offset(-fit - wall) table_hole(seat_hole); }
    """
    # Reader, keypad slot, LED, piezo, Pico and button, and the skirt's two edges.
    assert len(drawn("seat.scad", parts)) == 6 + 2


def test_the_modules_fit_the_sample_table_without_touching():
    footprints = """offset(4) {
        at_seats() square(seat_lid, center = true);
        at(board_places) square(board_lid, center = true);
        at(dock_places) square(envelope_size + 2 * (dock_play + dock_rim) * [1, 1], center = true);
        translate(console_place) square(console_size, center = true);
    }"""
    outlines = drawn("table-top.scad", footprints)
    assert len(outlines) == 5 + 4 + 5 + 1
    assert max(abs(point) for outline in outlines for point in outline) < SIZES.table_diameter / 2


def test_the_largest_part_fits_a_220_mm_print_bed():
    assert max(*SIZES.seat_lid, *SIZES.board_lid) <= 210
