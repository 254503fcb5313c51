from pathlib import Path

import pytest

from tablekeeper.cli.main import main

SCRIPTS = sorted((Path(__file__).parent / "games").glob("*.txt"))


@pytest.mark.slow
@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_a_whole_game_meets_its_expectations(script, capsys):
    assert "\nexpect " in script.read_text()
    assert (main(["play", str(script)]), capsys.readouterr().err) == (0, "")
