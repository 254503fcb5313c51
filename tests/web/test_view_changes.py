"""A page is sent only what has changed in the view."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablekeeper.engine.commands.lobby import ChooseGame
from tablekeeper.web.view_changes import change
from tests.web.client import Client, changed

LONG = "long enough to be worth not repeating " * 6
VALUES = st.recursive(
    st.sampled_from([None, 2, 3, "", LONG]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab0"), inner),
    max_leaves=8,
)
EVERYBODY = "; ".join(f"press {seat}; name {seat} Bartholomäus {seat}" for seat in range(1, 9))
PRESSES = ("keys 1 #", "press roll", "press 1", "press menu", "press menu", "keys table #")


@settings(max_examples=200)
@given(VALUES, VALUES)
def test_a_change_leads_from_any_value_to_any_other(old, new):
    assert changed(old, json.loads(json.dumps(change(old, new)))) == new


@pytest.mark.parametrize("preset", [None, "Five dice", "Points"])
def test_a_press_sends_a_page_less_than_eight_kilobytes(site, preset):
    here = Client(site.port, here=True)
    site.play(EVERYBODY)
    site.call(lambda: site.rig.table.submit(ChooseGame("any", preset)))
    page = here.open("/live?language=de")
    page.now("view")
    a_long_sheet = "pace 0; keys table " + "12345#" * 8 * 20 if preset == "Points" else "wait 1"
    for script in (*PRESSES, a_long_sheet, "keys table 1#", "press menu; keys 1 *5", "keys 1 #"):
        page.heard.clear()
        site.play(script)
        view = page.now("view")["view"]
        assert script == a_long_sheet or sum(len(each.encode()) for each in page.heard) < 8000
    assert view["phase"] == "over"
    assert view == here.open("/live?language=de").now("view")["view"]
