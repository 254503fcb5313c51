"""`tablekeeper import`, with files in the forms that BG Stats and BoardGameGeek write."""

import json
import re
import shlex
from functools import partial

import pytest
from msgspec.structs import replace

from tablekeeper.app.config import configure
from tablekeeper.app.storage import open_journal
from tablekeeper.engine.commands.lobby import ChooseGame
from tablekeeper.records.exchange import merging
from tablekeeper.records.model import Person, ShelfGame, new_id
from tablekeeper.records.written import read_score
from tests.history.logs import Log
from tests.rig import Rig

COLLECTION = """objectname,objectid,comment,own,itemtype
"Hey, That's My Fish!",8203,"two
lines",1,standalone
1984,421710,,1,standalone
Fish again,8203,,1,standalone
More Fish,9000,,1,expansion
Sold,77,,0,standalone
"""


def results(play):
    return [(player.name, player.score, player.won) for player in play.players]


@pytest.mark.parametrize(
    ("written", "score"),
    [
        *(("12", 12), ("-3", -3), ("−3", -3), ("78+73", 151), ("40 - 6", 34), ("5+", 5)),
        *(("21,7", 21.7), ("0.1+0.2", 0.3), ("8.", 8), ("4--2", 6), ("2+3*4", 14), (7.5, 7.5)),
        *(("", None), (None, None), ("-", None)),
    ],
)
def test_a_score_is_a_number_or_a_sum(written, score):
    assert repr(read_score(written)) == repr(score)


@pytest.mark.parametrize("written", ["many", "1,000", "1.2.3", "1e9", "nan", "9" * 400, "1+" * 300])
def test_what_is_not_certainly_a_number_is_no_score(written):
    with pytest.raises(ValueError, match=re.escape(written[:3])):
        read_score(written)


def test_plays_arrive_whole_with_the_files_own_winners(host):
    log = Log()
    log.player("Anybody", isAnonymous=1)
    log.play("Azul", {" Ann ": "40-6", "Ben": "51,5"}, comments="Close!\r\nAgain", durationMin=0)
    log.play("Azul", {"Ben": None, "Anybody": ""}, winners=[], ignored=1)
    crowd = log.play("Werewolf", {f"Guest {n}": None for n in range(19)} | {"Anybody": None})
    crowd |= {"usesTeams": True}
    for number, score in enumerate(crowd["playerScores"]):
        score["team"] = str(number % 2)
    assert "Plays:  3 added" in host.imports(log)
    first, second, third = host.plays
    assert results(first) == [("Ann", 34, True), ("Ben", 51.5, False)]
    assert (first.comment, first.seconds, second.seconds) == ("Close!\nAgain", None, 1800)
    assert (second.status, second.struck, second.players[1].person) == ("finished", True, None)
    assert [player.team for player in third.players] == ["0", "1"] * 10
    assert "Anybody" not in [person.name for person in host.people]
    game = host.exported["games"][0]
    assert (game["game"], game["preset"], game["title"]) == ("any", "Azul", "Any game: Azul")
    assert game["started"].startswith("2024-03-01T20:00:00")


def test_a_game_takes_its_way_of_winning_and_its_rows_and_is_ready_to_play(host):
    log = Log()
    log.game("Golf", highestWins=False)
    log.game("Chess", noPoints=1)
    log.game("Pandemic", cooperative=True)
    log.game("More birds", isExpansion=1, isBaseGame=0)
    rows = [
        ("Birds", ["3+4", 5]),
        ("Loans", [2, 0], {"negative": True}),
        ("Birds", [1]),
        ("Nectar", [], {"showWithExpansions": [7]}),
        ("Food left", [9, 9], {"ignoredForTotal": True}),
    ]
    log.play("Wings", {"Ann": 6, "Ben": 5}, rows=rows)
    log.play("Golf", {"Ann": 3}, rows=[("{row}.", [1]), ("{row}.", [2])])
    assert 'no place on the shelf (1): "More birds"' in host.imports(log)
    rules = {game.name: game.rules for game in host.shelf}
    assert {name: each["wins"] for name, each in rules.items()} == {
        **{"Golf": "lowest", "Chess": "chosen", "Pandemic": "co-op", "Wings": "highest"}
    }
    assert rules["Wings"]["rows"] == ["Birds 1", {"name": "Loans", "times": -1}, "Birds 2"]
    assert rules["Golf"]["rows"] == []
    assert [(row.name, row.cells, row.counts) for row in host.plays[0].sheet] == [
        ("Birds 1", {1: 7, 2: 5}, True),
        ("Loans", {1: -2, 2: 0}, True),
        ("Birds 2", {1: 1}, True),
        ("Food left", {1: 9, 2: 9}, False),
    ]
    for each in rules.values():
        game, _applied = configure({}).registry.amended("any", each)
        assert (game.settings.wins, game.settings.dice) == (each["wins"], None)


def test_the_same_file_twice_adds_nothing_whatever_the_case_of_its_ids(host):
    log = Log()
    log.play("Azul", {"Ann": 1, "Ben": 0})
    host.imports(log)
    before = host.plays, host.people, host.shelf
    for record in (*log.plays, *log.players.values(), *log.games.values()):
        record["uuid"] = record["uuid"].lower()
    assert "has nothing new" in host.imports(log)
    assert (host.plays, host.people, host.shelf) == before


def test_a_file_with_no_ids_keeps_look_alikes_apart_and_is_not_doubled(host):
    log = Log()
    for _twice in range(2):
        log.play("Azul", {"Ann": 1, "Ann#2": 0}, date="2024-01-01 00:00:00")
    for record in (*log.plays, *log.players.values(), *log.games.values()):
        del record["uuid"]
    host.imports(log)
    assert "has nothing new" in host.imports(log)
    assert (len(host.plays), len(host.people)) == (2, 2)


def test_a_newer_copy_replaces_a_play_unless_it_was_edited_here(host):
    log = Log()
    for _each in range(3):
        log.play("Azul", {"Ann": 1})
    host.imports(log)
    host.puts(replace(host.plays[1], edited=True))
    for play, year in zip(log.plays, (2025, 2025, 2020), strict=True):
        play["playerScores"][0]["score"] = "99"
        play["modificationDate"] = f"{year}-01-01 00:00:00"
    said = host.imports(log)
    assert "0 added, 1 here already, 1 replaced, 1 skipped" in said
    assert 'edited here (1): "Azul, 2024-03-02' in said
    assert [(play.number, play.players[0].score) for play in host.plays] == [
        (1, 99),
        (2, 1),
        (3, 1),
    ]


def test_people_are_matched_by_id_and_then_by_a_name_that_leaves_no_doubt(host):
    ann, ben = Person(new_id(), "ANN"), Person(new_id(), "Ben")
    host.puts(ann, ben)
    log = Log()
    log.play("Azul", {"Ann": 3, "Ben": 2, "Ben#2": 1})
    assert 'share a name, and are kept apart (2): "Ben", "Ben"' in host.imports(log)
    people = [player.person for player in host.plays[0].players]
    assert people[0] == ann.id
    assert len({*people, ben.id}) == 4
    log.players["Ann"]["name"] = "Annie"
    log.play("Azul", {"Ann": 5})
    host.imports(log)
    assert host.plays[1].players[0].person == ann.id


def test_two_ids_that_each_matched_one_person_are_parted_by_a_file_that_has_both(host):
    mine, theirs, both = Log(), Log("friend"), Log("club")
    for log in (mine, theirs):
        log.play("Azul", {"Ann": 1})
        host.imports(log)
    assert (len(host.people), len(host.shelf)) == (1, 1)
    both.play("Azul", {"Ann": 1, "Ann#2": 0})
    both.players["Ann"]["uuid"] = mine.players["Ann"]["uuid"]
    both.players["Ann#2"]["uuid"] = theirs.players["Ann"]["uuid"]
    host.imports(both)
    assert len({player.person for player in host.plays[2].players}) == 2


def test_somebody_who_was_removed_does_not_come_back(host):
    log = Log()
    log.play("Azul", {"Ann": 1})
    host.imports(log)
    host.puts(replace(host.people[0], removed=True))
    log.play("Azul", {"Ann": 2})
    host.imports(log)
    assert "Ann" not in host.history("--csv") + host.history("--bgstats")


def test_games_are_matched_by_number_or_name_and_the_hosts_rules_stay(host):
    rummy = ShelfGame(new_id(), "rummy", rules={"target": 500})
    host.puts(rummy)
    host.imports(COLLECTION)
    log = Log()
    log.game("Pinguine", bggId=8203, highestWins=False)
    log.game("1984", bggId=5)
    for name in ("Rummy", "Five dice", "Adigma"):
        log.play(name, {"Ann": 1})
    assert "Games:  1 added, 4 here already" in host.imports(log)
    shelf = {game.name: game for game in host.shelf}
    assert shelf["Hey, That's My Fish!"].rules["wins"] == "lowest"
    assert (shelf["rummy"].rules, shelf["Five dice"].rules) == (rummy.rules, None)
    assert [game.name for game in host.shelf].count("1984") == 2
    assert [(play.game, play.preset) for play in host.plays] == [
        *(("any", "rummy"), ("any", "Five dice"), ("adigma", None))
    ]


@pytest.mark.parametrize(
    "saved",
    [
        COLLECTION,
        "My games\n\n" + COLLECTION.upper().replace("HEY, THAT'S MY FISH", "Hey, That's My Fish"),
        "\ufeff" + COLLECTION.replace(",", ";").replace("Hey;", "Hey,").replace("\n", "\r\n"),
        COLLECTION.replace(",1,", ",TRUE,")
        .replace("421710", '"421,710"')
        .replace("8203", "8203.0"),
    ],
    ids=["clean", "title and capitals", "semicolons", "through a spreadsheet"],
)
def test_a_collection_brings_the_owned_games(host, saved):
    assert "Games:  2 added, 3 skipped" in host.imports(saved)
    assert {game.name: game.bgg for game in host.shelf if game.imported} == {
        **{"Hey, That's My Fish!": 8203, "1984": 421710}
    }


def test_a_full_shelf_costs_no_play(host, monkeypatch):
    monkeypatch.setattr(merging, "MOST_GAMES", 1)
    log = Log()
    log.game("Never played")
    log.play("A" * 130, {"Ann": 1})
    log.play("Second", {"Ann": 1})
    assert "has no room for (2)" in host.imports(log)
    assert {game.name: game.removed for game in host.shelf} == {"A" * 120: False, "Second": True}
    assert len(host.plays) == 2


@pytest.mark.parametrize(
    ("odd", "reason", "kept"),
    [
        ({"playDate": "03/04/2024"}, "whose date is not written like", 2),
        ({"playDate": "0001-01-01 00:00:00"}, "whose date is not written like", 2),
        ({"gameRefId": 99}, "whose game or players are not in the file", 2),
        ({"playerScores": 7}, "Plays that cannot be read", 2),
        ({"playerScores": [{"playerRefId": 1}] * 201}, "over 200 players", 2),
        ({"playerScores": [{"playerRefId": 1, "score": "lots"}]}, "“lots”: Azul, 2024-03-02", 3),
        ({"scoresheet": "{"}, "Score sheets that cannot be read", 3),
    ],
)
def test_one_odd_play_costs_only_itself(host, odd, reason, kept):
    log = Log()
    for fields in ({}, odd, {}):
        log.play("Azul", {"Ann": 1}, **fields)
    assert reason in host.imports(log)
    assert len(host.plays) == kept


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "It is empty"),
        (b'{"games": [], "players": [], "plays": [{"uuid"', "damaged or cut short"),
        (b'{"name": "package"}', "It is JSON, but not from BG Stats"),
        (b"[" * 100_000, "It is JSON, but not from BG Stats"),
        (b"Challenge,Solution\na,b", "It is no BG Stats export"),
        (b"objectname,objectid\nAzul,1", "own"),
        (b"PK\x03\x04\0\0", "It is an archive"),
        ('{"games": []}'.encode("utf-16"), "is not UTF-8"),
        (b'{"games": [{"id": 1, "name": "Caf\xe9"}], "players": [], "plays": []}', "is not UTF-8"),
    ],
    ids=lambda each: repr(each[:24]),
)
def test_a_wrong_file_gets_one_sentence_and_changes_nothing(host, content, cause):
    status, said, error = host.command("import", "file", f"--data={host.data}", file=content)
    assert (status, said, error.count("\n")) == (2, "", 1)
    assert cause in error
    assert not host.data.exists()


def test_a_file_over_50_mb_is_refused_unread(host, tmp_path):
    with (tmp_path / "large").open("wb") as file:
        file.truncate(50_000_001)
    status, _, error = host.command("import", "large", f"--data={host.data}")
    assert (status, error) == (2, "large: It is over the limit of 50 MB.\n")


def test_a_preview_changes_nothing_and_the_copy_takes_an_import_back(host):
    log = Log()
    log.play("Azul", {"Ann": 1})
    host.imports(log)
    before = host.exported
    log.play("Go", {"Ben": 1})
    assert "Plays:  1 added, 1 here already" in host.imports(log, "--preview")
    assert host.exported == before
    way_back = host.imports(log).rpartition("To go back: tablekeeper ")[2]
    host.imports(log)
    assert len(host.plays) == 2
    assert host.command(*shlex.split(way_back))[0] == 0
    assert host.exported == before


def test_names_stay_text_in_the_terminal_and_in_a_spreadsheet(host):
    log = Log()
    log.play("=1+1\x1b[2J{1}", {"@Ann\x1b]0;x\x07\u202e": "\x1b[31m"})
    said = host.imports(log) + host.history() + host.history("1")
    assert "Any game: =1+1[2J{1}" in said
    assert all(line.isprintable() for line in said.splitlines())
    assert ",'@Ann]0;x,,1,'=1+1[2J{1}" in host.history("--csv")
    assert json.loads(host.history("--bgstats"))["games"][0]["name"] == "=1+1[2J{1}"


def test_an_imported_game_stays_off_key_4_until_it_is_played_here(host):
    log = Log()
    log.play("Azul", {"Ann": 3}, rows=[("Wall", [5]), ("Floor", [2], {"negative": True})])
    host.imports(log)
    rig = Rig(journal=partial(open_journal, host.data)).play("name 1 ann; press 1")

    def stepped():
        return {rig.play("keys 1 4").report.get("preset") for _ in range(25)}

    assert "Azul" not in stepped()
    assert rig.table.submit(ChooseGame("any", host.shelf[0].id)) is None
    rig.play("keys 1 #; keys 1 9#4#; expect seats.1.score 5; wait 1")
    assert rig.view.notice.text == "A new record: 5 by Ann. It was 3."
    rig.play("keys 1 *")
    assert "Azul" in stepped()
    rig.close()
