"""Plays the table's signals at the seat that they concern, and keeps the seats' LEDs."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from tablekeeper.api.places import SEATS, Seat, seat_role
from tablekeeper.api.section import Section
from tablekeeper.api.signals import Cue, Light, Signal
from tablekeeper.api.view import View
from tablekeeper.clock import Alarm, Clock
from tablekeeper.devices.buzzer import Buzzer
from tablekeeper.devices.component import Components, Context, Plan
from tablekeeper.devices.lamps import Lamps
from tablekeeper.devices.nodes.link import Nodes
from tablekeeper.devices.readings import Notes
from tablekeeper.devices.wiring import Wiring
from tablekeeper.engine import Table
from tablekeeper.outputs.output import Output
from tablekeeper.outputs.tunes import BLINKS, TUNES, Tune

_FLASH_SECONDS = 0.6
_ONE_MOVE_SECONDS = 0.02
"""Signals this close together come from one move."""
DESERTED_SECONDS = 600.0
"""After this long with no signal, nobody is at the table."""


def configure(settings: Section, wiring: Wiring) -> Iterator[Plan]:
    yield Plan("Sound", SoundAndLights)


class _Voice:
    """One buzzer or piezo, which can play one tune at a time.

    A tune interrupts any that does not outrank it. But when one move has two pieces of news for
    the whole table, such as a roll and then a win, the greater follows the lesser.
    """

    def __init__(self, clock: Clock, play: Callable[[Notes], None]) -> None:
        self._clock = clock
        self._play = play
        self._tune = TUNES[Cue.CLICK]
        self._began = self._until = clock.now()

    def offer(self, tune: Tune) -> None:
        now, playing = self._clock.now(), self._tune
        if now < self._until and tune.rank < playing.rank:
            return
        same_move = now - self._began < _ONE_MOVE_SECONDS
        if same_move and playing.for_all and tune.for_all and tune.rank > playing.rank:
            tune = replace(tune, notes=playing.notes + tune.notes)
        self._play(tune.notes)
        self._tune, self._began = tune, now
        self._until = now + sum(ms for _, ms in tune.notes) / 1000


class SoundAndLights(Output):
    """Gives each signal to the right buzzer, and each seat's light to its LED and its lamp."""

    def __init__(self, context: Context) -> None:
        self._clock = context.clock
        self._piezos = {seat: _Voice(self._clock, partial(self._beep, seat)) for seat in SEATS}
        self._refused: set[Seat] = set()
        self._flash = Alarm(self._clock, self._end_flash)
        self._last_signal = self._clock.now()

    def follow(self, table: Table, components: Components) -> None:
        self._table = table
        self._nodes = components.find(Nodes)
        self._lamps = components.find(Lamps)
        self._buzzer = components.find(Buzzer)
        self._for_all = _Voice(self._clock, self._buzzer.play)
        table.subscribe("sound", signal=self.sound, view=self.show)
        self.show(table.view)

    def sound(self, signal: Signal) -> None:
        if not self._table.view.muted:
            self._play(signal)
        self._last_signal = self._clock.now()
        self._keep_buzzer_ready(self._table.view)
        if signal.cue == Cue.REFUSED and signal.seat:
            self._flash_refusal(signal.seat)

    def _play(self, signal: Signal) -> None:
        """A seat whose node is missing or down is spoken to through the table's buzzer."""
        tune = TUNES[signal.cue]
        seat = signal.seat if signal.seat and self._node_of(signal.seat) else None
        if tune.for_all or seat is None:
            self._for_all.offer(tune)
        if seat is not None:
            self._piezos[seat].offer(tune)

    def show(self, view: View) -> None:
        self.light(view)
        self._keep_buzzer_ready(view)

    def _keep_buzzer_ready(self, view: View) -> None:
        """While people are at the table, and until a running glass has ticked its last."""
        until = self._last_signal + DESERTED_SECONDS
        if (glass := view.glass) and glass.running:
            until = max(until, glass.at + glass.delay + glass.left)
        self._buzzer.expect_sound(None if view.muted or until <= self._clock.now() else until)

    def light(self, view: View) -> None:
        enrolment = self._table.sensing.enrolment
        for seat in SEATS:
            light = Light.REFUSED if seat in self._refused else _light_of(view, seat)
            self._lamps.light(seat, BLINKS[light])
            if node := enrolment.node_of(seat_role(seat)):
                self._nodes.light(node, BLINKS[light])

    def close(self) -> None:
        self._flash.set(None)

    def _flash_refusal(self, seat: Seat) -> None:
        self._refused.add(seat)
        self._flash.set(self._clock.now() + _FLASH_SECONDS)
        self.light(self._table.view)

    def _end_flash(self) -> None:
        self._refused.clear()
        self.light(self._table.view)

    def _node_of(self, seat: Seat) -> str | None:
        sensing = self._table.sensing
        node = sensing.enrolment.node_of(seat_role(seat))
        return node if node and not sensing.devices.problem(node) else None

    def _beep(self, seat: Seat, notes: Notes) -> None:
        if node := self._node_of(seat):
            self._nodes.beep(node, notes)


def _light_of(view: View, seat: Seat) -> Light:
    """A seat whose clock is running has a steady light: a whole turn of blinking would nag."""
    light, clock = view.seat(seat).question.light, view.seat(seat).clock
    if light == Light.WAITED_FOR and clock is not None and view.turn == view.asking == seat:
        return Light.OVERDUE if clock.flagged else Light.READY
    return light
