"""The stack of modes: the lobby, a game or its result; the pause; and any opened from outside."""

from collections.abc import Callable

from tablekeeper.api.places import Seat
from tablekeeper.api.questions import Question
from tablekeeper.api.text import Text
from tablekeeper.api.view import Poster, View
from tablekeeper.engine.menu import Page
from tablekeeper.engine.modes.lobby import LightWayOffer, LobbyMode
from tablekeeper.engine.modes.mode import Mode
from tablekeeper.engine.modes.pause import PauseMode
from tablekeeper.engine.modes.play import PlayMode, ResultMode
from tablekeeper.engine.session import Session


class ModeStack:
    """The engine's own modes follow from the session, so the two can never disagree."""

    def __init__(self, session: Session, lobby: LobbyMode, front_page: Callable[[], Page]) -> None:
        self._session = session
        self._lobby = lobby
        self._front_page = front_page
        self._pause: PauseMode | None = None
        self._opened: list[Mode] = []
        self._shown: list[Mode] = []
        """Those of `_opened` that the last view had."""

    @property
    def from_the_top(self) -> list[Mode]:
        session, match = self._session, self._session.match
        modes: list[Mode] = self._opened[::-1]
        if pause := self.pause:
            modes.append(pause)
        if match:
            return [*modes, (ResultMode if match.over else PlayMode)(session, match)]
        if (starter := session.offering_light_way) and (way := session.game.light_way):
            modes.append(LightWayOffer(session, starter, way))
        return [*modes, self._lobby]

    @property
    def pause(self) -> PauseMode | None:
        if not self._session.paused:
            self._pause = None
        elif self._pause is None:
            self._pause = PauseMode(self._session, self._front_page)
        return self._pause

    @property
    def exclusive(self) -> bool:
        return bool(self._opened) and self._opened[-1].exclusive

    def open(self, mode: Mode) -> None:
        """It replaces any that was open, but waits below an exclusive one."""
        if mode in self._opened:
            return
        for other in [each for each in self._opened if mode.exclusive or not each.exclusive]:
            self.close(other)
        self._opened.insert(0, mode)
        if mode.exclusive:
            self._pause = None  # the menu is free again afterwards

    def close(self, mode: Mode) -> None:
        if mode in self._opened:
            self._opened.remove(mode)
            self._shown = [each for each in self._shown if each is not mode]
            mode.closed()

    def is_open(self, mode: Mode) -> bool:
        return mode in self._opened

    def give_way(self, before: View, after: View) -> bool:
        """Close each mode that this change ends. Returns whether there was one."""
        ended = [mode for mode in self._shown if mode.gives_way(before, after)]
        for mode in ended:
            self.close(mode)
        self._shown = list(self._opened)
        return bool(ended)

    def question(self, seat: Seat) -> Question:
        return next(filter(None, (mode.question(seat) for mode in self.from_the_top)))

    def headline(self) -> Text:
        return next(filter(None, (mode.headline() for mode in self.from_the_top)), "")

    def poster(self) -> Poster | None:
        return next(filter(None, (mode.poster() for mode in self.from_the_top)), None)
