"""What a guest does with a phone."""

from playwright.sync_api import expect

# Playwright would wait for the tap guard by itself, but looks only twice a second.
_RESTED = """async (button) => {
    for (let looks = 0; looks < 100 && "resting" in button.dataset; looks++)
        await new Promise((later) => setTimeout(later, 10));
    window.onclick = () => { window.tapWasTaken = true; };
    window.tapWasTaken = false;
}"""

_OFFERED = """async (selector) => {
    for (let looks = 0; looks < 3000 && !document.querySelector(selector); looks++)
        await new Promise((later) => setTimeout(later, 10));
    return document.querySelector(selector).ariaLabel;
}"""


def touch(target, how="tap"):
    """One tap that counts. News from the table can make the guard ignore one that is under way."""
    leads_away = target.evaluate("(each) => each.matches('a')")
    while True:
        target.evaluate(_RESTED)
        getattr(target, how)()
        if leads_away or target.page.evaluate("window.tapWasTaken ?? true"):
            return


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def tap(page, *names):
    for name in names:
        touch(button(page, name))


def choose(page, game):
    """From the shelf, which lists only the latest games until it is searched."""
    page.get_by_role("searchbox").fill(game)
    touch(page.get_by_role("list", name="Games").get_by_role("button", name=game, exact=True))


def seat_button(page, seat):
    return page.get_by_role("region", name="Seats").get_by_role("button").nth(seat - 1)


def sit(page, seat, name):
    touch(seat_button(page, seat))
    shown(page).to_have_text(f"Seat {seat}")
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    shown(page).to_contain_text(name)
    return page


def shown(page):
    return expect(page.get_by_role("heading", level=1))


def prompt(page):
    return expect(page.locator(".prompt h2"))


def offered(page, selector):
    """The label of the first such control, once there is one and no reply is awaited."""
    return page.evaluate(_OFFERED, f".controls:not([aria-busy]) {selector}")
