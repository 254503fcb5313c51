"""Who may rule on a game from a page, and let a latecomer in."""

from tests.web.client import guest


def test_any_player_rules_until_there_is_a_referee(site):
    code = site.invite()
    ann, ben = (guest(site.port, code, seat).page for seat in (1, 2))
    host = guest(site.port, code).page
    site.play("keys 1 4#")
    assert host.ask("rule", action="cell", text="1 1 9") == "Take a seat first."
    assert ben.ask("rule", action="cell", text="1 1 5") is None
    assert ben.ask("rule", action="big") is not None

    site.play("press menu")
    assert host.ask("referee", asking=True) is None
    site.play("keys 1 #; wait 1; press menu; expect paused false")
    assert host.now("you")["referee"]
    for request in ({"do": "rule", "action": "winners", "text": "2"}, {"do": "admit", "seat": 5}):
        assert "referee" in ben.ask(**request)
    assert host.ask("rule", action="cell", text="2 1 7") is None
    assert ann.ask("answer", seat=1, question=ann.question(1), answer="cell", text="1 6") is None
    assert site.report["sheet"][0]["cells"] == {"1": 6, "2": 7}


def test_a_latecomer_lets_only_themselves_in_and_nobody_renames_them(site):
    code = site.invite()
    ann = guest(site.port, code, 1).page
    site.play("keys 1 4#")
    late = guest(site.port, code, 3, "Kim").page
    assert "next game" in late.ask("admit", seat=4)
    assert "does not play seat 3" in ann.ask("admit", seat=3, name="Lu")
    assert late.ask("admit", seat=3, score=8) is None
    assert [(seat["name"], seat["score"]) for seat in site.report["seats"].values()][1] == (
        "Kim",
        8,
    )
