"""A person at the virtual table's page, with a real mouse."""

from playwright.sync_api import expect

from tests.web.daemon import until
from tests.web.seats import touch


class TablePage:
    def __init__(self, page, daemon):
        self.page = page
        self.daemon = daemon
        self.guide = page.locator("#guide")
        expect(page.locator(".seat")).to_have_count(5)

    def _middle(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def press(self, *buttons):
        for button in buttons:
            self._push(f"press {button}")

    def keys(self, seat, keys):
        for key in keys:
            self._push(f"keys {seat} {key}")

    def button(self, act):
        return self._middle(self.page.locator(f'[data-act="{act}"]').first)

    def _push(self, act):
        self.page.mouse.click(*self.button(act))

    def slip(self, seat):
        return self.page.locator(f'.seat[data-seat="{seat}"] .slip')

    def number_box(self, seat):
        return self.slip(seat).get_by_role("textbox")

    def types(self, seat, text):
        self.number_box(seat).clear()
        self.number_box(seat).press_sequentially(text)

    def thing(self, name):
        return self.page.locator(f'[data-item="{name}"]')

    def spot(self, name):
        return self._middle(self.page.locator(f'[data-spot="{name}"]'))

    def grip_of(self, name):
        """Near its lower left, which shows even when things overlap."""
        thing = self.page.locator(f'[data-item="{name}"][tabindex]')
        thing.hover(trial=True, position={"x": 8, "y": thing.bounding_box()["height"] * 0.65})
        box = thing.bounding_box()
        return box["x"] + 8, box["y"] + box["height"] * 0.65

    def drag(self, name, spot):
        mouse = self.page.mouse
        mouse.move(*self.grip_of(name))
        mouse.down()
        mouse.move(*self.spot(spot), steps=2)
        mouse.up()

    def sees(self, name, spot):
        expect(self.thing(name)).to_have_attribute("data-at", spot)

    def reaches(self, phase):
        expect(self.page.locator("body")).to_have_attribute("data-phase", phase)

    def click(self, label, role="button"):
        touch(self.page.get_by_role(role, name=label, exact=True), "click")

    def reports(self, path, value):
        def found():
            report = self.daemon.report
            for step in path.split("."):
                report = (report or {}).get(step)
            return report

        until(lambda: found() == value)

    def shows_every_hint_whole(self):
        for width, height in ((820, 1180), (1024, 768), (1440, 900), (1366, 768)):
            self.page.set_viewport_size({"width": width, "height": height})
            assert self.page.evaluate(_CUT_HINTS) == []

    def oled(self):
        """The canvas, as the bytes of a 128 x 64 picture with one byte a pixel."""
        return bytes(self.page.locator("#oled").evaluate(_READ_PIXELS))


_CUT_HINTS = """async () => {
  for (const frame of [1, 2]) await new Promise(requestAnimationFrame);
  const cut = (it) => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth;
  return [...document.querySelectorAll(".slip")].filter(cut).map((slip) => slip.textContent);
}"""

_READ_PIXELS = """(canvas) => {
  const small = new OffscreenCanvas(128, 64).getContext("2d");
  small.imageSmoothingEnabled = false;
  small.drawImage(canvas, 0, 0, 128, 64);
  const alphas = small.getImageData(0, 0, 128, 64).data.filter((_, n) => n % 4 === 3);
  return [...alphas].map((alpha) => (alpha ? 255 : 0));
}"""
