import pytest

from tablekeeper.cli.main import main
from tests.mediums.table import DECK, mediums, type_turns


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("boards.red = { spaces = [1, 3], single = [] }", "red] spaces gives too few spaces: 3"),
        ("boards.red.spaces = [1, 13]", "too many spaces: 13"),
        ("boards.red.spaces = [6, 1]", "the lowest space, then the highest"),
        ("boards.red.spaces = [1, 2, 3, 4]", "the lowest space, then the highest"),
        ("boards.red.spaces = [0, 6]", "numbers from 1 to 24"),
        ("boards.red.spaces = [1, 5]", "single has a bonus on 6, which is off the board"),
        ("boards.blue.double = [0]", "blue] double has a bonus on 0, which is off the board"),
        ("boards.blue.double = [3]", "lists 3, which has a single bonus too"),
        ("boards.gren.single = [4]", 'Did you mean "green"?'),
        ("passes.4 = [8]", "4 players start with 6 cards each"),
        ("passes.3 = [5]", "List even numbers from 2 to 8"),
        ("passes.2 = [0]", "List even numbers from 2 to 12"),
        ("passes.5 = [4]", 'no setting "5"'),
    ],
)
def test_check_refuses_what_cannot_be_played(tmp_path, capsys, line, reason):
    (path := tmp_path / "table.toml").write_text(f"[mediums]\n{line}\n")
    assert main(["check", "--config", str(path)]) == 2
    assert reason in capsys.readouterr().err


@pytest.mark.slow
def test_a_house_board_is_sensed_and_scored():
    settings = "[mediums.boards]\nred = { spaces = [4, 7], single = [], double = [4] }"
    rig = mediums((1, 2, 3, 4), settings).play('keys 1 13#; expect refused "no-such-space"')
    rig.play("token red 7 on; keys 1 #; expect seats.1.tokens.red 7")
    type_turns(rig, DECK[1:])
    assert [each.points for each in rig.view.scene.boards[0].scores] == [-1, -1, 1, 5]


def test_the_virtual_table_senses_the_largest_boards():
    boards = "\n".join(
        f"{colour}.spaces = [1, 12]" for colour in ("red", "blue", "green", "yellow")
    )
    rig = mediums((1, 2), f"[mediums.boards]\n{boards}")
    rig.play("keys 1 4; token yellow 12 on; wait 5; keys 1 #")
    assert (rig.report["seats"]["1"]["tokens"]["yellow"], rig.report["faults"]) == (12, [])
