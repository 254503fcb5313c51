"""A virtual table with Any game under way."""

from tablekeeper.engine import Answer
from tablekeeper.engine.commands.lobby import ChooseGame, Join, Start
from tablekeeper.engine.commands.rulings import GiveRuling
from tests.rig import Rig


class QuickHands(Rig):
    """No time passes but in a `wait`, unless a script sets its own `pace`."""

    def play(self, script):
        return super().play(f"pace 0; {script}")


def playing(settings="", seats=(1, 2, 3), preset=None, **options):
    """The first of the seats has started, and no time has passed."""
    rig = QuickHands(f"[any]\n{settings.replace(';', chr(10))}", **options)
    rig.table.submit(ChooseGame("any", preset))
    for seat in seats:
        rig.table.submit(Join(seat))
    rig.table.submit(Start(seats[0]))
    return rig.play("wait 0")


def tap(rig, seat, action, text=""):
    """What a phone sends. Returns the refusal's code, if there is one."""
    refusal = rig.table.submit(Answer(seat, rig.view.seat(seat).question_id, action, text))
    rig.clock.advance(0)
    return refusal and refusal.code


def rule(rig, action, text=""):
    """What a page sends without a seat. Returns the refusal's code, if there is one."""
    refusal = rig.table.submit(GiveRuling(action, text))
    rig.clock.advance(0)
    return refusal and refusal.code


def cells(rig):
    """The sheet in the report, as a list for each row."""
    return [list(row["cells"].values()) for row in rig.report["sheet"]]


def each(rig, field):
    """A field of every seat in the report."""
    return [seat[field] for seat in rig.report["seats"].values()]
