"""What the daemon's other parts tell the table, or have it do for them."""

from tablekeeper.api.places import Seat
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import Message, Text, verbatim
from tablekeeper.engine.commands import Command
from tablekeeper.engine.mode import Mode
from tablekeeper.engine.session import Session
from tablekeeper.sensing.enrolment import Enrolment


class Say(Command, frozen=True):
    text: Text

    def run(self, session: Session) -> None:
        session.notices.say(_as_written(self.text))


class Warn(Command, frozen=True):
    """It is shown again and again, until somebody is at the table to have seen it."""

    text: Text

    def run(self, session: Session) -> None:
        session.notices.warn_until_seen(_as_written(self.text))


class Sound(Command, frozen=True):
    cue: Cue
    seat: Seat | None = None

    def run(self, session: Session) -> None:
        session.notices.sound(self.cue, self.seat)


class SetFault(Command, frozen=True):
    """With no text, the fault is over."""

    name: str
    text: Text | None

    def run(self, session: Session) -> None:
        session.faults.reported.pop(self.name, None)
        if self.text:
            session.faults.reported[self.name] = _as_written(self.text)


class SetPhoneSeats(Command, frozen=True):
    seats: frozenset[Seat]
    under_a_referee: frozenset[Seat] = frozenset()
    """Those whose phone is outranked by another, and so has less in its menu."""

    def run(self, session: Session) -> None:
        session.phone_seats, session.under_a_referee = self.seats, self.under_a_referee


class SetDemo(Command, frozen=True):
    """Games that start from now on are demos, which do not count in the standings."""

    on: bool

    def run(self, session: Session) -> None:
        session.demo = self.on


class Enrol(Command, frozen=True):
    enrolment: Enrolment

    def run(self, session: Session) -> None:
        session.sensing.enrol(self.enrolment)
        session.save_queue.keep("enrolment", self.enrolment)


class Search(Command, frozen=True):
    """While anything searches, devices that are not enrolled are listened to as well."""

    searcher: object
    on: bool

    def run(self, session: Session) -> None:
        session.sensing.search(self.searcher, self.on)


class Keep(Command, frozen=True):
    """Store a value of another part's, for `Table.recall`."""

    name: str
    value: object

    def run(self, session: Session) -> None:
        session.save_queue.keep(self.name, self.value)


class Open(Command, frozen=True):
    """Put a mode on top of the stack, or show that one that is there has changed."""

    mode: Mode

    def run(self, session: Session) -> None:
        session.touched = session.hourglass.now
        if self.mode.exclusive and self.mode not in session.opened:
            session.notices.clear()
            session.pause()
            session.menu_holder = None
        session.opened.open(self.mode)


class Close(Command, frozen=True):
    """After an exclusive mode, a game in progress stays paused, and anything else goes on."""

    mode: Mode

    def run(self, session: Session) -> None:
        was_open = self.mode in session.opened
        session.opened.close(self.mode)
        if was_open and self.mode.exclusive and (session.match is None or session.match.over):
            session.resume()


def _as_written(text: Text) -> Message:
    """A plain string from outside the engine may quote a path or a name, so it is no template."""
    return verbatim(text) if isinstance(text, str) else text
