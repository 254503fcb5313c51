"""The way out to BG Stats, and back in. The link is only ever read as text."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
from msgspec.structs import replace

from tablekeeper.records.exchange.bgstats_link import bgstats_link
from tablekeeper.records.model import Person, Play, Player, ShelfGame
from tests.history.conftest import Host
from tests.history.logs import Log, uuid_of, years_of_plays

EVENING = """
keys 1 2
name 1 Zoë
team 2 Ann, Ben
press 1
press 2
press 3
keys 1 #
chance 3
keys 1 3
keys 2 4
keys 3 5
press roll
wait 5
press menu
keys 1 *5#
"""


@pytest.fixture
def other(command, tmp_path):
    return Host(command, tmp_path / "other")


def play_here(host, script):
    assert host.command("play", "s.txt", f"--data={host.data}", s_txt=script)[0] == 0


def test_imported_plays_survive_the_way_to_a_new_table(host, other):
    log = years_of_plays(40)
    log.player("Anybody", isAnonymous=True)
    odd = log.play("Azul", {"Anybody": "0.1+0.2", "Host": -7}, ignored=True, comments="a\nb")
    odd["playerScores"][0] |= {"anonymousName": "A visitor", "startPlayer": True}
    host.imports(log)
    other.imports(host.history("--bgstats"))
    assert other.plays == host.plays
    assert len(host.plays) == 41
    assert {(p.id, p.name) for p in other.people} == {(p.id, p.name) for p in host.people}


def test_the_tables_own_plays_survive_but_for_their_steps_and_are_never_doubled(host, other):
    play_here(host, EVENING)
    file = host.history("--bgstats")
    assert file == host.history("--bgstats")
    assert "0 added, 1 here already" in host.imports(file)
    other.imports(file)
    [ours], [theirs] = host.plays, other.plays
    assert len(ours.players) == 4
    players = tuple(replace(each, team=each.team and "2") for each in ours.players)
    assert theirs == replace(
        ours, players=players, source="imported", match=None, rules={}, last_played=None
    )
    assert [(game.game, game.rules) for game in other.shelf] == [("die", None)]


def test_somebody_who_is_removed_is_not_named_by_their_team(host):
    play_here(host, EVENING)
    host.puts(*(replace(each, removed=True) for each in host.people if each.name == "Ben"))
    for flags in ((), ("--json",), ("--bgstats",), ("1",), ("1", "--json")):
        said = host.history(*flags)
        assert ("Ann" in said, "Ben" in said) == (True, False)
    assert "Ann & Anonymous" in host.history("1")


def test_a_file_names_people_and_games_as_the_app_knows_them(host):
    host.puts(Person("5e0c5b0e-3c1d-4b7a-9a52-7d1e84c2a6f3", "Ann"))
    log = Log()
    log.play("Azul", {"Ann": 1})
    host.imports(log)
    file = json.loads(host.history("--bgstats", "1"))
    for kind, written in (("players", log.players["Ann"]), ("games", log.games["Azul"])):
        assert [each["uuid"] for each in file[kind]] == [written["uuid"]]
    [play] = file["plays"]
    assert (play["uuid"], play["playDate"]) == (log.plays[0]["uuid"], "2024-03-01 20:00:00")
    assert None not in [*play.values(), *play["playerScores"][0].values()]


def test_a_play_that_went_by_link_is_known_when_it_comes_back_with_another_id(host):
    play_here(host, EVENING)
    file = json.loads(host.history("--bgstats"))
    file["plays"][0] |= {"uuid": uuid_of("the app's own"), "metaData": "{}"}
    assert "0 added, 1 here already" in host.imports(json.dumps(file))


def test_the_link_holds_the_result_and_its_names_stay_text():
    ann = Person("a", 'Ann & "Ben" #1 %20?')
    players = (Player(1, "a", "", 7.5, True, started=True), Player(2))
    play = Play("p", "g", 86_400, players, wins="lowest", seconds=1800)
    link = urlsplit(bgstats_link(play, {"a": ann}, ShelfGame("g", "Golf/</a>", bgg=9)))
    assert link[:3] == ("https", "app.bgstatsapp.com", "/createPlay.html")
    [[text]] = parse_qs(link.query).values()
    assert json.loads(text) == {
        **{"sourceName": "Tablekeeper", "sourcePlayId": "p", "durationMin": 30},
        "playDate": "1970-01-02 00:00:00",
        "game": {"name": "Golf/</a>", "sourceGameId": "g", "bggId": 9}
        | {"highestWins": False, "noPoints": False},
        "players": [
            {"name": ann.name, "sourcePlayerId": "a", "score": 7.5}
            | {"winner": True, "startPlayer": True},
            {"name": "Anonymous player", "sourcePlayerId": "anonymous-2"}
            | {"winner": False, "startPlayer": False},
        ],
    }
