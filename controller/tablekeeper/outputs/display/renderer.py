"""Decides when a frame is drawn, and how bright it is. The drawing happens on the OLED's worker."""

from collections.abc import Iterator, Mapping
from functools import partial

from tablekeeper.api.game import AnyGame
from tablekeeper.api.section import Section
from tablekeeper.api.view import View
from tablekeeper.clock import Alarm, Clock
from tablekeeper.devices.component import Components, Context, Plan
from tablekeeper.devices.oled import Frame, Oled
from tablekeeper.devices.wiring import DisplayWiring, Wiring
from tablekeeper.engine import Table
from tablekeeper.outputs.display.burn_in import rest_of, shift_of
from tablekeeper.outputs.display.compose import compose_safely
from tablekeeper.outputs.output import Output

FRAME_SECONDS = 1 / 30


def configure(settings: Section, wiring: Wiring) -> Iterator[Plan]:
    yield Plan("Screens", partial(Screens, wiring.display))


class Screens(Output):
    """Has a `Renderer` draw each view of the table on the OLED."""

    def __init__(self, wiring: DisplayWiring, context: Context) -> None:
        self._wiring = wiring
        self._animate = context.hardware.loop is not None
        self._renderer: Renderer | None = None

    def follow(self, table: Table, components: Components) -> None:
        oled, games = components.find(Oled), table.registry.games
        self._renderer = renderer = Renderer(oled, table.clock, games, self._wiring, self._animate)
        table.subscribe("screens", view=lambda _view: renderer.show(table.shown.on_display))
        renderer.show(table.shown.on_display)

    def refresh(self) -> None:
        """In virtual time nothing is drawn until this is called."""
        if self._renderer:
            self._renderer.refresh()

    def close(self) -> None:
        if self._renderer:
            self._renderer.stop()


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
        self._animate = oled.refreshing = animate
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
        self.stop()
        self._oled.close()

    def stop(self) -> None:
        self._animate, self._view = False, None
        self._alarm.set(None)

    def _paint(self, view: View) -> Frame:
        now = self._clock.now()
        game, large = self._games[view.game], self._wiring.large_print
        picture = compose_safely(view, game, now, shift_of(view, now), large)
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
