"""Any game on the virtual table. It has nothing to move: keys and buttons do it all."""

from tablekeeper.api.text import Message, _
from tablekeeper.api.virtual_layout import Glance, Layout, Top
from tablekeeper.games.any.game import Companion
from tablekeeper.games.any.scene import Scene


class AnyTop(Top[Companion]):
    def lay(self, glance: Glance) -> Layout:
        view = glance.view
        if view.phase == "lobby":
            return Layout(tip=_("Press 4 again on any keypad for the next preset."))
        return Layout(tip=_tip(view.scene, view.turn is None)) if view.phase == "play" else Layout()


def _tip(scene: Scene, nobodys_turn: bool) -> Message:
    if scene.asked:
        return _(
            "Type each player's points and {enter} on their keypad. Press * first to subtract."
        )
    if scene.holding:
        return _(
            "A digit on that player's keypad holds a die. Press Roll again, or {enter} to stop."
        )
    if nobodys_turn:
        return _("Press a big button to get the turn.")
    if scene.order == "buzzer":
        return _("Type the points and {enter} on that player's keypad. Glass clears the buzzers.")
    if scene.dice and not scene.rolls:
        return _("Press Roll. That player's big button ends the turn.")
    return _("The big button ends a turn. Digits and {enter} add to a score.")


TOP = AnyTop
