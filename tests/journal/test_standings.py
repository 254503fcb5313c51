"""Which games count, for whom, and how history reads to others."""

import csv
import io
import random

import pytest

from tablekeeper.api.text import Wording
from tablekeeper.engine.commands.daemon import SetDemo
from tablekeeper.engine.commands.lobby import ChooseGame
from tablekeeper.engine.commands.match import CallOffGame
from tablekeeper.journal import exports, history
from tablekeeper.journal.standings import standings
from tablekeeper.testing import random_move
from tests.journal.stored import END, ROLL, change_play

SEATED = "keys 1 2; press 1; press 2; name 1 Ann"
ANN_WINS = f"keys 1 #; chance 3; {ROLL}; {END}; keys 1 *"


def ranked(data):
    return [(t.name, t.played, t.won) for t in standings(history.games(data))]


def test_a_game_can_be_struck_from_the_standings_and_put_back(start, data):
    rig = start().play(f"{SEATED}; {ANN_WINS}; {ANN_WINS}")

    def strike(number, struck):
        change_play(rig, data, number, struck=struck)
        rig.play("wait 1; power-cut")

    strike(1, True)
    assert ranked(data)[0] == ("Ann", 1, 1)
    rows = csv.DictReader(io.StringIO(exports.games_csv(history.games(data))))
    assert [row["struck"] for row in rows] == ["1", "1", "0", "0"]
    strike(2, True)
    assert ranked(data) == []
    strike(1, False)
    assert [game.struck for game in history.games(data)] == [False, True]


def test_a_demo_is_listed_but_does_not_count(start, data):
    rig = start().play(SEATED)
    rig.table.submit(SetDemo(True))
    rig.play(ANN_WINS)
    rig.table.submit(SetDemo(False))
    rig.play(ANN_WINS)
    assert [game.demo for game in history.games(data)] == [True, False]
    assert ranked(data)[0] == ("Ann", 1, 1)


def test_a_game_that_is_called_off_leaves_no_record_and_takes_no_number(start, data):
    rig = start().play(f"{SEATED}; keys 1 #")
    assert rig.table.submit(CallOffGame()) is None
    rig.play("power-cut")
    assert history.games(data) == []
    rig.play(ANN_WINS)
    assert [game.number for game in history.games(data)] == [1]


def test_an_unnamed_seat_is_ranked_as_its_seat(start, data):
    start().play(f"{SEATED}; {ANN_WINS}")
    assert ranked(data) == [("Ann", 1, 1), ("Seat 2", 1, 0)]


PRESETS = """
[any.presets.Golf]
wins = "lowest"
[any.presets."=Rummy {1}"]
"""


def test_standings_are_by_preset_with_time_played_and_average_score(start, data):
    rig = start(PRESETS).play("press 1; press 2; name 1 Ann; name 2 Ben; pace 0.25")
    for preset, ann, ben in (("Golf", 3, 9), ("=Rummy {1}", 4, 2), ("Golf", 8, 7)):
        assert rig.table.submit(ChooseGame("any", preset)) is None
        rig.play(f"keys 1 #; keys 1 {ann}#; keys 2 {ben}#; wait 50; press menu; wait 200")
        rig.play("keys 1 *5#; wait 100; keys 1 *")
    totals = standings(history.games(data))
    assert [(t.title, t.name, t.won, t.best_score, t.average_score) for t in totals] == [
        ("Any game: =Rummy {1}", "Ann", 1, 4, 4),
        ("Any game: =Rummy {1}", "Ben", 0, 2, 2),
        ("Any game: Golf", "Ann", 1, 3, 5.5),
        ("Any game: Golf", "Ben", 1, 7, 8),
    ]
    assert [t.seconds_played for t in totals] == pytest.approx([52, 52, 104, 104], abs=3)
    assert ",'=Rummy {1}" in exports.games_csv(history.games(data))


def test_a_presets_game_with_no_score_counts_as_played(start, data):
    rig = start(PRESETS).play("press 1; press 2")
    rig.table.submit(ChooseGame("any", "Golf"))
    rig.play(f"keys 1 #; press 1; wait 60; {END}")
    first = standings(history.games(data))[0]
    assert (first.played, first.won, first.best_score, first.average_score) == (1, 0, None, None)
    assert first.seconds_played >= 60


def test_no_points_of_earlier_rounds_are_told_while_the_totals_are_secret(start, data):
    rig = start().play("keys 1 3; press 1; press 2; keys 1 #")
    rng = random.Random(1)
    while rig.report["phase"] == "play":
        rig.play(random_move(rig.view, rng))
    hidden = history.story(data, 1).steps
    assert not [step for step in hidden if step.detail or step.scores or "scores" in step.text]
    rig.play(END)
    shown = history.story(data, 1).steps
    assert [step.number for step in shown if step.detail] == [hidden[-1].number]
    assert "scores" in shown[len(hidden) - 1].text


class Shouting:
    def gettext(self, message):
        return f"¡{message}!" if message[:1].isalpha() else message

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


def test_history_is_worded_for_its_reader(start, data):
    start().play(f"{SEATED}; keys 1 #; keys 2 1; press menu; keys 1 *2")
    story = history.story(data, 1, Wording(catalogue=Shouting()))
    assert (story.game.title, story.game.players[1].name) == ("¡The Die!", "¡Seat 2!")
    assert all(step.text.startswith("¡") for step in story.steps)
    assert story.steps[-1].text.startswith("¡Undo: ")
