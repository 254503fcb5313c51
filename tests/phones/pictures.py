"""Makes the manual's pictures of the pages: python -m tests.phones.pictures"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.phones.checks import WATCH_VIEWS, catch_up
from tests.phones.guests import Guests
from tests.phones.moments import evening
from tests.programs import ROOT, need
from tests.web.conftest import Pages
from tests.web.site import Site

NAMES = {1: "Zoë", 2: "Marek", 3: "Inés", 4: "Ravi", 5: "Gran"}
PHONE, GAP = (360, 600), 16

#: Each picture is a row of pages, each at some moment of the evening.
PICTURES = {
    "phones": ["own adigma-solve", "own die-roll", "own mediums-move", "own any-turn"],
    "one-phone": [
        "shared adigma-light",
        "shared adigma-grade",
        "shared adigma-uncover",
        "shared mediums-tally",
    ],
    "scoreboard": ["tv adigma-solve"],
}


def _take(pages, site, seats):
    guests = Guests(site, pages, [None])
    role = "own" if len(seats) == 1 else "shared"
    phone = guests.phone({seat: NAMES[seat] for seat in seats}, PHONE, script=WATCH_VIEWS)
    shown = {role: phone, "tv": guests.tv(script=WATCH_VIEWS)}
    wanted = {shot for row in PICTURES.values() for shot in row}
    for moment in evening(site, NAMES):
        for name, page in shown.items():
            if f"{name} {moment}" in wanted:
                catch_up(page, site)
                page.evaluate("document.getElementById('news').hidden = true")
                yield f"{name} {moment}", Image.open(io.BytesIO(page.screenshot()))


def main():
    shots = {}
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=need("chromium-headless-shell", "chromium"), args=["--no-proxy-server"]
        )
        for seats in ((1,), (1, 2, 3, 4)):
            site, pages = Site(Path(data)), Pages(lambda _device: browser)
            shots.update(_take(pages, site, seats))
            pages.close()
            site.close()
    for name, row in PICTURES.items():
        width, height = shots[row[0]].size
        picture = Image.new("RGB", (len(row) * (width + GAP) - GAP, height), "white")
        for index, shot in enumerate(row):
            picture.paste(shots[shot], (index * (width + GAP), 0))
        picture.save(ROOT / "docs" / "pictures" / f"{name}.jpg", quality=88, subsampling=0)


if __name__ == "__main__":
    main()
