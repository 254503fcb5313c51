"""A script that is saved from the real daemon, in real time, plays to the same result."""

import pytest

from tablekeeper.cli.main import main
from tablekeeper.games import GAMES
from tests.web.client import Client
from tests.web.daemon import until

pytestmark = pytest.mark.slow

#: What seats 2 and 7 do once the game has begun, and one thing that the script must then expect.
PLAYS = {
    "adigma": ("keys 2 #3; keys 7 3", "expect seats.2.holding 3"),
    "die": ("keys 2 4; keys 7 1; press 7", "expect round 2"),
    "mediums": ("keys 2 25#; keys 7 1", "expect seats.2.tokens.blue 5"),
    "any": ("press 2; press roll; press 7; keys 7 12#", "expect seats.7.score 12"),
}


def test_a_script_of_each_game_replays(daemon, tmp_path, capsys):
    person = Client(daemon.port, here=True)
    hands = person.open("/table/live")

    def do(lines):
        for line in lines.split(";"):
            assert hands.ask("act", line=line) is None

    def saved():
        return person.get("/table/script").text

    until(lambda: hands.now("view") and not daemon.report["faults"])
    do("press 2; press 7")
    for key, game in enumerate(GAMES, start=1):
        moves, expected = PLAYS[game.key]
        do(f"keys 2 {key}#; {moves}")
        until(lambda expected=expected: f"\n{expected}\n" in saved())
        (script := tmp_path / f"{game.key}.txt").write_text(saved())
        assert (main(["play", str(script)]), capsys.readouterr().err) == (0, "")
        do("press menu; keys 2 *5#; keys 2 *")
    hands.socket.close()
