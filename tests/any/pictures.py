"""Makes the pictures of docs/any-game.md again: `python -m tests.any.pictures`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from docs.pictures.display import side_by_side
from tablekeeper.engine.commands.lobby import ChooseGame
from tests.any.moments import at
from tests.display.moments import picture
from tests.phones.checks import WATCH_VIEWS, catch_up
from tests.phones.guests import Guests
from tests.programs import ROOT, need
from tests.web.conftest import Pages
from tests.web.site import Site

PHONE, TV, GAP = (360, 600), (1066, 600), 16
FILLED = {1: (3, 2), 2: (8, 6), 4: (12, 8), 6: (18, 24), 10: (25, 0), 11: (30, 30)}


def shots(pages, site):
    guests = Guests(site, pages, [None])
    phone, tv = guests.phone({1: "Zoë"}, PHONE, script=WATCH_VIEWS), guests.tv(script=WATCH_VIEWS)
    tv.set_viewport_size(dict(zip(("width", "height"), TV, strict=True)))

    def shot(page):
        catch_up(page, site)
        return Image.open(io.BytesIO(page.screenshot()))

    site.call(lambda: site.rig.table.submit(ChooseGame("any", "Chess 3+2")))
    site.play("press 2; name 2 Arun; keys 1 #; wait 9; press 1; wait 4; press 2")
    yield shot(phone)
    site.play("press menu; keys 1 *5#*")
    site.call(lambda: site.rig.table.submit(ChooseGame("any", "Five dice")))
    site.play("keys 1 #")
    for row, (first, second) in FILLED.items():
        site.play(f"cell 1 {row} {first}; cell 2 {row} {second}")
    site.play("chance 5; chance 2; chance 5; chance 5; chance 1; press roll; keys 1 134; wait 5")
    yield from (shot(phone), shot(tv))


def main():
    folder = ROOT / "docs" / "pictures"
    screens = [picture(at(name), later=1).image for name in ("chess", "offers", "points")]
    side_by_side(screens).save(folder / "display-any.png", optimize=True)
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=need("chromium-headless-shell", "chromium"), args=["--no-proxy-server"]
        )
        site, pages = Site(Path(data), stored=True), Pages(lambda _device: browser)
        row, left = Image.new("RGB", (2 * (PHONE[0] + GAP) + TV[0], TV[1]), "white"), 0
        for shot in shots(pages, site):
            row.paste(shot, (left, 0))
            left += shot.width + GAP
        pages.close()
        site.close()
    row.save(folder / "any-game.jpg", quality=85, subsampling=0)


if __name__ == "__main__":
    main()
