"""Asks who won, in a game whose result the table cannot know."""

from tablekeeper.api.game import Decide
from tablekeeper.api.gestures import Button, Gesture, Key, Press
from tablekeeper.api.places import Seat
from tablekeeper.api.questions import Action, Question
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Light
from tablekeeper.api.text import Message, Text, _, ngettext, sentences, who, whom
from tablekeeper.api.view import Poster, View
from tablekeeper.engine.match import Match
from tablekeeper.engine.mode import Mode
from tablekeeper.engine.roster import team_name
from tablekeeper.engine.session import Session

WHO_WON = _("Who won?")
_EVERYBODY, _NOBODY = "9", "0"
_BY_KEYS = _("Tick by number or big button. 9: all. 0: nobody. {enter} saves.")
_BY_BUTTONS = _("Big buttons tick. Roll: all or nobody. Glass saves.")


def opens_who_won(gesture: Gesture) -> bool:
    """The `glass` button stands for `#`, on a table with no keypad."""
    return gesture == Button("glass") or (isinstance(gesture, Key) and gesture.key == "#")


class WhoWon(Mode):
    """Seats are ticked by their digits or their big buttons. Nothing changes until `#`."""

    def __init__(self, session: Session, match: Match, by_buttons: bool) -> None:
        self._session = session
        self._match = match
        self._advice = _BY_BUTTONS if by_buttons else _BY_KEYS
        self._ticked: frozenset[Seat] | None = None
        """None before any choice. Empty is the choice of nobody."""

    def handle(self, gesture: Gesture) -> bool:
        everybody = frozenset(self._match.seats)
        match gesture:
            case _ if opens_who_won(gesture):
                self._confirm()
            case Key(key="*"):
                self._session.opened.close(self)
            case Key(key=key) if key in (_EVERYBODY, _NOBODY):
                self._ticked = everybody if key == _EVERYBODY else frozenset()
            case Button("roll"):
                self._ticked = frozenset() if self._ticked == everybody else everybody
            case Key(key=key) if key.isdecimal():
                self._tick(int(key))
            case Press(seat):
                self._tick(self._played_by_whoever_sits_at(seat))
            case _:
                return False
        return True

    def _played_by_whoever_sits_at(self, seat: Seat) -> Seat:
        """People may have moved since the game ended."""
        roster = self._session.roster
        if seat in roster.sitting and seat not in roster.plays_as:
            team = roster.sitting[seat]
            advice = ngettext(
                "{name} was not in this game.",
                "{name} were not in this game.",
                len(team),
                name=team_name(team),
            )
            raise Refused(Code.NOT_PLAYING, advice)
        return roster.plays_as.get(seat, seat)

    def _tick(self, seat: Seat) -> None:
        self._session.check_playing(seat)
        self._ticked = (self._ticked or frozenset()) ^ {seat}

    def _confirm(self) -> None:
        if self._ticked is None:
            raise Refused(Code.NOTHING_TYPED, _("Tick who won first."))
        self._match.play(Decide(tuple(sorted(self._ticked))))
        self._session.opened.close(self)

    def question(self, seat: Seat) -> Question:
        keys = [
            Action(str(each), who(each), "seat", keypad_only=True) for each in self._match.seats
        ]
        keys += [
            Action(_EVERYBODY, _("Everybody won"), keypad_only=True),
            Action(_NOBODY, _("Nobody won"), keypad_only=True),
            Action("#", _("Save the result"), "confirm", keypad_only=True),
            Action("*", _("Cancel"), "back"),
        ]
        ticked = self._session.roster.plays_as.get(seat) in (self._ticked or ())
        light = Light.WINNER if ticked else Light.OFF
        return Question(self.headline(), tuple(keys), light=light)

    def headline(self) -> Text:
        return sentences(WHO_WON, self._choice())

    def poster(self) -> Poster:
        return Poster(WHO_WON, (self._choice(), self._advice))

    def gives_way(self, before: View, after: View) -> bool:
        return before.stage != after.stage or before.revision != after.revision

    def _choice(self) -> Message:
        if self._ticked is None:
            return _("No choice yet.")
        if self._ticked == frozenset(self._match.seats) and len(self._ticked) > 1:
            return _("Ticked: everybody.")
        if self._ticked:
            return _("Ticked: {players}.", players=whom(sorted(self._ticked)))
        return _("Nobody wins.")
