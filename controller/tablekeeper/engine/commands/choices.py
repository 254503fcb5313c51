"""Choices that the table remembers from one evening to the next."""

from tablekeeper.api.game import Rules
from tablekeeper.engine.commands import Move
from tablekeeper.engine.session import Session


class SetHouseRules(Move, frozen=True, tag="houserules"):
    """For the next game. The refusal of a bad one names its field."""

    game: str
    changes: Rules
    """Those that are as in the settings file are not kept."""

    def run(self, session: Session) -> None:
        session.preferences.set_house_rules(self.game, self.changes)


class SetLanguage(Move, frozen=True, tag="language"):
    language: str

    def run(self, session: Session) -> None:
        session.preferences.set_language(self.language)
