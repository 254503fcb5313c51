"""Makes this format's fixture: `python -m tests.journal.make_fixture`.

Run it for a new format. The fixture of a format that has been released is never made again.
"""

import shutil
import tempfile
from pathlib import Path

from tablekeeper.engine.commands.daemon import SetDemo
from tablekeeper.engine.commands.lobby import ChooseGame, NameSeat
from tablekeeper.engine.commands.match import CallOffGame
from tablekeeper.engine.commands.shelf import AddGame
from tablekeeper.journal.rows import FORMAT
from tablekeeper.records.model import preset_id
from tests.journal.forms import facts
from tests.journal.stored import END, JOURNAL, ROLL, change_play, rig_on, tamper
from tests.programs import ROOT

FIXTURES = Path(__file__).parent / "formats"
FINISHED = ("adigma-evening", "die-evening", "mediums-2-players")
CLEAR_AWAY = "; ".join(
    [
        *(f"put envelope-{number} dock" for number in range(1, 6)),
        "keys 1 *",
        *(f"keys {seat} 0" for seat in range(1, 6)),
        "keys 1 1",
    ]
)
IN_PLAY = """
press 1
press 2
press 3
keys 1 ##
keys 1 12345
press 1
keys 1 6#
keys 2 4#
keys 3 9#
press 1
keys 1 3#
keys 2 2#
press menu
keys 1 *2
"""


def play_the_rest(rig, data):
    """A preset's game that is struck, a demo, and a game that is called off."""
    rig.table.submit(AddGame(preset_id("any", "Golf"), "any", "Golf", {"wins": "lowest"}))
    rig.table.submit(ChooseGame("any", "Golf"))
    rig.play(f"press 1; press 2; keys 1 #; press roll; keys 1 3#; press 1; keys 2 *4#; {END}")
    change_play(rig, data, 4, struck=True)
    rig.table.submit(SetDemo(True))
    rig.play(f"keys 1 *2#; chance 3; {ROLL}; {END}; keys 1 *")
    rig.table.submit(SetDemo(False))
    rig.play("keys 1 #").table.submit(CallOffGame())
    rig.play("keys 1 0; keys 2 0; keys 1 1")


def make(data):
    rig = rig_on(data)
    for name in FINISHED:
        lines = (ROOT / "tests" / "games" / f"{name}.txt").read_text().splitlines()
        rig.play("\n".join(line for line in lines if not line.startswith(("expect", "screen"))))
        if rig.report["phase"] not in ("over", "lobby"):
            rig.play(END)
        rig.play(CLEAR_AWAY)
    play_the_rest(rig, data)
    for seat, name in enumerate(("Ann", "Zoë", "=1+1"), start=1):
        rig.table.submit(NameSeat(seat, name))
    rig.play(IN_PLAY).close()
    tamper(data / JOURNAL, "VACUUM")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch))
        FIXTURES.mkdir(exist_ok=True)
        shutil.copyfile(Path(scratch, JOURNAL), FIXTURES / f"{FORMAT}.sqlite3")
    (FIXTURES / f"{FORMAT}.txt").write_text("\n".join(facts()) + "\n")
