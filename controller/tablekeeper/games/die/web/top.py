"""The die game on the virtual table. It has nothing to move: keys and buttons do it all."""

from tablekeeper.api.text import _
from tablekeeper.api.virtual_layout import Glance, Layout, Top
from tablekeeper.games.die.game import Die


class DieTop(Top[Die]):
    def lay(self, glance: Glance) -> Layout:
        view = glance.view
        if view.phase != "guess":
            return Layout()
        if view.scene.can_roll:
            return Layout(tip=_("Everyone has answered. Press any big button to roll."))
        return Layout(tip=_("Press a key from 1 to 6 on each player's keypad to guess the roll."))


TOP = DieTop
