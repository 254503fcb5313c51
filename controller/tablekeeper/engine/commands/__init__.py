"""All that can be asked of the table, apart from a game's own moves.

A command is one class, which holds its arguments and its rule:

    class Leave(Move, frozen=True):
        seat: Seat

        def run(self, session: Session) -> None:
            session.lobby = session.lobby.leave(self.seat)

From outside the engine, give it with `table.submit(Leave(2))`. A mode calls `run` itself.
"""

from msgspec import Struct

from tablekeeper.api.places import Seat
from tablekeeper.engine.session import Session


class Command(Struct, frozen=True, tag_field="do"):
    """An order from another part of the daemon. It makes no sound of its own.

    One that pages may send as it is has a `tag`, which names it there.
    """

    def run(self, session: Session) -> None:
        """Carry it out, or raise `Refused` before changing anything."""
        raise NotImplementedError


class Move(Command, frozen=True):
    """A command that a person gives. It clicks, and counts as somebody being at the table."""

    @property
    def mover(self) -> Seat | None:
        """The seat at which it clicks, and is refused. With None, that is the table's buzzer."""
        return None
