"""What a page may do to a game without a seat of its own."""

from tablekeeper.api.game import Admit
from tablekeeper.api.gestures import Ruling
from tablekeeper.api.names import Typed
from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import _
from tablekeeper.engine.commands import Move
from tablekeeper.engine.commands.people import SeatPeople, Someone
from tablekeeper.engine.session import Session

LARGEST_SCORE = 9_999_999
"""For a latecomer to start with."""


class GiveRuling(Move, frozen=True, tag="rule"):
    """One of the game's `rulings`. With a `revision`, only if the game is still as it was then."""

    action: str
    text: Typed = ""
    revision: str | None = None

    def run(self, session: Session) -> None:
        match = session.match
        if match and self.revision not in (None, match.revision):
            raise Refused(Code.STALE_QUESTION, _("The table has moved on. Look again."))
        if not (match and any(offer.id == self.action for offer in match.rulings())):
            raise Refused(Code.WRONG_PHASE)
        if (command := match.interpret(Ruling(self.action, self.text))) is None:
            raise Refused(Code.WRONG_PHASE)
        match.play(command)
        if match.over:
            session.resume()


class AdmitLatecomer(Move, frozen=True, tag="admit"):
    """A seat joins the running game. With no `name`, those who sit there play it."""

    seat: Seat
    score: int = 0
    name: Typed = ""

    def run(self, session: Session) -> None:
        match, seat = session.match, self.seat
        if not (match and match.has_room):
            raise Refused(Code.WRONG_PHASE, _("Nobody can join this game now."))
        if seat in match.seats or seat not in SEATS:
            raise Refused(Code.OUT_OF_RANGE, _("Choose a seat that is not in the game."))
        if abs(self.score) > LARGEST_SCORE:
            raise Refused(Code.OUT_OF_RANGE, _("Use a whole number of up to seven digits."))
        if self.name.strip():
            SeatPeople(seat, (Someone(self.name),)).run(session)
        match.play(Admit(seat, self.score), seat)
        session.lobby = session.lobby.join(seat)
        session.enter_in_match(seat)
