"""The pages in a real browser."""

import re
from datetime import datetime

from playwright.sync_api import expect

from tablekeeper.api.view import Poster
from tests.web.daemon import until
from tests.web.moments import session
from tests.web.seats import button, prompt, sit, tap
from tests.web.visitor import guest

SOLVING = "press 1; press 2; keys 1 ##"
FITS = """() => {
    const page = document.documentElement;
    const tiny = [...document.querySelectorAll(".controls button")].filter(
        (each) => Math.min(each.offsetWidth, each.offsetHeight) < 44);
    return [page.scrollWidth, page.scrollHeight, tiny.length];
}"""
#: Lets a test hold back what the table sends, as a sleeping phone's radio does.
DOZY = """
const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", { set(hear) {
    const held = [];
    const send = this.send.bind(this);
    this.send = (text) => { if (text.includes('"answer"')) window.asleep = false; send(text); };
    set.call(this, hear && ((event) => { held.push(event); if (!window.asleep) held.splice(0).forEach(hear); }));
}});
window.shakes = [];
window.tones = 0;
navigator.vibrate = (pattern) => shakes.push(pattern);
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function () { tones++; start.call(this); };
"""  # noqa: E501


def phone_at(pages, site, seat, name="Zoë", script=None):
    phone = pages.phone("about:blank")
    if script:
        phone.add_init_script(script)
    phone.goto(f"{site.url}/seat")
    return sit(phone, seat, name)


def test_every_phase_fits_its_screen_and_shows_names_as_text(site, pages):
    phone = phone_at(pages, site, 1)
    tv = pages.open(f"{site.url}/scoreboard", (1280, 720), reduced_motion="reduce")
    for moment in session(site):
        prompt(phone).to_contain_text(site.view.seat(1).question.prompt[:8])
        expect(tv.locator(".headline")).to_contain_text(site.view.headline[:3])
        width, _, tiny = phone.evaluate(FITS)
        assert (moment, width, tiny, tv.evaluate(FITS)[:2]) == (moment, 360, 0, [1280, 720])
    for page in (phone, tv):
        expect(page.locator(".standings")).to_contain_text("<b>x</b>")


def test_a_phone_says_when_the_display_is_asking_something(site, pages):
    phone = phone_at(pages, site, 1)
    site.call(lambda: site.rig.table.show(Poster("Set-up")))
    expect(phone.get_by_text("Set-up: follow the table")).to_be_visible()


def test_a_phone_that_wakes_with_an_old_page_is_visibly_refused_and_catches_up(site, pages):
    phone = phone_at(pages, site.play(SOLVING), 2, script=DOZY)
    expect(button(phone, "Take envelope 3")).to_be_enabled()
    phone.evaluate("window.asleep = true")
    site.play("keys 1 12345; press 1")
    tap(phone, "Take envelope 3")
    expect(phone.locator("#news")).to_have_text("The table has moved on. Look again.")
    prompt(phone).to_contain_text("Mark Seat 1's notepad")
    assert [player.entry for player in site.view.scene.players] == [None, None]


def test_a_double_tap_is_one_move(site, pages):
    phone = phone_at(pages, site.play(SOLVING), 2)
    expect(button(phone, "Take envelope 3")).to_be_enabled()
    button(phone, "Take envelope 3").evaluate(
        """(first) => new Promise((done, fail) => {
            setTimeout(fail, 20000);
            const row = first.parentElement;
            first.click();
            first.click();
            new MutationObserver(() => row.textContent.includes("Let go") &&
                done(row.querySelector("button").click())).observe(row, { childList: true });
        })"""
    )
    expect(button(phone, "Let go of envelope 3")).to_be_enabled()
    assert site.report["seats"]["2"]["holding"] == 3


def test_a_challenged_phone_sounds_shakes_and_counts_by_the_tables_clock(site, pages):
    wrong_clock = f"Date.now = () => {datetime(1999, 1, 1).timestamp() * 1000};"
    phone = phone_at(pages, site.play(SOLVING), 1, script=DOZY + wrong_clock)
    site.play("keys 1 3")
    expect(button(phone, "Let go of envelope 3")).to_be_visible()
    phone.evaluate("[tones, shakes.length] = [0, 0]")
    site.play("keys 2 3")
    until(lambda: phone.evaluate("tones > 0 && shakes.length > 0"))

    site.play("wait 27.4")
    phone.evaluate("dispatchEvent(new Event('pageshow'))")  # virtual time leaps, as sleep does
    assert 2 < site.report["hourglass"]["seconds_left"] < 3
    expect(phone.get_by_role("timer")).to_have_text(re.compile("^[0-3]$"), timeout=15_000)
    site.play("wait 1.9")
    phone.evaluate("dispatchEvent(new Event('pageshow'))")
    expect(phone.get_by_role("timer")).to_have_text("0")  # while the table has 0.2 s to go
    prompt(phone).to_contain_text("challenges you")
    site.play("wait 3")
    prompt(phone).to_contain_text("Time is up")


def test_after_an_undo_five_phones_show_the_same_state(site, pages):
    """Two are tabs on the machine itself, which may play a seat in each."""
    code = site.invite()
    others = [guest(site.port, code, seat).page for seat in (3, 4, 5)]
    first = phone_at(pages, site, 1)
    second = pages.open(f"{site.url}/seat", context=first.context)
    tap(second, "Options", "Play another seat in this tab")
    sit(second, 2, "Ravi")
    site.play("keys 1 ##12345; press 1; " + "".join(f"keys {n} {n}#;" for n in range(1, 6)))
    site.play("press 1")
    expect(first.locator(".score")).to_have_text(["6", "1", "2", "3", "4"])
    tap(second, "Pause", "Open the menu", re.compile("^Undo"))
    for seat, tab in enumerate((first, second), start=1):
        expect(tab.locator(".score")).to_have_text(["0"] * 5)
        expect(tab.locator(".seat-header .badge")).to_have_text(str(seat))
    views = [other.now("view")["view"] for other in others]
    assert views[0] == views[1] == views[2]
    assert (views[0]["phase"], {seat["score"] for seat in views[0]["seats"]}) == ("grade", {0})


def test_a_guest_joins_plays_and_hands_on_by_keyboard_alone(site, pages):
    def reach(name):
        target = button(phone, name)
        expect(target).to_be_enabled()
        for _ in range(15):
            if target.evaluate("(each) => each === document.activeElement"):
                return phone.keyboard.press("Enter")
            phone.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {name}")

    code = site.invite()
    phone = pages.open(site.lan_url, (360, 640))
    pages.expect_errors("status of 403")
    expect(phone.get_by_role("textbox")).to_be_focused()
    phone.keyboard.type("12\n")
    expect(phone.get_by_role("alert")).to_contain_text("That is not the code")
    phone.keyboard.type(code)
    reach(re.compile("^Seat 2"))
    expect(phone.get_by_label("Your name")).to_be_focused()
    phone.keyboard.type("Zoë 2\n")
    reach("Choose The Die")
    reach("Start The Die")
    reach("Options")
    reach("Hand this seat on")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Pick your seat")
    assert (site.view.phase, site.view.seat(2).name) == ("guess", "Zoë 2")


def test_the_judges_page(start_site, pages):
    site = start_site(stored=True).play(f"name 1 <b>x</b>; {SOLVING}; keys 2 12345; press 2")
    judge = pages.phone(f"{site.url}/judge")
    tap(judge, "Undo Seat 2's shout")
    expect(button(judge, "Redo Seat 2's shout")).to_be_visible()
    tap(judge, "Play on")
    judge.get_by_label("Set to").fill("12")
    site.play("keys 1 1")  # news from the table must not wipe what is being typed
    expect(judge.locator(".standings")).to_contain_text("had 1/5")
    tap(judge, "Correct it")
    expect(judge.locator(".score")).to_have_text(["12", "0"])
    tap(judge, "End the game…", "End it")

    judge.get_by_role("link", name="Rules").tap()
    judge.get_by_label("Squares").fill("gain 2\r\n\r\n dubble")
    tap(judge, "Save")
    expect(judge.get_by_role("alert")).to_contain_text('“Squares” has "dubble" as square 2.')
    judge.get_by_label("Squares").fill("gain 2\n\n double")
    tap(judge, "Save")
    expect(button(judge, "Back to the table’s settings")).to_be_visible()
    assert site.play("keys 1 *#").view.scene.destination == 3

    judge.get_by_role("link", name="History").tap()
    judge.get_by_text("Ended early").tap()
    expect(judge.get_by_role("list", name="Steps")).to_contain_text("<b>x</b>")
    with judge.expect_download() as download:
        judge.get_by_role("link", name="All as CSV").tap()
    assert "<b>x</b>,12" in download.value.path().read_text()
    assert judge.evaluate(FITS)[0] == 360


_ASK_WHILE_CLOSING = """async () => {
  const { Line } = await import("/static/socket.js");
  let socket;
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      socket = this;
    }
  };
  const line = new Line("/live");
  await new Promise((greeted) => line.on("hello", greeted));
  socket.close();
  return line.ask("ping");
}"""


def test_nothing_is_sent_on_a_line_that_is_closing(daemon, pages):
    page = pages.open(f"{daemon.url.rstrip('/')}/scoreboard")
    assert page.evaluate(_ASK_WHILE_CLOSING)["error"].startswith("No connection")
    assert pages.errors == []
