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
    """The first that applies."""
    asked = _("Type each player's points and {enter} on their keypad. Press * first to subtract.")
    holding = _(
        "A digit on that player's keypad holds a die. Press Roll again, or {enter} to stop."
    )
    buzzed = _("Type the points and {enter} on that player's keypad. Glass clears the buzzers.")
    passing = _("The big button ends a turn. {enter} passes for the rest of the round.")
    tips = (
        (scene.scoreless, _("End the game in the menu. Then {enter} asks who won.")),
        (scene.asked, asked),
        (scene.holding, holding),
        (scene.offers, _("Type the number of a row and {enter} on that player's keypad.")),
        (scene.scores_dice, _("Press Roll. Filling a row ends the turn.")),
        (scene.lined_up is not None, _("Press the big buttons in the next round's order.")),
        (nobodys_turn, _("Press a big button to get the turn.")),
        (scene.order == "buzzer", buzzed),
        (scene.order == "passing", passing),
        (scene.dice and not scene.rolls, _("Press Roll. That player's big button ends the turn.")),
    )
    usual = _("The big button ends a turn. Digits and {enter} add to a score.")
    return next((tip for applies, tip in tips if applies), usual)


TOP = AnyTop
