"""Every later version must open the data that an earlier one stored."""

import re
import shutil

import msgspec
import pytest
from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.journal import history, packs, store
from tablekeeper.journal.contract import Entry
from tablekeeper.journal.rows import FORMAT
from tests.acts import SHELF
from tests.journal.forms import broken, facts
from tests.journal.make_fixture import FIXTURES
from tests.journal.stored import JOURNAL

CONVERTED = ("evening.lobby.names", "evening.choices.light_way_asked", "enrolment.names")
"""What `journal/migration.py` takes out of old data."""


@pytest.fixture(params=range(1, FORMAT + 1), ids="format-{}".format)
def old(request, data):
    data.mkdir()
    shutil.copyfile(FIXTURES / f"{request.param}.sqlite3", data / JOURNAL)
    return request.param


def test_the_game_in_play_resumes_with_its_undo_history(old, start):
    rig = start()
    assert rig.hands.daemon.journal.warning is None
    assert (rig.report["game"], rig.report["phase"]) == ("adigma", "advance")
    scores = {seat["name"]: seat["score"] for seat in rig.report["seats"].values()}
    assert scores == {"Ann": 10, "Zoë": 6, "=1+1": 4}
    assert (rig.view.steps[-1], rig.view.redo) == ("Ann's advance", "Zoë's advance")
    rig.play("""
        expect paused true
        keys 1 *3222222
        expect phase "grade"
        expect seats.1.score 0
        keys 1 2
        expect seats.1.held [1, 2, 3, 4, 5]
        keys 1 3333333
        expect refused null
        press menu
        keys 3 0#
        press 1
        power-cut
        expect seats.1.square 3
        expect seats.2.square 2
    """)


def test_the_finished_games_keep_their_results(old, data):
    every = history.games(data)
    games = [*every[:3], every[-1]]
    assert [(g.game, g.status, [(p.seat, p.score, p.won) for p in g.players]) for g in games] == [
        ("adigma", "finished", [(1, 0, False), (2, 0, False), (4, 1, True)]),
        ("die", "finished", [(1, 0, True), (3, 0, True)]),
        ("mediums", "finished", [(1, -2, True), (5, -4, False)]),
        ("adigma", "unfinished", [(1, 10, False), (2, 6, False), (3, 4, False)]),
    ]
    assert [len(history.story(data, game.number).steps) for game in games] == [44, 10, 70, 15]


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_roll_still_tells_its_guesses(data, version):
    data.mkdir()
    shutil.copyfile(FIXTURES / f"{version}.sqlite3", data / JOURNAL)
    rolls = [step for step in history.story(data, 2).steps if step.note]
    told = [re.findall(r"guessed (\d)\.", step.note) for step in rolls]
    assert told == [list(map(str, step.detail["guesses"].values())) for step in rolls] != []


@pytest.mark.parametrize("version", range(2, FORMAT + 1))
def test_presets_demos_and_struck_games_are_kept(data, version):
    data.mkdir()
    shutil.copyfile(FIXTURES / f"{version}.sqlite3", data / JOURNAL)
    games = history.games(data)
    assert [(g.number, g.title, g.demo, g.struck) for g in games[3:]] == [
        (4, "Any game: Golf", False, True),
        (5, "The Die", True, False),
        (6, "Adigma", False, False),
    ]
    assert [(p.score, p.won) for p in games[3].players] == [(3, False), (-4, True)]


def test_every_stored_state_still_reads_as_it_did(old, data):
    def read(tables):
        played = [play for play in tables.every_play() if play.match]
        return [(p.game, p.rules, e) for p in played for e in packs.entries_of(tables.db, p.match)]

    rows = store.read(data, read)
    assert {game for game, _, _ in rows} >= {"adigma", "die", "mediums"}
    sheet = {}
    for key, rules, packed in rows:
        game, _ = SHELF.build(key, rules, "the fixture")
        entry = msgspec.json.decode(packed.entry, type=Entry)
        sheet |= {entry.after.rows - 1: entry.row} if entry.row else {}
        if key == "any" and old < 3:
            rounds = {sheet[at].round: sheet[at] for at in range(entry.after.rows)}
            stored = msgspec.json.decode(entry.after.state)
            state = game.upgrade_with_sheet(stored, 1, list(rounds.values()))
        else:
            state = msgspec.json.decode(entry.after.state, type=game.state_type)
        # Format 1 did not store whose turn it was, nor format 2 these others.
        later = {name: getattr(entry.standing, name) for name in ("turn", "scored", "won_by")}
        assert replace(game.standing(state), **later) == entry.standing


def test_no_stored_struct_has_changed_in_a_way_that_breaks_old_data(old):
    """Add a field with a default, or else raise the format and convert the old data."""
    then = (FIXTURES / f"{old}.txt").read_text().splitlines()
    converted = (*CONVERTED, "any") if old < 3 else CONVERTED  # by the game's own `upgrade`
    assert broken([fact for fact in then if not fact.startswith(converted)], facts()) == []


@pytest.mark.parametrize(
    ("fields", "breaks"),
    [
        ([("coins", int), ("round", int, 1), ("luck", int, 0)], False),
        ([("coins", int | None, None), ("round", int, 1)], False),
        ([("coins", int), ("luck", int), ("round", int, 1)], True),
        ([("money", int, 0), ("round", int, 1)], True),
        ([("coins", str), ("round", int, 1)], True),
        ([("coins", int), ("round", int, 0)], True),
    ],
)
def test_which_changes_break_old_data(fields, breaks):
    class State(Struct):
        coins: int
        round: int = 1

    later = msgspec.defstruct("State", fields)
    assert bool(broken(facts({"state": State}), facts({"state": later}))) == breaks
