"""The lobby: choosing a game, joining and starting, and the die and the glass for other games."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablekeeper.api.gestures import Button, Gesture, Key, Moved, Press, seat_of
from tablekeeper.api.places import PIECE, TABLE_PAD, Seat, split
from tablekeeper.api.questions import BIG, Action, Question
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue, Light
from tablekeeper.api.text import Text, _
from tablekeeper.api.view import Poster
from tablekeeper.engine import who_sits
from tablekeeper.engine.commands.lobby import (
    ChooseGame,
    Leave,
    RollDie,
    Start,
    TurnGlass,
    side_options,
    wrong_player_count,
)
from tablekeeper.engine.commands.people import BringPiece
from tablekeeper.engine.dialog import Dialog
from tablekeeper.engine.mode import Mode
from tablekeeper.engine.session import Session

GAME_KEYS = 9
"""With more games than keys, the last key steps through the rest."""

_JOIN = _("Press your big button to join.").on_pages(_("Take a seat to join."))


class LobbyMode(Mode):
    """The bottom of the stack while no game is on."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def handle(self, gesture: Gesture) -> bool:
        session, before = self._session, self._session.lobby
        match gesture:
            case Button("roll"):
                RollDie().run(session)
            case Button("glass"):
                TurnGlass().run(session)
            case Key(seat, "#") if seat in before.seats:
                Start(seat).run(session)
            case Key(seat, "0", shared=False) if seat in before.seats:
                Leave(seat).run(session)
            case Key(key=key) if run := {it.key: it.run for it in side_options(session)}.get(key):
                run()
            case Key(key=key) if game := self._game_for(key):
                self._choose(game)
            case Press(seat):
                session.lobby = before.join(seat)
                who_sits.offer(session, seat)
            case _:
                return who_sits.opened_by(session, gesture)
        if session.lobby != before:
            session.notices.sound(Cue.ACCEPTED, seat_of(gesture))
        return True

    def moved(self, moved: Moved) -> bool:
        session, (kind, number) = self._session, split(moved.thing)
        seat = number if moved.place == TABLE_PAD else moved.seat
        if moved.arrived and (boxed := session.shelf.in_box(moved.thing)):
            ChooseGame(boxed.game, boxed.preset).run(session)
            session.notices.sound(Cue.ACCEPTED, moved.seat)
        elif moved.arrived and seat and kind == PIECE.name:
            BringPiece(seat, moved.thing).run(session)
        return True

    def headline(self) -> Text:
        session = self._session
        if not session.lobby.seats:
            return _JOIN
        return wrong_player_count(session) or _(
            "{starter} presses {enter} to start.", starter=session.game.starter
        ).on_pages(_("{starter} starts the game.", starter=session.game.starter))

    def question(self, seat: Seat) -> Question:
        session, title = self._session, self._session.chosen.label
        if seat not in session.lobby.seats:
            join = Action(BIG, _("Join {game}", game=title), "join", steady=True)
            return Question(_JOIN, (join, *self._choices(), *self._tools()))
        start = Action("#", _("Start {game}", game=title), "start", steady=True)
        actions = (
            *(() if wrong_player_count(session) else (start,)),
            *self._choices(),
            Action("0", _("Leave"), "leave", steady=True),
            *self._tools(),
        )
        return Question(self.headline(), actions, light=Light.READY)

    def _choices(self) -> Iterator[Action]:
        """A page has the shelf in their place."""
        session = self._session
        keys = list(session.games)
        numbered = keys if len(keys) <= GAME_KEYS else keys[: GAME_KEYS - 1]
        for number, key in enumerate(numbered, start=1):
            if key != session.lobby.game:
                label = _("Choose {game}", game=session.games[key].title)
                yield Action(str(number), label, key, keypad_only=True)
            elif session.shelf.stepped(key):
                yield Action(str(number), _("Next preset"), key, keypad_only=True)
        if numbered != keys:
            yield Action(str(GAME_KEYS), _("More games"), "more", keypad_only=True)

    def _tools(self) -> Iterator[Action]:
        session = self._session
        yield Action("roll", _("Roll the die"), "roll", steady=True)
        running = session.hourglass.glass is not None
        turn = _("Stop the hourglass") if running else _("Turn the hourglass")
        yield Action("glass", turn, "glass", steady=True)
        yield from (Action(it.key, it.label, it.icon, steady=True) for it in side_options(session))

    def _game_for(self, action: str) -> str | None:
        keys, chosen = list(self._session.games), self._session.lobby.game
        if action == str(GAME_KEYS) and len(keys) > GAME_KEYS:
            rest = keys[GAME_KEYS - 1 :]
            return rest[(rest.index(chosen) + 1) % len(rest)] if chosen in rest else rest[0]
        return {str(number): key for number, key in enumerate(keys, start=1)}.get(action)

    def _choose(self, game: str) -> None:
        """Choosing a game again steps through its presets, and then back to none."""
        session, chosen = self._session, self._session.chosen
        steps = [session.shelf.ways(game)[0], *session.shelf.stepped(game)]
        ids = [each.id for each in steps]
        step = ids.index(chosen.id) + 1 if chosen.id in ids else 0
        ChooseGame(game, steps[step % len(steps)].preset).run(session)


class LobbyDialogMode(Mode):
    """Shows `Session.dialog`. Keys, the table's buttons and pages can all answer it."""

    def __init__(self, session: Session, dialog: Dialog) -> None:
        self._session = session
        self._dialog = dialog

    def handle(self, gesture: Gesture) -> bool:
        option = self._dialog.chosen_by(gesture)
        shared = isinstance(gesture, Key) and gesture.shared
        if option is None and not shared and self._is_for_another(seat_of(gesture)):
            return False
        if option is None:
            raise Refused(Code.WRONG_PHASE)
        self._session.dialog = None
        if option.run and (following := option.run()):
            self._session.dialog = following
        return True

    def headline(self) -> Text:
        return self._dialog.question().prompt

    def question(self, seat: Seat) -> Question | None:
        if self._is_for_another(seat):
            return None
        question = self._dialog.question()
        return question if seat in self._session.seats else replace(question, light=Light.OFF)

    def poster(self) -> Poster:
        return self._dialog.poster()

    def _is_for_another(self, seat: Seat | None) -> bool:
        """Then the lobby goes on as usual for this seat."""
        return None not in (seat, self._dialog.seat) and seat != self._dialog.seat
