"""Phones and TVs that have been let in to one table."""

from playwright.sync_api import expect

from tests.web.daemon import until

#: What an iPhone SE leaves for a page.
SMALL_PHONE = (375, 553)

# Many tests do not look at sitting down, and this is much quicker than tapping through it.
_SIT = """async ([seat, name]) => {
    const { Connection } = await import("/static/socket.js");
    window.sitting ??= new Connection("/live");
    if (!sitting.open) await new Promise((greeted) => sitting.on("hello", greeted));
    const { error } = await sitting.ask("sit", { seat, name, replacing: true });
    if (error) throw new Error(error);
}"""


class Guests:
    def __init__(self, site, pages, devices, machine=None):
        self.site, self.pages, self.devices, self.machine = site, pages, devices, machine
        self._code = site.invite()

    def play(self, script):
        self.site.play(script)
        return self

    def open(self, path, size, script="", device=0, **options):
        """`script` runs in the page before its own."""
        options = {"has_touch": True, "reduced_motion": "reduce", **options}
        page = self.pages.open("about:blank", size, device=self.devices[device], **options)
        page.add_init_script(script)
        page.goto(f"{self.site.lan_url}{path}#{self._code}")
        page.wait_for_url(f"{self.site.lan_url}{path}")  # the page for the code has a main too
        page.wait_for_selector("#page > main")
        return page

    def phone(self, names=None, size=SMALL_PHONE, **options):
        """A phone that plays these seats: {1: "Ann"}. With none, it is at the list of seats."""
        page = self.open("/seat", size, is_mobile=True, **options)
        for seat, name in (names or {}).items():
            page.evaluate(_SIT, [seat, name])
            if not self.site.view.seat(seat).phoned:  # in a game, the seat must agree
                self.play(f"press {seat}")
        if names:
            expect(page.locator(".seat-header")).to_be_visible()
        return page

    def tv(self, **options):
        return self.open("/scoreboard", (1280, 720), **options)

    def until(self, condition):
        """Waits until `condition(view)` holds."""
        return until(lambda: condition(self.site.view))
