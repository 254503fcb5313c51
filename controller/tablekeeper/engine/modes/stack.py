"""The stack of modes: the lobby, a game or its result; the pause; and any opened from outside."""

from collections.abc import Callable

from tablekeeper.api.places import Seat
from tablekeeper.api.questions import Question
from tablekeeper.api.text import Text
from tablekeeper.api.view import Poster
from tablekeeper.engine.dialog import Dialog
from tablekeeper.engine.mode import Mode
from tablekeeper.engine.modes.lobby import LobbyDialogMode, LobbyMode
from tablekeeper.engine.modes.pause import PauseMode
from tablekeeper.engine.modes.play import PlayMode, ResultMode
from tablekeeper.engine.session import Session


class ModeStack:
    """The engine's own modes follow from the session, so the two can never disagree."""

    def __init__(self, session: Session, front_page: Callable[[], Dialog]) -> None:
        self._session = session
        self._lobby = LobbyMode(session)
        self._pause = PauseMode(session, front_page)

    @property
    def from_the_top(self) -> list[Mode]:
        session, match = self._session, self._session.match
        modes = list(session.opened)
        if session.paused:
            modes.append(self._pause)
        if match:
            return [*modes, (ResultMode if match.over else PlayMode)(session, match)]
        if session.dialog:
            modes.append(LobbyDialogMode(session, session.dialog))
        return [*modes, self._lobby]

    def question(self, seat: Seat) -> Question:
        return next(filter(None, (mode.question(seat) for mode in self.from_the_top)))

    def headline(self) -> Text:
        return next(filter(None, (mode.headline() for mode in self.from_the_top)), "")

    def poster(self) -> Poster | None:
        return next(filter(None, (mode.poster() for mode in self.from_the_top)), None)
