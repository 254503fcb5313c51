"""What the history's pages are sent, and what the Judge can change there."""

import json
import statistics
from collections import Counter

import pytest

from tests.history.logs import Log, years_of_plays
from tests.history.table import Table
from tests.web.client import guest
from tests.web.daemon import until


@pytest.fixture
def table(start_site):
    return Table(start_site("[die]\nrounds = 1", stored=True))


def totals(lines):
    keys = ("contest", "plays", "won", "best", "average")
    return [(line["name"], *map(line["totals"].get, keys)) for line in lines]


def test_the_figures_are_those_that_the_file_itself_gives(table):
    log = years_of_plays(150)
    table.imports(log)
    names = {each["id"]: name for name, each in log.players.items()}
    games = {each["id"]: each for each in log.games.values()}
    plays = [
        (games[play["gameRefId"]], play["durationMin"], scores)
        for play in log.plays
        for scores in [{names[s["playerRefId"]]: s for s in play["playerScores"]}]
    ]
    host = table.person("Host")
    for line in host["games"]:
        mine = [scores["Host"] for game, _, scores in plays if game["name"] == line["name"]]
        points = [int(each["score"]) for each in mine]
        best = max if log.games[line["name"]]["highestWins"] else min
        won, average = sum(each["winner"] for each in mine), statistics.mean(points)
        expected = len(mine), won, best(points), pytest.approx(average, abs=0.051)
        assert totals([line])[0][2:] == expected
    assert sum(line["totals"]["plays"] for line in host["games"]) == 150

    ahead, met = Counter(), Counter()
    for game, _, scores in plays:
        sign = 1 if game["highestWins"] else -1
        merit = {name: (s["winner"], sign * int(s["score"])) for name, s in scores.items()}
        for name in () if game["cooperative"] else scores.keys() - {"Host"}:
            met[name] += 1
            ahead[name] += merit["Host"] > merit[name]
    rivals = {each["name"]: each["rivalry"] for each in host["rivals"]}
    assert {name: (each["plays"], each["ahead"]) for name, each in rivals.items()} == {
        name: (met[name], ahead[name]) for name in met
    }
    in_2025 = Counter(play["playDate"][:7] for play in log.plays if play["playDate"] > "2025")
    assert {each["month"]: each["plays"] for each in host["months"]} == in_2025

    favourite = [play for play in plays if play[0]["name"] == "Game number 1"]
    page = table.game("Game number 1")
    assert page["lengths"][1] == statistics.median(minutes for _, minutes, _ in favourite) * 60
    every_score = [int(each["score"]) for *_, scores in favourite for each in scores.values()]
    assert page["contests"][0]["record"]["score"] == max(every_score)


def test_plays_come_in_pages_the_latest_first_and_are_filtered(table):
    log = Log()
    for day in range(45):
        log.play("Go" if day % 3 else "Azul", {"Ann": 1} | ({"Ben": 0} if day % 2 else {}))
    table.imports(log)

    def numbers(query):
        return [play["number"] for play in table.read(f"plays?{query}")["plays"]]

    assert numbers("") == list(range(45, 25, -1))
    assert numbers("page=3") == numbers("page=99") == [5, 4, 3, 2, 1]
    since, until = (table.read(f"plays/{number}")["play"]["started"] for number in (10, 22))
    ben, azul = table.id_of("people", "Ben"), table.id_of("games", "Azul")
    assert numbers(f"person={ben}&game={azul}&from={since}&to={until}") == [22, 16, 10]
    for query, status in (("page=0", 400), ("from=x", 400), ("person=nobody", 404)):
        assert table.judge.get(f"/history/plays?{query}").status == status


def test_each_way_of_winning_is_counted_apart(table):
    ann = {"name": "Ann", "won": True}
    for wins, score in (("highest", "300"), ("lowest", "10"), ("co-op", "5"), ("chosen", "")):
        table.adds("Mixed", [ann | {"score": score}], wins=wins)
    table.adds("Mixed", [ann | {"won": False, "score": "999"}])
    assert sorted(totals(table.person("Ann")["games"])) == [
        ("Mixed", "co-op", 1, 1, 5, 5),
        ("Mixed", "highest", 3, 2, 300, 300),
        ("Mixed", "lowest", 1, 1, 10, 10),
    ]
    [listed] = table.read("people")["items"]
    assert (listed["plays"], listed["decided"], listed["won"]) == (5, 3, 3)
    exported = json.loads(table.judge.get("/api/history.json").text)["standings"]
    assert [(t["contest"], t["best_score"]) for t in exported] == [
        *(("co-op", 5), ("highest", 300), ("lowest", 10))
    ]


def test_a_team_mate_is_no_rival(table):
    log = Log()
    play = log.play("Doubles", {"Ann": None, "Ben": None, "Cy": None}, ["Ann", "Ben"], usesTeams=1)
    for score, team in zip(play["playerScores"], "001", strict=True):
        score["team"] = team
    table.imports(log)
    assert [(each["name"], each["rivalry"]["ahead"]) for each in table.person("Ann")["rivals"]] == [
        ("Cy", 1)
    ]


def test_a_result_mentions_a_record_or_a_personal_best(table):
    def play(ann, ben):
        table.site.play(f"keys 1 #; keys 1 {ann}#; keys 2 {ben}#; press menu; keys 1 *5#")
        honours = table.read(f"matches/{table.site.view.match}")["honours"]
        notice = table.site.view.notice
        assert not honours or notice.text == honours[0]
        table.site.play("wait 60; keys 1 *")
        return honours

    table.site.play("name 1 Ann; name 2 Ben; press 1; press 2")
    table.choose("Lowest points")
    assert play(20, 30) == []
    assert play(20, 25) == ["A personal best for Ben: 25. It was 30."]
    assert play(19, 12) == [
        "A new record: 12 by Ben. It was 20.",
        "A personal best for Ann: 19. It was 20.",
    ]
    assert play(13, 14) == ["A personal best for Ann: 13. It was 19."]
    assert play(12, 11) == [
        "A new record: 11 by Ben. It was 12.",
        "A personal best for Ann: 12. It was 13.",
    ]
    tonight = table.read("tonight")
    assert (tonight["count"], tonight["wins"]) == (5, [["Ann", 3], ["Ben", 2]])


def test_several_personal_bests_share_a_sentence_and_a_tie_is_no_record(table):
    for day, scores in enumerate(((9, 1, 1), (9, 4, 5))):
        players = [
            {"name": n, "score": str(s), "won": s == 9} for n, s in zip("ABC", scores, strict=True)
        ]
        table.adds("Azul", players, started=86_400 * day)
    assert table.read("plays/2")["honours"] == ["Personal bests for C (5) and B (4)."]
    assert table.read("plays/1")["honours"] == []


def test_a_game_with_no_winner_can_be_struck_or_given_one_which_then_stays(table):
    table.site.play("name 1 Ann; name 2 Ben; press 1; press 2")
    table.choose("Chess 3+2")
    table.site.play("keys 1 #; press 1; wait 95")
    assert "still being played" in table.changes(1, [{"won": True}, {}]).text
    table.site.play("press menu; keys 1 *5#")
    for struck, people in ((True, 0), (False, 2)):
        table.posts("plays/1/struck", {"struck": struck})
        assert len(table.read("people")["items"]) == people
    before = table.read("plays/1")
    table.changes(1, [{"won": True}, {"name": "Cy", "renamed": True, "score": "1+1"}])
    table.site.play("keys 1 *; name 2 Dora; wait 5; power-cut")
    after = table.read("plays/1")
    assert [(p["name"], p["score"], p["won"]) for p in after["play"]["players"]] == [
        *(("Ann", None, True), ("Cy", 2, False))
    ]
    assert (before["play"]["status"], after["play"]["status"]) == ("ended", "finished")
    assert (after["seconds"], after["play"]["started"]) == (
        before["seconds"],
        before["play"]["started"],
    )
    assert after["has_steps"]


def test_a_form_that_is_sent_twice_adds_one_play(table):
    for _twice in range(2):
        table.adds("Azul", [{"name": "Ann", "won": True}], token="one form")
    assert [len(table.read(kind)["items"]) for kind in ("people", "games")] == [1, 1]
    assert table.read("plays")["count"] == 1


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({"players": []}, "Add at least one player."),
        ({"players": [{"name": "Ann"}, {"name": "ANN"}]}, "Ann is in this play twice."),
        ({"players": [{"name": "Ann", "score": "1o"}]}, "“1o” is no score for Ann."),
        ({"players": [{"name": "A" * 41}]}, "A name has 1 to 40 letters."),
        ({"game_name": " "}, "Choose the game."),
        ({"minutes": "1.5"}, "Write the length as whole minutes"),
        ({"started": -(10**11)}, "Check the year"),
    ],
)
def test_a_bad_form_is_told_the_fix_and_leaves_nothing_behind(table, fields, advice):
    form = {"game_name": "Azul", "started": 0, "players": [{"name": "Ann"}]}
    reply = table.posts("plays", form | fields)
    assert (reply.status, reply.text[: len(advice)]) == (400, advice)
    records = table.site.rig.table.records
    assert (records.people, records.shelf) == ({}, {})


def test_a_player_reads_the_history_but_changes_it_only_after_a_press(table):
    table.adds("Azul", [{"name": "Ann", "won": True}])
    ben = guest(table.site.port, table.site.invite(), 2, "Ben")
    assert json.loads(ben.get("/history/plays").text)["count"] == 1
    changes = ("plays", "plays/1", "plays/1/struck", "import/confirm")
    assert {ben.get(f"/history/{path}", body=b"{}").status for path in changes} == {403}
    assert {ben.get(path).status for path in ("/api/history.bgsplay", "/history/import/copy")} == {
        403
    }
    assert table.uploads(b"{}", ben)[0] == 403
    ben.page.ask("allow", purpose="records")
    table.site.play("press glass")
    assert ben.get("/history/plays/1/struck", body=b'{"struck": true}').status == 200


def test_an_upload_is_previewed_and_then_imported_beside_the_game(table):
    def state(stage):
        return until(lambda: (now := table.read("import?language=de"))["stage"] == stage and now)

    assert table.uploads(b"", length=50_000_001) == (
        400,
        "“log” cannot be imported. It is over the limit of 50 MB.",
    )
    table.uploads("objectname,objectid,own\nCafé,1,1".encode("cp1252"))
    assert "Zeile 2 ist kein UTF-8-Text" in state("idle")["error"]

    table.site.play("name 1 Host; press 1; press 2; keys 1 2#3")
    table.uploads(years_of_plays(30).text().encode())
    preview = state("preview")["report"]
    assert (preview["plays"]["added"], preview["people"]["matched"]) == (30, 1)
    assert table.read("plays")["count"] == 1
    for _twice in range(2):
        assert table.posts("import/confirm", {}).status == 200
    assert state("done")["report"] == preview | {"copy": "before-import-1.zip"}
    table.site.play("keys 2 4; press roll; wait 5")
    assert table.read("plays")["count"] == 31
    assert table.read("people")["items"][0]["plays"] == 31
    assert not table.site.view.faults
