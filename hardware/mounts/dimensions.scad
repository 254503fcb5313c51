// The sizes that the mounts and the paper kit share, in millimetres.
// Tests read this file: keep to one `name = literal;` on a line. A size is [width, height].
// On every piece, the origin is the bottom left corner, with x to the right and y up.

// ENVELOPE, seen from its FRONT, the face with the window. The mouth is the top edge.
// Front and back are one piece, folded along the bottom, with a glue flap on each side.
// It lies in its dock front DOWN. Its top right corner is cut off, so it fits one way only.
envelope_size = [102, 126];
envelope_flap = 12;
envelope_corner_cut = 16; // along each of the two edges
// The window of envelope 1, 2, 3, 4 and 5, by its centre.
window_size = [92, 19];
window_centres = [[51, 97], [51, 77], [51, 57], [51, 37], [51, 17]];
// The tag and the magnet go on the outside of the BACK. These centres are still as seen
// from the front, through the paper: looking at the back, x becomes 102 - x.
envelope_sticker = [51, 63];
envelope_magnets = [[8, 9], [51, 9], [94, 36], [8, 63], [30, 117]];

// CHALLENGE CARD, seen from its front. Its top right corner is cut like the envelope's.
challenge_card_size = [96, 122];
challenge_card_corner_cut = 12;
challenge_card_origin = [3, 1]; // where it rests in the envelope
band_size = [90, 20];
band_centres = [[48, 96], [48, 76], [48, 56], [48, 36], [48, 16]];

// BOARD, seen from above, printed side up. The spaces are evenly spread on a ring, clockwise
// from the lowest number at the top, and each has a sensor under its middle.
// A grille lies on the paper. It hides a rib's width round each space and round the centre,
// a spoke from the centre to each space, a spoke to the edge between each two, and the margin.
board_size = [130, 130];
board_centre = [65, 65];
board_centre_diameter = 50; // holds four tokens, and has no sensor
board_ring_radius = 42;
space_diameter = 22;
grille_rib = 1.6;
grille_margin = 2;
red_sensors = [[65, 107], [101.4, 86], [101.4, 44], [65, 23], [28.6, 44], [28.6, 86]];
blue_sensors = [[65, 107], [97.8, 91.2], [105.9, 55.7], [83.2, 27.2], [46.8, 27.2], [24.1, 55.7], [32.2, 91.2]];
green_sensors = [[65, 107], [94.7, 94.7], [107, 65], [94.7, 35.3], [65, 23], [35.3, 35.3], [23, 65], [35.3, 94.7]];
yellow_sensors = [[65, 107], [97.8, 91.2], [105.9, 55.7], [83.2, 27.2], [46.8, 27.2], [24.1, 55.7], [32.2, 91.2]];

// One kind of neodymium disc serves envelopes and tokens, either pole up.
magnet_diameter = 6;
magnet_thickness = 1;
// A token's magnet is in the middle of its underside, with at most token_skin below it.
token_diameter = 20;
token_thickness = 4;
token_skin = 0.6;

// Tags go in the middle of the back of a square or a card, and under a piece's base.
sticker_diameter = 25;
square_size = [45, 45];
mediums_card_size = [57, 87];
piece_base_diameter = 30;

// A disc of paper, stuck on a seat's lid over the middle of the reader's aerial.
pad_target_diameter = 60;
