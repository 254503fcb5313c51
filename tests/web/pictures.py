"""Makes the pictures of docs/phones.md: python -m tests.web.pictures"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.programs import ROOT, need
from tests.web.conftest import Pages
from tests.web.moments import session
from tests.web.seats import sit
from tests.web.site import Site

NAMES = {1: "Zoë", 2: "Marek", 3: "Inés", 4: "Ravi", 5: "Gran"}
PHONE, GAP = (360, 640), 16


def _shot(page, site):
    expect(page.locator("#page")).to_contain_text(f"Round {site.view.round}")
    page.wait_for_timeout(800)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def _take(pages, site):
    size = {"width": PHONE[0], "height": PHONE[1]}
    phone = sit(pages.phone(f"{site.url}/seat"), 1, NAMES[1])
    judge = pages.open(f"{site.url}/judge", PHONE)
    tv = pages.open(f"{site.url}/scoreboard", (1280, 720))
    phone.set_viewport_size(size)
    wanted = {"adigma-solve": (phone, tv), "die-roll": (phone,), "mediums-move": (phone, judge)}
    return [_shot(page, site) for moment in session(site, NAMES) for page in wanted.get(moment, ())]


def main():
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        site = Site(Path(data))
        browser = playwright.chromium.launch(executable_path=need("chromium"))
        first, tv, *others = _take(Pages(browser), site)
        site.close()
    row = Image.new("RGB", (4 * (PHONE[0] + GAP) - GAP, PHONE[1]), "white")
    for index, picture in enumerate((first, *others)):
        row.paste(picture, (index * (PHONE[0] + GAP), 0))
    for name, picture in (("phones", row), ("scoreboard", tv)):
        picture.save(ROOT / "docs" / "pictures" / f"{name}.jpg", quality=88, subsampling=0)


if __name__ == "__main__":
    main()
