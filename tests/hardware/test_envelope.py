"""The sizes that the paper kit draws from."""

from math import dist

from hardware.tools.scad import read_sizes

SIZES = read_sizes()
#: What both A4 and Letter leave inside a printer's quarter-inch margins.
PRINTABLE = (210 - 12.7, 279.4 - 12.7)


def test_an_envelope_folds_from_one_sheet():
    width, height = SIZES.envelope_size
    assert width + 2 * SIZES.envelope_flap <= PRINTABLE[0]
    assert 2 * height <= PRINTABLE[1]


def test_each_window_shows_its_own_band_and_no_other():
    _, rest = SIZES.challenge_card_origin
    for window, band in zip(SIZES.window_centres, SIZES.band_centres, strict=True):
        slip = abs(window[1] - (band[1] + rest))
        assert slip + SIZES.window_size[1] / 2 <= SIZES.band_size[1] / 2
    assert SIZES.window_size[0] >= SIZES.band_size[0]


def test_the_card_stays_inside_the_cut_corner():
    card = sum(SIZES.challenge_card_origin) + sum(SIZES.challenge_card_size)
    corner = sum(SIZES.envelope_size) - SIZES.envelope_corner_cut
    assert card - SIZES.challenge_card_corner_cut <= corner


def test_a_magnet_is_clear_of_the_aerial_when_the_tag_is_over_it():
    aerial_corner = dist((0, 0), (SIZES.reader_size[0] / 2,) * 2)
    for magnet in SIZES.envelope_magnets:
        edge = dist(magnet, SIZES.envelope_sticker) - SIZES.magnet_diameter / 2
        assert edge >= aerial_corner + 10
        assert edge - SIZES.sticker_diameter / 2 >= 25


def test_a_tag_fits_on_everything_that_takes_one():
    sides = [*SIZES.square_size, *SIZES.mediums_card_size, SIZES.piece_base_diameter]
    assert SIZES.sticker_diameter + 4 <= min(sides)
