"""Reads a die's face from pixels, as an eye would."""

from PIL import ImageDraw, ImageOps


def pips_in(image):
    """How many dark patches are closed in by light ones. Give it a picture of the die alone."""
    image = ImageOps.expand(image.convert("L"), 1)
    patches = 0
    while (dark := image.tobytes().find(0)) >= 0:
        ImageDraw.floodfill(image, (dark % image.width, dark // image.width), 255)
        patches += 1
    return patches - 1
