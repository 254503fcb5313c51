import csv
import io
import json
import shutil
from unittest.mock import ANY

import pytest

from tablekeeper.app import storage
from tablekeeper.cli.main import main
from tablekeeper.engine.commands.lobby import NameSeat
from tablekeeper.records.model import preset_id
from tests.journal.stored import DIE, END, GRADING, JOURNAL, ROLL, contents, kill, miswrite, rig_on

NEXT_GAME = "keys 1 *"
ALL_MISS = f"chance 6; {ROLL}"


def score(seat, points):
    return f"press menu; keys 1 *4{seat}{points}#; press menu"


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    """Two die games, an Adigma game that was ended, and The Mediums in play at a power cut."""
    data = tmp_path_factory.mktemp("evening")
    rig = rig_on(data, "die.rounds = 9")
    rig.table.submit(NameSeat(1, "Zoë"))
    rig.table.submit(NameSeat(2, "=1+1"))
    rig.play(f"{DIE}; {score(1, 5)}; {ALL_MISS}; {END}; {NEXT_GAME}")
    rig.table.submit(NameSeat(1, "ZOË"))
    rig.play(f"keys 1 #; {score(1, 2)}; {score(2, 2)}; {ALL_MISS}; {END}; {NEXT_GAME}; keys 1 1")
    rig.play(f"{GRADING}; keys 1 6#; keys 2 7#; press menu; keys 1 *2223; press menu")
    rig.play(f"{END}; {NEXT_GAME}; keys 1 3#; press menu; keys 1 *411737#")
    assert rig.report["seats"]["1"]["score"] == 737
    kill(rig)
    return data


@pytest.fixture
def history(capsys, session):
    def run(*argv, data=session):
        status = main(["history", *argv, *(["--data", str(data)] if data else [])])
        out, err = capsys.readouterr()
        assert (status == 0) == (err == "")
        return out or (status, err)

    return run


def table(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_the_list_has_results_and_standings_by_name(history):
    lines = [" ".join(line.split()) for line in history().splitlines()]
    assert [line.split(maxsplit=3)[3] for line in lines[2:6]] == [
        "The Die Zoë won: Zoë (5), =1+1 (0)",
        "The Die Zoë and =1+1 won: Zoë (2), =1+1 (2)",
        "Adigma Ended in round 1: Zoë (0), =1+1 (0)",
        "The Mediums Unfinished in round 1: Zoë, =1+1",
    ]
    assert lines[7:12] == [
        "Standings: The Die",
        "Player Played Won Best score Average Time played",
        ANY,
        ANY,
        "",
    ]
    assert [line.rsplit(maxsplit=1)[0] for line in lines[9:11]] == [
        "Zoë 2 2 5 3.5",
        "=1+1 2 1 2 1.0",
    ]


def test_a_game_is_told_step_by_step_with_what_was_undone_marked(history):
    told = [line.split(maxsplit=2)[2] for line in history("3").splitlines() if line[:1] == " "]
    assert told[-8:] == [
        "Zoë: Adigma! Pencils down.",
        "[undone] Zoë gives =1+1 6 points.",
        "[undone] =1+1 gives Zoë 7 points.",
        "Undo: the points for Zoë.",
        "Undo: the points for =1+1.",
        "Undo: Zoë's shout.",
        "Redo: Zoë's shout.",
        "The game is ended.",
    ]


def test_the_json_export(history):
    export = json.loads(history("--json"))
    first = export["games"][0]
    assert first.pop("started") <= first.pop("last_played")
    assert first == {
        "number": 1,
        "game": "die",
        "status": "finished",
        "round": 2,
        "players": [
            {"seat": 1, "name": "Zoë", "score": 5, "won": True, "person": ANY, "team": ""},
            {"seat": 2, "name": "=1+1", "score": 0, "won": False, "person": ANY, "team": ""},
        ],
        "settings": {"rounds": 9},
        "id": ANY,
        "title": "The Die",
        "preset": None,
        "seconds_played": ANY,
        "lowest_wins": False,
        "unnamed": [],
        "demo": False,
        "struck": False,
        "lost_play": False,
        "shelf_game": preset_id("die"),
        "wins": "highest",
        "source": "table",
        "sheet": ANY,
        "place": "",
        "comment": "",
    }
    best = {"game": "die", "name": "Zoë", "played": 2, "won": 2, "best_score": 5}
    more = {"preset": None, "title": "The Die", "average_score": 3.5, "seconds_played": ANY}
    assert export["standings"][0] == best | more | {"shelf_game": ANY, "contest": "highest"}
    step = json.loads(history("1", "--json"))["steps"][1]
    assert step.pop("at")
    assert step == {
        "number": 2,
        "round": 1,
        "phase": "guess",
        "text": "Zoë's score is corrected to 5.",
        "undone": False,
        "scores": {"1": 5, "2": 0},
        "detail": None,
        "note": "",
    }


def test_the_csv_exports(history):
    header, first, *_ = history("--csv").splitlines()
    assert header == "\ufeffnumber,game,started,status,round,seat,name,score,won"
    assert first.endswith(",finished,2,1,Zoë,5,1")
    steps = table(history("1", "--csv"))
    assert list(steps[0]) == ["number", "at", "round", "phase", "text", "undone", "Zoë", "'=1+1"]
    assert [step["Zoë"] for step in steps] == ["0", *["5"] * 5]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-2+3", "'-2+3"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("a;=1+1", "a;'=1+1"),
        ('Jo, "Ace"', 'Jo, "Ace"'),
        ("Mary-Jo {2}", "Mary-Jo {2}"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(history, start, data, name, cell):
    rig = start()
    rig.table.submit(NameSeat(1, name))
    rig.play(f"{DIE}; keys 1 3")
    assert table(history("--csv", data=data))[0]["name"] == cell
    assert table(history("1", "--csv", data=data))[1]["text"] == f"{cell} has answered."


FORMS = [[*game, *form] for game in ([], ["4"]) for form in ([], ["--json"], ["--csv"])]


def test_secret_totals_are_not_given_away(history):
    assert not [argv for argv in FORMS if "737" in history(*argv).replace("pytest-737", "")]


def test_a_guess_is_not_given_away_until_the_roll(history, start, data):
    def story():
        steps = json.loads(history("1", "--json", data=data))["steps"]
        return [{**step, "at": None, "number": None} for step in steps]

    rig = start().play(f"{DIE}; keys 1 12")
    assert story()[1] == story()[2]
    rig.play(ROLL)
    assert story()[-1]["detail"]["guesses"] == {"1": 3, "2": 4}
    assert [step["note"] for step in story()][-2:] == ["", "Seat 1 guessed 3. Seat 2 guessed 4."]


def test_control_characters_never_reach_the_terminal(history, session, data):
    shutil.copytree(session, data)
    names = {1: "a\x1b[2J\x9b\u202e\r\n", 2: "\x07"}
    miswrite(data, names=names, people={}, title="\x1b", preset="\x1b[2J")
    for argv in ([], ["--csv"], ["4"], ["4", "--csv"], ["4", "--json"]):
        assert history(*argv, data=data).replace("\n", "").lstrip("\ufeff").isprintable()


@pytest.mark.parametrize("stop", [kill, lambda rig: rig.close()], ids=["killed", "closed"])
def test_history_writes_nothing(history, start, data, stop):
    stop(start().play(f"{DIE}; {ROLL}"))
    before = contents(data)
    assert "Unfinished in round 2" in history(data=data)
    assert contents(data) == before


def test_without_a_directory_it_finds_the_table_or_else_the_virtual_one(
    history, session, tmp_path, monkeypatch
):
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path))
    monkeypatch.setattr(storage, "INSTALLED_DATA", tmp_path / "installed")
    assert history(data=None) == f"No games are stored in {tmp_path} yet.\n"
    for place in ("virtual", "installed"):
        shutil.copytree(session, tmp_path / place)
        assert history(data=None).startswith(f"Games in {tmp_path / place}\n")


def test_an_empty_history_is_still_a_whole_export(history, tmp_path):
    assert json.loads(history("--json", data=tmp_path)) == {"games": [], "standings": []}
    assert history("--csv", data=tmp_path).count("\n") == 1


@pytest.mark.parametrize(
    ("argv", "advice"),
    [
        (["9"], "has no game 9"),
        (["0"], "has no game 0"),
        (["adigma"], '"adigma" is not a number from the list of games'),
        (["9" * 5000], "is not a number"),
        (["--json", "--csv"], "not allowed with"),
    ],
)
def test_bad_arguments(history, argv, advice):
    status, message = history(*argv)
    assert (status, message.count("\n")) == (2, 1)
    assert advice in message


def test_a_wrong_or_damaged_directory_gets_one_sentence(history, data):
    assert "is not a directory" in history(data=data)[1]
    data.mkdir()
    (data / JOURNAL).write_text("not a database")
    assert "is damaged: file is not a database" in history(data=data)[1]


def test_a_win_stays_the_winners_when_somebody_else_takes_the_seat(history, tmp_path):
    rig = rig_on(tmp_path)
    rig.play(f"{DIE}; name 1 Zoë; {score(1, 5)}; {ALL_MISS}; {END}; name 1 Ben").close()
    (game,) = json.loads(history("--json", data=tmp_path))["games"]
    assert [player["name"] for player in game["players"] if player["won"]] == ["Zoë"]
