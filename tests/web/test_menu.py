"""What the menu offers a phone."""

import pytest

from tests.web.client import guest, referee

pytestmark = pytest.mark.slow


def labels(page, seat):
    return [
        each["label"] for each in page.now("view")["view"]["seats"][seat - 1]["question"]["actions"]
    ]


def test_under_a_referee_a_players_phone_has_only_what_it_may_do(site):
    host, ann = referee(site), guest(site.port, site.invite(), 1, "Ann").page
    site.play("press 2; keys 1 ##; press menu")
    assert ann.answer(1, "*") is None
    assert labels(ann, 1) == ["Resume", "Mute", "Phones"]
    assert None not in [ann.answer(1, key) for key in "2459"]
    assert ann.answer(1, "8") is None
    assert labels(ann, 1) == ["Show the code", "Back"]
    assert ann.answer(1, "3") is not None

    site.play("keys 1 *5")  # the keypad at her seat can still do anything
    assert ann.answer(1, "#") is not None
    assert host.page.ask("noreferee") is None
    assert ann.answer(1, "#") is None
    site.play('expect phase "over"')
