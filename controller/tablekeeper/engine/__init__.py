"""The table's state and its modes: the lobby, play, the result and the pause.

Only the names below, and the commands in `engine.commands`, may be used from outside.
"""

from tablekeeper.engine.dialog import BACK, Dialog, ListDialog, NumberDialog, Option, confirmation
from tablekeeper.engine.mode import Mode
from tablekeeper.engine.roster import Roster, team_name
from tablekeeper.engine.router import Answer, Refusal
from tablekeeper.engine.shelf import Shelf, Shelved
from tablekeeper.engine.table import Table

__all__ = [
    "BACK",
    "Answer",
    "Dialog",
    "ListDialog",
    "Mode",
    "NumberDialog",
    "Option",
    "Refusal",
    "Roster",
    "Shelf",
    "Shelved",
    "Table",
    "confirmation",
    "team_name",
]
