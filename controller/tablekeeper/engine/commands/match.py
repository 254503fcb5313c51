"""What the menu and the Judge can do to a match, from a pause to the way back to the lobby."""

from tablekeeper.api.game import Correct
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import Message, _, sentences, who
from tablekeeper.engine.commands import Move
from tablekeeper.engine.match import Match
from tablekeeper.engine.session import Session


class PausePlay(Move, frozen=True):
    def run(self, session: Session) -> None:
        session.pause()


class ResumePlay(Move, frozen=True):
    def run(self, session: Session) -> None:
        session.resume()


class StopGlass(Move, frozen=True):
    """Stop any sand that is running: a game's by pausing it."""

    def run(self, session: Session) -> None:
        if session.match and session.hourglass.glass:
            session.pause()
        elif not session.match and not session.paused:
            session.hourglass.set(None, None)


class UndoSteps(Move, frozen=True, tag="undo"):
    steps: int = 1

    def run(self, session: Session) -> None:
        match = _playing(session, Code.CANNOT_UNDO)
        if not 1 <= self.steps <= max(1, len(match.undo_history.done)):
            raise Refused(Code.CANNOT_UNDO, _("Choose a step from the list."))
        for _step in range(self.steps):
            _wait_after(session, match, _("Undone: {step}.", step=match.undo()))


class RedoStep(Move, frozen=True, tag="redo"):
    def run(self, session: Session) -> None:
        match = _playing(session, Code.CANNOT_REDO)
        _wait_after(session, match, _("Redone: {step}.", step=match.redo()))


class CorrectValue(Move, frozen=True, tag="correct"):
    seat: Seat
    field: str
    value: int
    row: int = 0
    """For a cell of the score sheet."""

    def run(self, session: Session) -> None:
        match, player, value = _playing(session), who(self.seat), self.value
        session.check_playing(self.seat)
        limits = next((each for each in match.correctables() if each.field == self.field), None)
        if limits is None:
            raise Refused(Code.WRONG_PHASE, _("That cannot be corrected now."))
        if not limits.low <= value <= limits.high:
            advice = _("Use a number from {low} to {high}.", low=limits.low, high=limits.high)
            raise Refused(Code.OUT_OF_RANGE, advice)
        match.play(Correct(self.seat, self.field, value, session.hourglass.elapsed, self.row))
        name = limits.row_name(self.row) if limits.rows else limits.name
        told = _("{field} for {player} is now {value}.", field=name, player=player, value=value)
        if self.field == "score" and match.standing.secret:
            told = _("{player}'s score is corrected.", player=player)
        session.notices.say(told)


class EndGame(Move, frozen=True, tag="end"):
    def run(self, session: Session) -> None:
        if (match := _playing(session)).over:
            raise Refused(Code.WRONG_PHASE, _("The game is over already."))
        match.end()
        session.resume()


class CallOffGame(Move, frozen=True, tag="calloff"):
    """Drop a game that has had no step yet, without a record."""

    def run(self, session: Session) -> None:
        if not (match := _playing(session)).can_call_off:
            raise Refused(Code.WRONG_PHASE, _("This game has begun. End it instead."))
        session.save_queue.call_off(match.record.id)
        session.seating.unplay(session.seating.newcomers)
        session.leave_match()
        session.notices.say(_("The game was called off."))


class ReturnToLobby(Move, frozen=True, tag="tolobby"):
    def run(self, session: Session) -> None:
        if not _playing(session).over:
            raise Refused(Code.WRONG_PHASE, _("End the game first."))
        session.last_match = session.match
        session.leave_match()


class ShowResult(Move, frozen=True, tag="toresult"):
    """Go back from the lobby to the last game's result."""

    def run(self, session: Session) -> None:
        if session.match or not session.last_match:
            raise Refused(Code.WRONG_PHASE, _("There is no result to go back to."))
        session.match, session.last_match = session.last_match, None
        session.hourglass.set(None, None)
        session.resume()


def _playing(session: Session, code: Code = Code.WRONG_PHASE) -> Match:
    if session.match is None:
        raise Refused(code, _("No game has been started."))
    return session.match


def _wait_after(session: Session, match: Match, done: Message) -> None:
    """After an undo or a redo the game waits, so that people can put things back."""
    session.pause()
    advice = match.misplaced()
    (session.notices.warn if advice else session.notices.say)(sentences(done, advice))
