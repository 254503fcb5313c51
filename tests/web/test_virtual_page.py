"""The virtual table in Chromium, against the real daemon."""

import json
import re
import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.rig import Rig
from tests.web.daemon import until
from tests.web.virtual_page import TablePage

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PLAIN_PATH = '[adigma]\nsquares = ["gain 2", "gain 2", "gain 2", "gain 2", "gain 2", "gain 2"]'


@pytest.fixture
def sit(pages):
    def sit(daemon, size=(1366, 768), **options):
        options = {"reduced_motion": "reduce", **options}
        return TablePage(pages.open(daemon.url, size, **options), daemon)

    return sit


def replays(table, tmp_path):
    with table.page.expect_download() as saving:
        table.page.get_by_role("link", name="Save a script").click()
    script = tmp_path / "saved.txt"
    saving.value.save_as(script)
    assert "\nexpect phase" in script.read_text()
    config = table.daemon.folder / "table.toml"
    command = [sys.executable, "-m", "tablekeeper", "play", script, "--config", config]
    played = subprocess.run(command, capture_output=True, text=True)
    assert (played.returncode, played.stderr) == (0, "")


def test_a_round_of_adigma_by_dragging_and_clicking(start_daemon, sit, tmp_path):
    table = sit(start_daemon(PLAIN_PATH))
    table.press(1)
    table.drag("piece-4", "pad-4")
    table.sees("piece-4", "path-0")
    table.keys(1, "##")
    table.reaches("solve")

    table.drag("envelope-5", "pad-4")
    for envelope in "1234":
        for spot in ("pad-1", f"dock-{envelope}"):
            table.drag(f"envelope-{envelope}", spot)
            table.sees(f"envelope-{envelope}", spot)
    table.press(1)
    expect(table.guide).to_contain_text("still needs envelope 5")
    table.keys(1, "5")
    expect(table.page.locator('.seat[data-seat="4"] .slip')).to_contain_text("challenges you")
    expect(table.page.locator('.seat[data-seat="4"] .led')).to_have_class("led blinking")
    expect(table.page.get_by_role("timer")).to_have_text(re.compile(r"\d+ s"))
    table.shows_every_hint_whole()
    table.drag("envelope-5", "pad-1")
    table.press(1)
    table.reaches("grade")

    table.types(1, "3\n")
    table.keys(4, "9")
    expect(table.number_box(4)).to_have_value("9")
    table.types(4, "5#")
    table.press(1)
    table.reaches("advance")
    table.drag("piece-1", "path-4")
    table.keys(4, "2#")
    table.press(1)
    table.reaches("uncover")
    table.drag("square-at-2", "pad-4")
    expect(table.thing("square-at-2")).to_have_attribute("title", re.compile("Gain 2 coins"))
    table.press("roll")
    table.reaches("prepare")

    seats = table.daemon.report["seats"]
    assert [(seat["square"], seat["score"]) for seat in seats.values()] == [(4, 4), (2, 3)]
    expect(table.page.locator('.seat[data-seat="1"] .coin')).to_have_count(4)
    replays(table, tmp_path)


def test_the_die_game_by_keyboard(start_daemon, sit, tmp_path):
    table = sit(start_daemon("[die]\nrounds = 2"))
    page = table.page
    table.click("The Die")
    page.get_by_role("button", name="Seat 2's big button").press("Enter")
    page.keyboard.press("Tab")
    for keys in (["Enter", "4"], ["1"]):
        for key in keys:
            page.keyboard.press(key)
        for key in ("Shift+Tab", "Space", "Tab"):
            page.keyboard.press(key)
    table.reaches("over")
    rolls = table.daemon.report["rolls"]
    assert [roll["guesses"] for roll in rolls] == [{"2": 4}, {"2": 1}]
    die = page.get_by_role("img", name=f"The die shows {rolls[-1]['result']}")
    expect(die.locator(".pip")).to_have_count(rolls[-1]["result"])
    expect(page.locator('.die-sheet [data-seat="2"] .rolled')).to_have_text(["4", "1"])
    replays(table, tmp_path)

    page.get_by_role("button", name="menu").focus()
    page.keyboard.down("Space")
    expect(table.guide).to_contain_text("Follow the table's display")
    page.keyboard.up("Space")
    page.get_by_role("link", name="Save a script").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("A held menu button")
    with page.expect_download() as saving:
        table.click("Save it anyway")
    assert "\nwarn This script checks nothing." in saving.value.path().read_text()


def test_the_mediums_by_touch_click_and_keyboard(daemon, sit):
    table = sit(daemon, (820, 1180), has_touch=True)
    page = table.page
    table.click("The Mediums")
    table.press(1, 3)
    table.keys(1, "#")
    table.click("Pass for everyone")

    def card_of(seat):
        card = page.locator(f'.card.wanted[data-at="hand-{seat}"]').last
        return card.get_attribute("data-item"), card.get_attribute("title").split()[1]

    card, first = card_of(1)
    finger = page.context.new_cdp_session(page)
    ends = {"touchStart": table.grip_of(card), "touchMove": table.spot("pad-1"), "touchEnd": None}
    for kind, point in ends.items():
        points = [{"x": point[0], "y": point[1]}] if point else []
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    table.sees(card, f"played-{first}")
    table.drag(f"token-{first}-1", f"space-{first}-5")

    card, second = card_of(3)
    page.touchscreen.tap(*table.grip_of(card))
    page.get_by_role("button", name="Put it here: on Seat 3's pad").tap()
    table.reports(f"seats.1.tokens.{first}", 5)
    table.thing(f"token-{second}-3").press("Enter")
    for _ in range(12):
        if page.evaluate("document.activeElement.dataset.target") != f"space-{second}-6":
            page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    table.sees(f"token-{second}-3", f"space-{second}-6")
    table.keys(3, "#")
    table.reports(f"seats.3.tokens.{second}", 6)


def lit_part(picture):
    """Frames wander by a pixel or two as time passes, to spare the panel."""
    return picture.crop(picture.getbbox()).tobytes()


def test_eight_tabs_stay_in_step_through_a_restart(daemon, sit, pages):
    pages.expect_an_outage()
    first = sit(daemon, (620, 385))
    tabs = [first, *(sit(daemon, context=first.page.context) for _ in range(7))]
    lobby = lit_part(Rig().screen().convert("L"))
    until(lambda: lit_part(Image.frombytes("L", (128, 64), tabs[-1].oled())) == lobby)
    tabs[1].press(1, 2)
    tabs[2].reports("seats.2.name", "Seat 2")
    tabs[2].keys(1, "##")
    tabs[3].page.bring_to_front()  # a tab at the back draws few frames, and a drag waits for some
    tabs[3].drag("envelope-3", "pad-2")
    for tab in tabs:
        tab.sees("envelope-3", "pad-2")
    first.reports("seats.2.holding", 3)

    daemon.stop()
    expect(first.guide).to_contain_text("not answering")
    daemon.start()
    for tab in tabs:
        expect(tab.guide).to_contain_text("Paused")
        tab.sees("envelope-3", "pad-2")
    tabs[4].press("menu")
    first.reports("paused", False)
    tabs[5].keys(1, "3")
    first.reports("hourglass.holder", 2)


def test_cables_power_sound_and_a_demo_to_take_over(daemon, sit):
    table = sit(daemon, reduced_motion="no-preference")
    page = table.page
    page.evaluate(_COUNT_SOUNDS)
    table.press(1, 2)
    table.keys(1, "#")
    table.reaches("prepare")
    until(lambda: page.evaluate("sounds"))

    table.click("Cables and power")
    table.click("The display", "switch")
    table.reports("faults", ["display"])
    until(lambda: not any(table.oled()))
    table.click("The display", "switch")
    table.click("Cut the power")
    expect(table.guide).to_contain_text("The table is off")
    expect(table.guide).to_contain_text("Paused")
    until(lambda: any(table.oled()))

    table.click("Watch a demo")
    table.click("Cancel")
    assert daemon.report["phase"] == "prepare"
    table.click("Watch a demo")
    table.click("End the game")
    expect(table.guide).to_contain_text("race to solve")
    table.press(5)
    expect(table.guide).not_to_contain_text("Demo")
    table.reports("seats.5.name", "Seat 5")


_COUNT_SOUNDS = """() => {
  const start = OscillatorNode.prototype.start;
  window.sounds = 0;
  OscillatorNode.prototype.start = function () { sounds++; start.call(this); };
}"""


def test_a_bad_message_gets_a_reason_and_harms_no_game(daemon):
    address = f"ws://127.0.0.1:{daemon.port}/table/live"

    def ask(socket, message):
        socket.send(message if isinstance(message, str) else json.dumps(message))
        while (reply := json.loads(socket.recv(30)))["type"] != "reply":
            pass
        return reply.get("error")

    with connect(address, origin=daemon.url, proxy=None) as socket:
        for line in ("press 1", "press 2", "keys 1 ##"):
            assert ask(socket, {"do": "act", "line": line}) is None
        until(lambda: daemon.report["phase"] == "solve")
        before = daemon.report
        for message, reason in [
            ("{", "cannot use"),
            ({"do": "act", "line": 3}, "cannot use"),
            ({"do": "act", "line": "keys 1 " + "1" * 999}, "cannot use"),
            ({"do": "act", "line": "pres 1"}, 'Did you mean "press"'),
            ({"do": "act", "line": "screen picture.png"}, "is not for the page"),
            ({"do": "move", "item": "envelope-1", "to": "dock-2"}, "cannot go there"),
            ({"do": "move", "item": "teapot", "to": "pad-1"}, "cannot go there"),
            ({"do": "demo", "game": "chess"}, 'no game "chess"'),
            ({"do": "demo", "game": "die"}, "Somebody is playing"),
        ]:
            assert reason in ask(socket, message)
        with pytest.raises(ConnectionClosed, match="too big"):
            ask(socket, "x" * 200_000)
    assert daemon.report == before


def test_a_page_of_another_origin_cannot_work_the_sensors(daemon):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{daemon.port}/table/live", origin="http://127.0.0.1", proxy=None)


def test_each_of_five_bunched_pieces_is_picked_up_by_itself(start_daemon, sit):
    table = sit(start_daemon(PLAIN_PATH))
    table.press(1, 2, 3, 4, 5)
    table.keys(1, "##")
    table.keys(1, "12345")
    table.press(1)
    table.reaches("grade")
    for seat in range(1, 6):
        table.keys(seat, "3#")
    table.press(1)
    table.reaches("advance")
    for seat in range(1, 6):
        piece = table.thing(f"piece-{seat}")
        box = piece.bounding_box()
        for across, down in ((0.5, 0.2), (0.68, 0.22), (0.5, 0.55), (0.5, 0.85)):
            table.page.mouse.click(
                box["x"] + across * box["width"], box["y"] + down * box["height"]
            )
            expect(piece).to_have_attribute("aria-pressed", "true")
            table.page.keyboard.press("Escape")
            expect(piece).to_have_attribute("aria-pressed", "false")
    table.page.locator('[data-act="unplug seat-2"]').click()
    expect(table.slip(2)).to_contain_text("are unplugged")
    expect(table.number_box(2)).to_have_count(0)


def test_the_light_adigma_on_the_pad_and_keypad_in_the_middle(start_daemon, sit):
    table = sit(start_daemon(PLAIN_PATH))
    table.click("Play the light way")
    table.drag("piece-2", "pad-table")
    table.sees("piece-2", "path-0")
    table.press("table")
    table.keys("table", "4##")
    expect(table.guide).to_contain_text("Nobody tracks the envelopes")
    table.press("table")
    table.keys("table", "4")
    expect(table.page.locator(".shared")).to_contain_text("For Seat 2")
    table.keys("table", "5#5##1#0##")
    table.reaches("uncover")
    table.drag("square-at-1", "pad-table")
    table.reports("seats.2.score", 6)
    violations = Axe().run(table.page).response["violations"]
    assert [v["id"] for v in violations if v["impact"] in ("serious", "critical")] == []


def test_every_word_of_the_pages_own_is_marked_for_translation(daemon, sit):
    """The daemon's words are checked in test_virtual_session.py."""
    table, received = sit(daemon), []
    page = table.page

    def mark_messages(route):
        source = route.fetch().text()
        marked = source.replace("  template.replace(", '  "⟦" + template.replace(')
        route.fulfill(body=marked, content_type="text/javascript")

    page.route("**/static/text.js", mark_messages)
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: received.append(f)))
    page.reload()
    table.press(1, 2)
    for keys, phase in (("##23", "solve"), ("2#", "guess"), ("3#", "play")):
        table.keys(1, keys)
        table.reaches(phase)
        expect(table.slip(1).locator(".hint").first).to_be_visible()
        words = {text.strip() for text in page.evaluate(_UNMARKED_WORDS)}
        assert {text for text in words if text not in "".join(received)} == {"Tablekeeper"}
        table.press("menu")
        table.keys(1, "*5#*")


_UNMARKED_WORDS = """() => {
  const shown = document.querySelectorAll("#stage *:not(#languages button, .thing)");
  const texts = [...shown].flatMap((element) => [
    ...[...element.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data),
    element.getAttribute("title") ?? "",
    element.getAttribute("aria-label") ?? "",
  ]);
  return texts.filter((text) => /[a-z]{2}/i.test(text) && !text.includes("⟦"));
}"""


def test_a_demo_asks_before_it_takes_the_players_names(daemon, sit):
    table = sit(daemon)
    name = table.page.get_by_role("textbox", name="The name at seat 3")
    name.fill("Ann")
    name.press("Enter")
    expect(table.page.get_by_role("region", name="Ann")).to_be_visible()
    table.click("Watch a demo")
    expect(table.page.get_by_role("alertdialog")).to_contain_text("Ann leaves the table")
    table.click("Clear the table")
    table.reports("seats.1.name", "Zoë")
