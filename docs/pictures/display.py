"""Makes the manual's pictures of the display again: `python -m docs.pictures.display`."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from tests.display.moments import EVENINGS, FAMILY, moments, picture
from tests.display.panel_rig import challenged

ZOOM, RIM, GAP = 2, 8, 8
MORE_NAMES = ("Ivy", "Hal", "Noor")
SHEETS = {
    "display-lobby": ("lobby", "preset", "die"),
    "display-solve": ("solve", "challenge", "overdue"),
    "display-bank": ("shout", "grade-typing", "advance"),
    "display-path": ("uncover", "surprise", "standings"),
    "display-menu": ("moved", "menu-redo", "menu-number"),
    "display-alerts": ("refused", "fault", "invitation"),
    "die-roll": ("die-guess", "die-hit", "die-over"),
    "die-records": ("die-guesses", "die-luck", "die-faces"),
    "mediums-round": ("deal", "move", "landed"),
    "mediums-scoring": ("count", "space", "scored-red"),
}
#: Each moment, and the seconds after it.
CLOSE_UPS = {"card": 0, "timer": 0, "die-hit": 0, "invitation": 5}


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
    here, screens, close_ups = Path(__file__).parent, {}, {}
    for evening in EVENINGS:
        for moment, rig in moments(evening, FAMILY[:4]):
            screens[moment] = picture(rig).image
            close_ups[moment] = picture(rig, CLOSE_UPS.get(moment, 0), large=True).image
    sheets = {name: [screens[moment] for moment in shown] for name, shown in SHEETS.items()}
    sheets["display-large"] = [close_ups[moment] for moment in CLOSE_UPS]
    crowd = {moment: picture(rig).image for moment, rig in moments("die", FAMILY + MORE_NAMES)}
    sheets["display-eight"] = [crowd[moment] for moment in ("die-lobby", "die-hit", "die-over")]
    for name, images in sheets.items():
        side_by_side(images).save(here / f"{name}.png", optimize=True)
    rig = challenged().play("wait 6")
    first, *rest = (
        side_by_side([picture(rig, step / 25).image]).convert("L") for step in range(150)
    )
    first.save(here / "display-sand.gif", save_all=True, append_images=rest, duration=40, loop=0)


if __name__ == "__main__":
    main()
