from pathlib import Path

import pytest

from tablekeeper.cli.main import main

SCRIPTS = sorted((Path(__file__).parent / "games").glob("*.txt"))


@pytest.mark.slow
@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_a_whole_game_meets_its_expectations(script, capsys):
    assert "\nexpect " in script.read_text()
    settings = script.with_suffix(".toml")
    config = ["--config", str(settings)] if settings.exists() else []
    assert (main(["play", *config, str(script)]), capsys.readouterr().err) == (0, "")
