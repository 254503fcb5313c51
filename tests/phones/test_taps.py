"""A tap that was meant for something else does nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.seats import button, tap

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SOLVING = "press 1; press 2; keys 1 ##"

#: Lets a test stop the page's clock, so that a busy machine cannot stretch a double tap.
STOPWATCH = """
const running = performance.now.bind(performance);
performance.now = () => window.stoppedAt ?? running();
"""


def double_tap(page, name, changed):
    """Two taps on one spot, 0.3 s apart. The page has `changed` before the second."""
    target = button(page, name)
    expect(target).to_be_enabled()
    box = target.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.evaluate("window.stoppedAt = performance.now()")
    page.touchscreen.tap(*spot)
    expect(changed).to_be_visible()
    page.evaluate("stoppedAt += 300; window.clicks = 0")
    page.evaluate("addEventListener('click', () => clicks++, { once: true })")
    page.touchscreen.tap(*spot)
    assert page.evaluate("clicks") == 0
    page.evaluate("delete window.stoppedAt")


@pytest.mark.parametrize("number", [1, 5])
def test_a_second_tap_after_challenge_does_not_take_the_envelope(table, number):
    guests = table(f"{SOLVING}; keys 1 {number}")
    phone = guests.phone({2: "Ben"})
    challenge, received = re.compile(f"^Challenge .* {number}"), f"I have envelope {number} now"
    expect(button(phone, challenge)).to_be_enabled()
    box = button(phone, challenge).bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    phone.touchscreen.tap(*spot)
    expect(button(phone, received)).to_be_enabled()  # the guard against double taps is over
    assert phone.evaluate("([x, y]) => !document.elementFromPoint(x, y).closest('button')", spot)
    assert guests.site.report["seats"]["1"]["holding"] == number

    tap(phone, received, re.compile("slip"))
    guests.until(lambda view: view.scene.envelopes[number - 1].free)
    assert guests.site.report["seats"]["2"]["held"] == []


def test_a_double_tap_undoes_one_step(table):
    guests = table(f"{SOLVING}; keys 2 12345; press 2")
    phone = guests.phone({1: "Ann"}, script=STOPWATCH)
    guests.play("press menu; keys 1 *")
    double_tap(phone, re.compile("^Undo"), button(phone, re.compile("^Redo")))
    assert guests.site.view.phase == "solve"


def test_a_button_that_another_player_changes_ignores_the_tap_on_its_way(table):
    guests = table(SOLVING)
    phone = guests.phone({2: "Ben"}, script=STOPWATCH)
    take = button(phone, "Take envelope 3")
    expect(take).to_be_enabled()
    box = take.bounding_box()
    phone.evaluate("window.stoppedAt = performance.now()")
    guests.play("keys 1 3")
    expect(take).to_be_hidden()
    phone.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    tap(phone, "Pause")  # it has not changed, so it works; and the table takes taps in order
    guests.until(lambda view: view.menu)
    assert guests.site.report["challenges"] == []
