"""Makes the manual's picture of the paper kit again: `python -m docs.pictures.paper`."""

import io
import subprocess
from pathlib import Path

from PIL import Image

from tests.paper.kit import printed
from tests.programs import need

#: Each part, and which of its pages is shown.
PAGES = {
    "adigma-guide": 1,
    "adigma-envelopes": 2,
    "table-console": 1,
    "adigma-squares": 1,
    "table-keys": 1,
    "mediums-characters": 1,
    "mediums-boards": 3,
    "any-guide": 1,
}
ACROSS, WIDTH, HEIGHT, GAP = 4, 290, 410, 8


def page_of(part: str, number: int) -> Image.Image:
    command = [need("pdftoppm"), "-f", str(number), "-singlefile", "-r", "100", "-"]
    picture = subprocess.run(command, input=printed(part).data, capture_output=True, check=True)
    return Image.open(io.BytesIO(picture.stdout)).resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS)


def main() -> None:
    size = ACROSS * (WIDTH + GAP) + GAP, len(PAGES) // ACROSS * (HEIGHT + GAP) + GAP
    sheet = Image.new("RGB", size, "#d9d5cc")
    for place, (part, number) in enumerate(PAGES.items()):
        row, column = divmod(place, ACROSS)
        corner = GAP + column * (WIDTH + GAP), GAP + row * (HEIGHT + GAP)
        sheet.paste(page_of(part, number), corner)
    sheet.quantize(method=Image.Quantize.MAXCOVERAGE).save(
        Path(__file__).with_name("paper-kit.png"), optimize=True
    )


if __name__ == "__main__":
    main()
