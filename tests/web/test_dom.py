"""Drawing a page again: clocks run on, and a field keeps what was typed until its value changes."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.slow]

DRAW = """async ([text, ticked, chosen]) => {
  const { h, render } = await import("/static/dom.js");
  const option = (value) => h("option", { value, selected: value === chosen }, value);
  render(
    (window.form ??= document.body.appendChild(h("form", { id: "trial" }))),
    h("input", { name: "line", value: text }),
    h("textarea", {}, text),
    h("input", { type: "checkbox", checked: ticked }),
    h("select", {}, ["a", "b", "c"].map(option)),
  );
}"""


def test_a_clock_counts_down_between_views(site, pages):
    page = pages.open(f"{site.url}/scoreboard")
    site.play("press 1; keys 1 4#")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"0:(?!59)\d\d"))


def test_an_edited_field_changes_only_when_it_is_drawn_with_another_value(site, pages):
    page = pages.open(f"{site.url}/scoreboard")
    page.evaluate(DRAW, ["first", False, "a"])
    line, lines, tick, choice = page.locator("#trial > *").all()

    def shows(text, ticked, chosen):
        expect(line).to_have_value(text)
        expect(lines).to_have_value(text)
        expect(tick).to_be_checked(checked=ticked)
        expect(choice).to_have_value(chosen)

    line.fill("typed")
    lines.fill("typed")
    tick.check()
    choice.select_option("b")
    page.evaluate(DRAW, ["first", False, "a"])
    shows("typed", True, "b")
    page.evaluate(DRAW, ["second", True, "b"])
    shows("second", True, "b")
    page.evaluate(DRAW, ["", False, "a"])
    shows("", False, "a")
