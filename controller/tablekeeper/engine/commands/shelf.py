"""Changing the shelf. The refusal of a bad name or rule names its field."""

from msgspec.structs import replace

from tablekeeper.api.game import Rules
from tablekeeper.api.names import LONGEST_TITLE, one_line, searchable
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.setting import BadSetting
from tablekeeper.api.text import Message, _, named
from tablekeeper.engine.commands import Move
from tablekeeper.engine.session import Session
from tablekeeper.records.model import ShelfGame
from tablekeeper.records.offers import MOST_GAMES

NAME_FIELD = "@name"
"""No setting has this key."""


class AddGame(Move, frozen=True):
    id: str
    game: str
    name: str
    rules: Rules

    def run(self, session: Session) -> None:
        session.shelf[self.game, None]
        if sum(not each.given for each in session.shelf) >= MOST_GAMES:
            advice = _("The shelf holds {most} games. Delete one first.", most=MOST_GAMES)
            raise Refused(Code.OUT_OF_RANGE, advice)
        name = _free_name(session, self.game, self.name, self.id)
        session.preferences.build(self.game, self.rules)
        session.records.put(ShelfGame(self.id, name, self.game, self.rules))


class ChangeGame(Move, frozen=True, tag="changegame"):
    """A preset that is built in, or in the settings file, keeps its name."""

    game: str
    preset: str
    name: str
    rules: Rules

    def run(self, session: Session) -> None:
        shelved = session.shelf[self.game, self.preset]
        record = replace(shelved.record, rules=self.rules, removed=False)
        if not shelved.given and self.name != record.name:
            record = replace(record, name=_free_name(session, self.game, self.name, record.id))
        session.preferences.build(self.game, self.rules)
        session.records.put(record)


class RemoveGame(Move, frozen=True, tag="removegame"):
    """Its plays keep its name. A preset that was given goes back to how it was."""

    game: str
    preset: str

    def run(self, session: Session) -> None:
        shelved = session.shelf[self.game, self.preset]
        session.records.put(replace(shelved.record, rules=None, removed=not shelved.given))


def _free_name(session: Session, game: str, typed: str, own_id: str) -> str:
    def refused(reason: Message) -> BadSetting:
        return BadSetting(named(reason, {}), (game, NAME_FIELD), _("Name"), reason)

    name = one_line(typed[: LONGEST_TITLE * 20])
    if not 1 <= len(name) <= LONGEST_TITLE:
        raise refused(_("needs 1 to {most} letters.", most=LONGEST_TITLE))
    others = (each for each in session.shelf if each.id != own_id)
    if searchable(name) in (searchable(each.record.name) for each in others):
        raise refused(_("is taken by another game on the shelf. Choose a different one."))
    return name
