"""A game in progress, and its result."""

from tablekeeper.api.gestures import Button, Gesture, Key, Moved, seat_of
from tablekeeper.api.places import Seat
from tablekeeper.api.questions import Action, Question
from tablekeeper.api.signals import Light
from tablekeeper.api.text import Text, _, sentences
from tablekeeper.engine.commands.match import ReturnToLobby
from tablekeeper.engine.events import winners_text
from tablekeeper.engine.match import Match
from tablekeeper.engine.mode import Mode
from tablekeeper.engine.modes.who_won import WHO_WON, WhoWon, opens_who_won
from tablekeeper.engine.session import Session

BACK_TO_LOBBY = Action("*", _("Back to the lobby"), "lobby")
_ASK_WHO_WON = Action("#", WHO_WON, keypad_only=True)


class PlayMode(Mode):
    """Hands what the joined seats do to the game's rules."""

    def __init__(self, session: Session, match: Match) -> None:
        self._session = session
        self._match = match

    def handle(self, gesture: Gesture) -> bool:
        seat = seat_of(gesture)
        self._session.check_playing(seat)
        command = self._match.interpret(gesture)
        if command is not None:
            self._match.play(command, seat)
        return command is not None

    def moved(self, moved: Moved) -> bool:
        """A thing that means nothing now is let be, at any seat."""
        if (command := self._match.interpret(moved)) is not None:
            self._session.check_playing(moved.seat)
            self._match.play(command, moved.seat)
        self._session.follow_misplaced()
        return True

    def question(self, seat: Seat) -> Question:
        if seat in self._match.seats:
            return self._match.question(seat)
        if seat in self._session.lobby.seats:
            return Question(_("You are in the next game."))
        return Question(_("This seat is not in the game. Join the next one."))

    def headline(self) -> Text:
        return self._match.headline()


class ResultMode(Mode):
    """Shows who won, until somebody asks for the lobby."""

    def __init__(self, session: Session, match: Match) -> None:
        self._session = session
        self._winners = match.standing.winners
        self._match = match
        self._result = WHO_WON if match.undecided else winners_text(match.standing)

    def handle(self, gesture: Gesture) -> bool:
        if self._match.game.asks_who_won and opens_who_won(gesture):
            by_buttons = isinstance(gesture, Button)
            self._session.opened.open(WhoWon(self._session, self._match, by_buttons))
            return True
        leaves = isinstance(gesture, Key) and gesture.key == BACK_TO_LOBBY.id
        if leaves:
            ReturnToLobby().run(self._session)
        return leaves

    def question(self, seat: Seat) -> Question:
        won = self._session.roster.plays_as.get(seat) in self._winners
        light = Light.WINNER if won else Light.OFF
        asks = (_ASK_WHO_WON,) if self._match.game.asks_who_won else ()
        return Question(self._result, (BACK_TO_LOBBY, *asks), light=light)

    def headline(self) -> Text:
        if self._match.undecided:
            return _("Who won? Press {enter}").on_pages(WHO_WON)
        return sentences(self._result, _("Press * for the lobby.")).on_pages(self._result)
