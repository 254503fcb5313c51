"""Choices that the table remembers from one evening to the next."""

from tablekeeper.api.game import Rules
from tablekeeper.api.text import _
from tablekeeper.engine.commands import Move
from tablekeeper.engine.session import Session


class SetHouseRules(Move, frozen=True):
    """For the next game. The refusal of a bad one names its field."""

    game: str
    changes: Rules

    def run(self, session: Session) -> None:
        session.preferences.set_house_rules(self.game, self.changes)


class SetLightWay(Move, frozen=True):
    """Of the game that is chosen."""

    light: bool

    def run(self, session: Session) -> None:
        if way := session.game.light_way:
            session.preferences.set_light_way(session.lobby.game, self.light)
            session.notices.say(way.about if self.light else _("The table tracks everything."))


class SetLanguage(Move, frozen=True):
    language: str

    def run(self, session: Session) -> None:
        session.preferences.set_language(self.language)
