"""The table's state and its modes: the lobby, play, the result and the pause.

Only the names below may be used from outside.
"""

from tablekeeper.engine.menu import Option, Page, confirmation
from tablekeeper.engine.modes.mode import Mode
from tablekeeper.engine.router import Refusal
from tablekeeper.engine.table import Table

__all__ = ["Mode", "Option", "Page", "Refusal", "Table", "confirmation"]
