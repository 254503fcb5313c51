"""Sends each gesture to whoever is listening now: the menu, the lobby or the game."""

from collections.abc import Mapping

from msgspec.structs import replace

from tablekeeper.api.gestures import Button, Gesture, Key, Moved, Press, seat_of
from tablekeeper.api.places import ENVELOPE, PIECE, Seat, split
from tablekeeper.api.questions import Action, Question
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue, Light
from tablekeeper.api.text import who, whom
from tablekeeper.engine import lobby as lobbies
from tablekeeper.engine.keypads import Keypads
from tablekeeper.engine.match import Match
from tablekeeper.engine.menu import Menu
from tablekeeper.engine.notices import Notices
from tablekeeper.engine.session import Session

_BACK_TO_LOBBY = Action("*", "Back to the lobby", "lobby")


class Router:
    def __init__(self, session: Session, notices: Notices) -> None:
        self.keypads = Keypads()
        self.menu = Menu(session, self.keypads)
        self._session = session
        self._notices = notices

    def question(self, seat: Seat) -> Question:
        session, match = self._session, self._session.match
        if session.paused:
            return self.menu.question(seat)
        if match is None:
            return lobbies.question(session.lobby, list(session.registry.games.values()), seat)
        if match.over:
            light = Light.WINNER if seat in match.standing.winners else Light.OFF
            return Question(_result(match), (_BACK_TO_LOBBY,), light=light)
        if seat not in session.lobby.seats:
            return Question("This seat is not in the game. Join the next one.")
        return match.game.question(match.state, seat, session.world.senses)

    def headline(self) -> str:
        session, match = self._session, self._session.match
        if session.paused:
            holder = self.menu.holder
            how = f"{who(holder)} has the menu" if holder else "Press * for the menu"
            return f"Paused. {how}. The menu button plays on."
        if match is None:
            return lobbies.headline(session.lobby, session.game)
        if match.over:
            return f"{_result(match)} Press * for the lobby."
        return str(match.game.headline(match.state, session.world.senses))

    def key(self, keypad: Seat, key: str) -> None:
        question = self.question(self.keypads.acting_for(keypad))
        if gesture := self.keypads.key(keypad, key, question):
            self.handle(gesture)

    def handle(self, gesture: Gesture) -> None:
        """Carry out a key, number or press, or raise `Refused`."""
        session = self._session
        if gesture == Button("menu"):
            (session.resume if session.paused else session.pause)()
            self._notices.sound(Cue.ACCEPTED)
        elif session.paused:
            self.menu.handle(gesture)
        elif not (
            self._in_match(session.match, gesture) if session.match else self._lobby(gesture)
        ):
            self._check_joined(gesture)
            raise Refused(Code.WRONG_PHASE)

    def moved(self, moved: Moved, names: Mapping[str, str]) -> None:
        """Play a thing's move, if it means anything now. `names` are those that pieces bring."""
        session, seat = self._session, moved.seat
        if session.match:
            self._in_match(session.match, moved)
        elif seat and moved.arrived and split(moved.thing)[0] == PIECE.name:
            session.lobby = session.lobby.bring(seat, names.get(moved.thing, ""))
            self._notices.sound(Cue.ACCEPTED, seat)

    def check_tap_in_pause(self, moved: Moved) -> None:
        """An envelope will count from where it lies, but a tap would be lost without a word."""
        match = self._session.match
        if not match or match.over or not moved.seat or split(moved.thing)[0] == ENVELOPE.name:
            return
        try:
            wanted = match.game.interpret(match.state, moved, self._session.world) is not None
        except Refused:
            wanted = True
        if wanted:
            self.menu.handle(moved)

    def _in_match(self, match: Match, gesture: Gesture) -> bool:
        if match.over:
            leaves = isinstance(gesture, Key) and gesture.key == _BACK_TO_LOBBY.id
            if leaves:
                self._session.return_to_lobby()
            return leaves
        if not isinstance(gesture, Moved):
            self._check_joined(gesture)
        command = match.game.interpret(match.state, gesture, self._session.world)
        if command is not None:
            self._check_joined(gesture)
            self._session.play(command, seat_of(gesture))
        return command is not None

    def _lobby(self, gesture: Gesture) -> bool:
        session, lobby = self._session, self._session.lobby
        games = {str(number): key for number, key in enumerate(session.registry.games, start=1)}
        match gesture:
            case Button("roll"):
                session.roll()
            case Button("glass"):
                session.turn_glass()
            case Key(seat, "#") if seat in lobby.seats:
                session.start(seat)
            case Key(seat, "0") if seat in lobby.seats:
                session.lobby = lobby.leave(seat)
            case Key(_, key) if key in games:
                session.lobby = replace(lobby, game=games[key])
            case Press(seat):
                session.lobby = lobby.join(seat)
            case _:
                return False
        if session.lobby != lobby:
            self._notices.sound(Cue.ACCEPTED, seat_of(gesture))
        return True

    def _check_joined(self, gesture: Gesture) -> None:
        if (seat := seat_of(gesture)) is not None:
            self._session.check_playing(seat)


def _result(match: Match) -> str:
    winners = match.standing.winners
    if not winners:
        return "The game was ended."
    return f"{whom(winners)} {'wins' if len(winners) == 1 else 'win'}!"
