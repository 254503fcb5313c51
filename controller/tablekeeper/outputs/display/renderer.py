"""Decides when a frame is drawn, and how bright it is. The drawing happens on the OLED's worker."""

from collections.abc import Mapping
from functools import partial

from tablekeeper.api.game import AnyGame
from tablekeeper.api.view import View
from tablekeeper.clock import Alarm, Clock
from tablekeeper.devices.oled import Frame, Oled
from tablekeeper.devices.wiring import DisplayWiring
from tablekeeper.outputs.display.burn_in import rest_of, shift_of

FRAME_SECONDS = 1 / 30


class Renderer:
    """Keeps the OLED showing the latest view, and draws again whenever the picture would change."""

    def __init__(
        self,
        oled: Oled,
        clock: Clock,
        games: Mapping[str, AnyGame],
        wiring: DisplayWiring,
        animate: bool,
    ) -> None:
        self._oled = oled
        self._clock = clock
        self._games = games
        self._wiring = wiring
        self._animate = oled.mending = animate
        self._view: View | None = None
        self._alarm = Alarm(clock, self.refresh)

    def show(self, view: View) -> None:
        self._view = view
        if self._animate:
            self.refresh()

    def refresh(self) -> None:
        """Draw the present moment."""
        if self._view is not None:
            self._oled.show(partial(self._paint, self._view))

    def close(self) -> None:
        """Blank the panel and release the bus."""
        self._stop()
        self._oled.close()

    def drop(self) -> None:
        """Only stop, as a killed process would."""
        self._stop()
        self._oled.drop()

    def _stop(self) -> None:
        self._animate, self._view = False, None
        self._alarm.set(None)

    def _paint(self, view: View) -> Frame:
        from tablekeeper.outputs.display.compose import compose_safely

        now = self._clock.now()
        picture = compose_safely(view, self._games[view.game], now, shift_of(view, now))
        rest = rest_of(view, self._wiring, now, picture.urgent)
        if self._animate:
            due = rest.changes_at
            if due is not None and picture.changes_at is not None:
                due = max(min(due, picture.changes_at), _next_frame(now))
            self._clock.post(partial(self._draw_again, due))
        return Frame(picture.image, rest.brightness)

    def _draw_again(self, when: float | None) -> None:
        if self._animate:
            self._alarm.set(when)


def _next_frame(now: float) -> float:
    """Frames keep to a fixed beat, so that a timer's lateness does not add up."""
    return (int(now / FRAME_SECONDS + 0.25) + 1) * FRAME_SECONDS
