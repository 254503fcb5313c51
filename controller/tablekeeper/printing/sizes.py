"""Sizes that the table's mounts fix, in millimetres.

Each constant here, and in a game's `paper/sizes.py`, repeats the value of the same name in
hardware/mounts/dimensions.scad, which explains it. The wheel does not hold that file.
"""

MAGNET_DIAMETER = 6
STICKER_DIAMETER = 25
PIECE_BASE_DIAMETER = 30
PAD_TARGET_DIAMETER = 60
