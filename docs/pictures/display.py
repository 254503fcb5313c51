"""Makes the pictures of docs/display.md again: `python -m docs.pictures.display`."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from tests.display.moments import FAMILY, picture, session
from tests.display.panel_rig import challenged

ZOOM, RIM, GAP = 2, 8, 8
SHEETS = {
    "lobby": ("lobby", "die", "timer"),
    "solve": ("solve", "challenge", "overdue"),
    "bank": ("shout", "grade-typing", "advance"),
    "path": ("uncover", "surprise", "standings"),
    "menu": ("moved", "menu-redo", "menu-number"),
    "alerts": ("refused", "fault", "invitation"),
}


def side_by_side(screens: Sequence[Image.Image]) -> Image.Image:
    width, height = 128 * ZOOM + 2 * RIM, 64 * ZOOM + 2 * RIM
    sheet = Image.new("LA", (len(screens) * (width + GAP) - GAP, height))
    for place, screen in enumerate(screens):
        left = place * (width + GAP)
        sheet.paste((0, 255), (left, 0, left + width, height))
        large = screen.resize((128 * ZOOM, 64 * ZOOM), Image.Resampling.NEAREST)
        sheet.paste(large.convert("LA"), (left + RIM, RIM))
    return sheet


def main() -> None:
    here = Path(__file__).parent
    screens = {moment: picture(rig).image for moment, rig in session(FAMILY)}
    for name, moments in SHEETS.items():
        sheet = side_by_side([screens[moment] for moment in moments])
        sheet.save(here / f"display-{name}.png", optimize=True)
    rig = challenged().play("wait 6")
    first, *rest = (
        side_by_side([picture(rig, step / 25).image]).convert("L") for step in range(150)
    )
    first.save(here / "display-sand.gif", save_all=True, append_images=rest, duration=40, loop=0)


if __name__ == "__main__":
    main()
