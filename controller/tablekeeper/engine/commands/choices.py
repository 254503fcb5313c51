"""Choices that the table remembers from one evening to the next."""

from tablekeeper.api.game import Rules
from tablekeeper.engine.commands import Move
from tablekeeper.engine.session import Session


class SetHouseRules(Move, frozen=True):
    """For the next game. The refusal of a bad one names its field."""

    game: str
    rules: Rules

    def run(self, session: Session) -> None:
        session.preferences.set_house_rules(session.shelf[self.game, None].game, self.rules)


class SetLanguage(Move, frozen=True):
    language: str

    def run(self, session: Session) -> None:
        session.preferences.set_language(self.language)
