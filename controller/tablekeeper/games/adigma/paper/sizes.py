"""Adigma's sizes, in millimetres. They repeat the mounts' values, as `printing.sizes` does."""

ENVELOPE_SIZE = (102, 126)
ENVELOPE_CORNER_CUT = 16
ENVELOPE_STICKER = (51, 63)
ENVELOPE_MAGNETS = ((8, 9), (51, 9), (94, 36), (8, 63), (30, 117))
ENVELOPE_FLAP = 12
WINDOW_SIZE = (92, 19)
WINDOW_CENTRES = ((51, 97), (51, 77), (51, 57), (51, 37), (51, 17))

CHALLENGE_CARD_SIZE = (96, 122)
CHALLENGE_CARD_CORNER_CUT = 12
BAND_SIZE = (90, 20)
BAND_CENTRES = ((48, 96), (48, 76), (48, 56), (48, 36), (48, 16))

SQUARE_SIZE = (45, 45)
