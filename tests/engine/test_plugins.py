"""Games from other packages: what they get for nothing, and what their faults cost."""

from pathlib import Path

import pytest
import tablekeeper_pig
from msgspec import Struct
from tablekeeper_pig import Pig

from tablekeeper import api
from tablekeeper.app.config import configure
from tablekeeper.engine.commands.lobby import ChooseGame
from tablekeeper.game_registry import installed_plugins
from tablekeeper.journal.memory import MemoryJournal
from tests.rig import Rig

STARTED = "keys 1 5; press 1; press 2; keys 1 #"


def pig(name="Pig", **changes):
    return type(name, (Pig,), {"__module__": Pig.__module__, **changes})


def broken(*arguments):
    raise IndexError("a mistake")


def restarted(rig, *plugins):
    """Another daemon, with other plug-ins, on the same journal."""
    stored = rig.hands.daemon.journal

    def reopen(clock, worker):
        journal = MemoryJournal(clock)
        vars(journal).update({**vars(stored), "_clock": clock})
        return journal

    return Rig(journal=reopen, plugins=plugins)


def test_pig_is_one_short_file():
    assert len(Path(tablekeeper_pig.__file__).read_text().splitlines()) <= 80


def test_a_game_of_rules_alone_gets_buttons_undo_resume_and_an_ending():
    rig = Rig(plugins=[Pig]).play(f"{STARTED}; chance 4; press 1")
    mine, others = (rig.view.seat(seat).question for seat in (1, 2))
    assert [(each.id, each.label) for each in mine.actions] == [("big", "Roll"), ("#", "Hold")]
    assert (others.actions, mine.light) == ((), "waited-for")
    rig.play("keys 1 #; expect seats.1.score 4; expect asking 2; power-cut; keys 1 *2")
    rig.play('expect seats.1.score 0; keys 1 5#; power-cut; expect phase "over"; expect winners []')
    rig.play('press menu; keys 1 *21; expect phase "play"; keys table #; expect seats.1.score 4')
    assert rig.screen().getbbox()


def test_the_lobby_reaches_more_than_nine_games():
    rig = Rig(plugins=[pig(key=f"pig{number}") for number in range(5, 13)])
    chosen = [rig.play(f"keys 1 {key}").report["game"] for key in "899999"]
    assert chosen == ["pig8", "pig9", "pig10", "pig11", "pig12", "pig9"]
    assert rig.table.submit(ChooseGame("pig11")) is None
    assert rig.report["game"] == "pig11"


@pytest.mark.parametrize(
    ("load", "reason"),
    [
        (lambda: __import__("no_such_module"), "No module named"),
        (lambda: exit(3), "SystemExit"),
        (lambda: object, "subclass"),
        (lambda: pig(key="die"), '"die" is taken'),
        (lambda: pig(key="web"), '"web" is taken'),
        (lambda: pig(key="../x"), "one short word"),
        (lambda: pig(key="bad", __init__=broken), "a mistake"),
        (lambda: pig(key="bad", players=range(2, 10)), "1 to 8"),
        (lambda: pig(key="bad", title=None), "must be text"),
    ],
)
def test_a_plug_in_that_cannot_be_loaded_is_named_and_costs_only_itself(load, reason, caplog):
    plugins = [("bad", load), ("pig", lambda: Pig)]
    registry = configure({"bad": {"target": 5}}, plugins=plugins).registry
    assert list(registry.games) == ["adigma", "die", "mediums", "any", "pig"]
    assert "bad cannot be loaded" in str(registry.problems[0])
    assert reason in caplog.text


@pytest.mark.expects_errors
@pytest.mark.parametrize("method", ["interpret", "apply"])
def test_a_move_that_raises_is_refused_and_the_game_can_still_be_ended(method):
    game = pig(question=lambda *_: api.Question("Go"), **{method: broken})
    rig = Rig(plugins=[game]).play(f'{STARTED}; press 1; expect refused "game-error"')
    assert rig.view.notice.text.startswith("Pig has a fault")
    rig.play('power-cut; keys 1 *5#; expect phase "over"')


@pytest.mark.expects_errors
def test_a_game_that_cannot_start_leaves_the_lobby_as_it_was():
    rig = Rig(plugins=[pig(start=broken)])
    rig.play(f'{STARTED}; expect refused "game-error"; keys 1 1#; expect phase "prepare"')


@pytest.mark.expects_errors
@pytest.mark.parametrize(
    "changes",
    [
        {"headline": broken},
        {"scene": broken},
        {"scene": lambda *_: object()},
        {"fields": lambda *_: None},
        {"question": lambda *_: None},
        {"headline": lambda *_: 7},
    ],
)
def test_a_game_that_cannot_be_shown_costs_only_that_game(changes):
    rig = Rig(plugins=[pig(**changes)]).play(f'{STARTED}; expect phase "lobby"')
    assert "Pig could not be resumed" in rig.view.notice.text
    rig.play('power-cut; keys 1 1#; expect phase "prepare"')


@pytest.mark.expects_errors
@pytest.mark.parametrize("plugins", [[], [pig(standing=broken)], [pig(state_type=int)]])
def test_a_stored_game_that_is_gone_or_broken_opens_the_lobby(plugins):
    rig = restarted(Rig(plugins=[Pig]).play(STARTED), *plugins)
    assert (rig.report["phase"], list(rig.report["seats"])) == ("lobby", ["1", "2"])
    assert "Pig could not be resumed" in rig.view.notice.text


def test_a_newer_version_of_a_game_upgrades_its_stored_states():
    class State(Struct, frozen=True):
        scores: dict[int, int]
        turn: int
        stake: int

        pot = property(lambda self: self.stake)

    def upgrade(game, state, version):
        return {**state, "stake": state["pot"] * version}

    newer = pig(state_type=State, state_version=2, upgrade=upgrade)
    rig = restarted(Rig(plugins=[Pig]).play(f"{STARTED}; chance 4; press 1"), newer)
    assert "has 4 at stake" in rig.play("press menu").view.headline


@pytest.mark.parametrize("name", ["sensed", "enrolment", "evening"])
@pytest.mark.parametrize("value", [b"7", b"{", b"\xff"])
def test_only_a_bad_kept_value_is_dropped(adigma, name, value):
    adigma.hands.daemon.journal._kept[name] = value
    rig = restarted(adigma)
    assert rig.report["phase"] == ("lobby" if name == "evening" else "solve")
    assert f'"{name}" was damaged' in rig.view.notice.text


def test_plugins_are_found_once_each(tmp_path, monkeypatch):
    def install(folder, name, entry_points):
        info = tmp_path / folder / f"{name}-1.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text(f"Name: {name}\n")
        (info / "entry_points.txt").write_text(entry_points)

    install("venv", "pig", "[tablekeeper.games]\npig = tablekeeper_pig:Pig\n[other]\nx = y\n")
    install("system", "pig", "[tablekeeper.games]\npig = older:Pig\n")
    monkeypatch.setattr("sys.path", [str(tmp_path / "venv"), str(tmp_path / "system")])
    assert [(name, load()) for name, load in installed_plugins()] == [("pig", Pig)]
