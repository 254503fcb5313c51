"""Seats hold people and teams, and results follow them."""

import pytest

from tablekeeper.api.signals import Light
from tablekeeper.engine.commands.lobby import Leave, MoveSeat
from tablekeeper.engine.commands.match import EndGame, RedoStep, ShowResult, UndoSteps
from tablekeeper.engine.commands.people import (
    DealTeams,
    EditPerson,
    GivePiece,
    MergePeople,
    RemovePerson,
    SeatPeople,
    Someone,
)
from tablekeeper.engine.commands.rulings import AdmitLatecomer
from tablekeeper.errors import BadInput
from tablekeeper.records import people

TWO = "keys 1 2; press 1; press 2; name 1 Ann; name 2 Ben"
STARTED = f"{TWO}; keys 1 #3; keys 2 4"
ANN_WINS = f"{STARTED}; chance 3; press roll; press menu; keys 1 *5#"


def known(rig):
    return sorted(person.name for person in people.most_recent(rig.table.records))


def sitting(rig):
    return {seat: [p.name for p in team] for seat, team in rig.table.roster.sitting.items()}


def id_of(rig, name):
    return people.called(rig.table.records, name).id


def lit(rig):
    return [seat.number for seat in rig.view.seats if seat.question.light == Light.WINNER]


def test_a_slip_leaves_no_trace_in_the_lobby_or_in_a_game(rig):
    assert known(rig.play("press 1; name 1 Anm; name 1 Ann")) == ["Ann"]
    assert known(rig.play("keys 1 0")) == []
    rig.play(f"{STARTED}; chance 3; press roll; power-cut; name 2 Bea")
    assert known(rig) == ["Ann", "Bea"]


def test_a_game_that_is_called_off_makes_nobody_known(rig):
    assert known(rig.play(f"{STARTED}; press menu; keys 1 *22501; keys 1 0")) == ["Ben"]


def test_naming_a_seat_renames_nobody_and_any_spelling_finds_a_person(rig):
    rig.play(f"{ANN_WINS}; keys 1 *; name 1 Cy; name 3 aNN\u200b; name 4 ann")
    assert sitting(rig) == {1: ["Cy"], 2: ["Ben"], 3: ["Ann"], 4: ["ann 2"]}


@pytest.mark.parametrize("blank", ["", "  ", "\u200b", "\u3164\u2800", "\u0301\ufe0f", "\x07"])
def test_a_blank_name_is_refused_and_changes_nothing(rig, blank):
    refusal = rig.play(TWO).table.submit(SeatPeople(1, (Someone("Cy"), Someone(blank))))
    assert ("blank" in str(refusal.advice), known(rig)) == (True, ["Ann", "Ben"])


@pytest.mark.parametrize(
    ("line", "problem"),
    [("name 1 \u200b", "blank"), ("team 1 A,, B", "blank"), ("team 1 " + "A," * 13, "at most 12")],
)
def test_a_script_with_a_bad_name_says_so(rig, line, problem):
    with pytest.raises(BadInput, match=problem):
        rig.play(line)


@pytest.mark.parametrize(
    ("members", "name"),
    [
        ("Ann, Ben", "Ann & Ben"),
        ("Ann,Ben , Cy", "Ann, Ben & Cy"),
        ("Ann, ann", "Ann & ann 2"),
        ("Alexandra, Bartholomew", "Alexandra +1"),
        (", ".join(letter * 40 for letter in "ABCDEFGHIJKL"), "A" * 11 + "… +11"),
        ("Maximiliane Schmidt, Bartholomew Smith", "Maximiliane +1"),
        ("Maximiliane Schmidt, Bartholomew, Cy", "Bartholomew +2"),
    ],
)
def test_a_teams_name(rig, members, name):
    assert rig.play(f"press 1; team 1 {members}").report["seats"]["1"]["name"] == name


def test_the_light_follows_the_winner_and_the_report_does_not(rig):
    rig.play(ANN_WINS).table.submit(MoveSeat(1, 2))
    assert (lit(rig), sitting(rig)) == ([2], {1: ["Ben"], 2: ["Ann"]})
    rig.table.submit(MoveSeat(2, 5))
    rig.play('name 2 Cy; power-cut; expect winners [1]; expect seats.1.people ["Ann"]')
    assert (lit(rig), [seat.plays_as for seat in rig.view.seats][:5]) == ([5], [2, *[None] * 3, 1])
    assert lit(rig.play("press menu; keys 1 *42#9#; press menu; expect winners [2]")) == [1]


def test_a_reopened_game_has_its_own_players_and_a_newcomer_waits(rig):
    rig.play(ANN_WINS).table.submit(MoveSeat(2, 4))
    rig.play("keys 1 *0; name 1 Cy; press 1; keys 4 1")
    rig.table.submit(ShowResult())
    rig.play("press menu; keys 1 *2")
    assert sitting(rig) == {1: ["Ann"], 2: ["Ben"], 3: ["Cy"]}
    rig.play("name 2 Benny; keys 1 5#; expect winners [1]")
    assert [seat["people"] for seat in rig.report["seats"].values()] == [["Ann"], ["Benny"]]


def test_nobody_is_drawn_out_of_a_running_game(rig):
    rig.play(STARTED)
    refusal = rig.table.submit(SeatPeople(3, (Someone("", id_of(rig, "Ann")),)))
    assert "Ann is playing in seat 1" in str(refusal.advice)
    assert rig.table.submit(RemovePerson(id_of(rig, "Ann")))
    assert rig.table.submit(MergePeople(id_of(rig, "Ann"), id_of(rig, "Ben")))
    assert sitting(rig) == {1: ["Ann"], 2: ["Ben"]}


def test_a_piece_brings_its_owner_under_any_later_name(rig):
    rig.table.submit(GivePiece("piece-3", "Ann"))
    rig.play("press 1; name 1 ann; keys 1 0")
    rig.table.submit(EditPerson(id_of(rig, "Ann"), "Anna", 3))
    assert sitting(rig.play("put piece-3 pad-2")) == {2: ["Anna"]}
    rig.play("put piece-3 pad-4")
    assert {seat: each["name"] for seat, each in rig.report["seats"].items()} == {"4": "Anna"}


def test_renaming_merging_and_removing(rig):
    rig.play(f"{ANN_WINS}; keys 1 *; name 3 Annie; press 3")
    ann, ben, annie = (id_of(rig, name) for name in ("Ann", "Ben", "Annie"))
    assert "called BEN already" in str(rig.table.submit(EditPerson(ann, "BEN", None)).advice)
    assert rig.table.submit(MergePeople(ann, annie)) is None
    assert (sitting(rig), rig.table.records.person(ann).id) == ({2: ["Ben"], 3: ["Annie"]}, annie)
    assert rig.table.submit(RemovePerson(ben)) is None
    assert known(rig.play("keys 3 0; power-cut")) == ["Annie"]


def test_random_teams_are_even_and_leave_other_seats_alone(rig):
    rig.play("press 1; press 4; name 4 Zed")
    present = (Someone("", id_of(rig, "Zed")), *map(Someone, "ABCDEF"))
    deals = set()
    for _deal in range(10):
        assert rig.table.submit(DealTeams(present, 3)) is None
        teams = sitting(rig)
        assert (list(teams), sorted(map(len, teams.values()))) == ([2, 3, 4], [2, 2, 3])
        assert sorted(name for team in teams.values() for name in team) == [*"ABCDEF", "Zed"]
        present = tuple(Someone("", id_of(rig, name)) for name in known(rig))
        deals.add(str(teams))
    assert (len(deals), list(rig.report["seats"])) == (10, ["1", "2", "3", "4"])
    assert "more people" in str(rig.table.submit(DealTeams(present[:2], 3)).advice)


def test_a_keypad_chooses_among_recent_people_while_others_join(rig):
    rig.play(f'keys 3 *; expect refused "not-playing"; {ANN_WINS}; keys 1 *0; keys 2 0; press 3')
    assert rig.view.notice.text == "Press * to choose your name."
    assert [row[:2] for row in rig.play("keys 3 *").view.poster.rows] == [
        ("1", "Ann"),
        ("2", "Ben"),
    ]
    rig.play("press 4; expect refused null; keys 3 2; keys table *41")
    assert (sitting(rig), rig.view.poster) == ({3: ["Ben"], 4: ["Ann"]}, None)


def test_a_keypad_pages_through_more_than_nine_names(rig):
    rig.play("keys 1 2; press 1; team 1 " + ",".join("ABCDEFGHIJKL"))
    rig.play("keys 1 #; press menu; keys 1 *5#*0; keys 2 *03")
    assert sitting(rig) == {2: ["L"]}


def test_a_latecomer_who_is_undone_is_free_to_leave(rig):
    rig.play("keys 1 4; press 1; keys 1 #").table.submit(AdmitLatecomer(2, name="Lea"))
    rig.play('expect seats.2.people ["Lea"]; press menu; keys 1 *2')
    assert rig.view.seat(2).plays_as is None
    rig.table.submit(Leave(2))
    assert sitting(rig) == {}


def test_the_report_keeps_the_names_that_the_game_ended_with_and_pages_follow_a_rename(rig):
    def reported():
        return [(seat["name"], seat["people"]) for seat in rig.report["seats"].values()]

    rig.play(STARTED).table.submit(EditPerson(id_of(rig, "Ann"), "Anne", None))
    rig.play("chance 3; press roll; press menu; keys 1 *5#")
    rig.table.submit(EditPerson(id_of(rig, "Anne"), "Anna", None))
    rig.table.submit(RemovePerson(id_of(rig, "Ben")))
    rig.play("wait 1; power-cut")
    assert reported() == [("Anne", ["Anne"]), ("Ben", ["Ben"])]
    assert [seat.name for seat in rig.view.joined] == ["Anna", "Seat 2"]
    rig.play("keys 1 *")
    assert reported() == [("Anna", ["Anna"])]


def test_a_big_button_says_that_whoever_sits_there_now_has_won(rig):
    rig.play(f"{TWO}; press 3; name 3 Cy; keys 1 4#").table.submit(EndGame())
    rig.table.submit(MoveSeat(1, 2))
    rig.play('name 3 Dee; keys 1 #; press 3; expect refused "not-playing"; press 2')
    assert lit(rig) == [2]
    assert lit(rig.play('keys 1 #; expect winners [1]; expect seats.1.name "Ann"')) == [2]


def test_two_players_who_were_merged_take_one_seat_into_the_next_game(rig):
    rig.play(ANN_WINS).table.submit(MergePeople(id_of(rig, "Ben"), id_of(rig, "Ann")))
    rig.play("press menu; keys 1 *25#*")
    assert (sitting(rig), list(rig.report["seats"])) == ({1: ["Ann"]}, ["1"])


def test_redoing_a_latecomer_who_has_taken_another_seat_does_not_seat_them_twice(rig):
    rig.play(f"{TWO}; keys 1 4#").table.submit(AdmitLatecomer(3, name="Lea"))
    rig.table.submit(UndoSteps())
    rig.table.submit(SeatPeople(2, (Someone("", id_of(rig, "Lea")),)))
    rig.table.submit(RedoStep())
    assert [seat["name"] for seat in rig.report["seats"].values()] == ["Ann", "Lea", "Seat 3"]


def test_a_mistyped_latecomer_who_is_undone_leaves_no_trace(rig):
    rig.play(f"{TWO}; keys 1 4#5#").table.submit(AdmitLatecomer(3, name="Lae"))
    for command in (UndoSteps(), Leave(3), EndGame()):
        assert rig.table.submit(command) is None
    assert known(rig.play("keys 1 *#")) == ["Ann", "Ben"]
