"""gpiozero's mock pins, with wires on them."""

from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from tablekeeper.clock import Clock

ACTIVE_BUZZER_HERTZ = 2300


class WiredPin(MockPWMPin):  # type: ignore[misc]
    """Keeps its wire's level when the daemon opens it again, and keeps no history."""

    grounded = False
    active_low = False
    on_tone: Callable[[int], None] | None = None
    _tone = 0
    _moved_at = 0.0

    def ground(self, grounded: bool, ago: float = 0.0) -> None:
        """Close or open the switch on this pin."""
        self.grounded = grounded
        self._moved_at = self.factory.clock.now() - ago
        if self.function == "input":
            self.drive_high()

    @property
    def tone(self) -> int:
        """The hertz that a buzzer on this pin gives: 0 for silence."""
        if self.function != "output" or self.state == self.active_low:
            return 0
        return round(self.frequency or ACTIVE_BUZZER_HERTZ)

    def drive_high(self) -> None:
        if self.grounded:  # a closed switch is stronger than the pull-up
            self.drive_low()
        else:
            super().drive_high()

    def output_with_state(self, state: float) -> None:
        self.active_low = bool(state)  # a buzzer is opened silent
        self._change_state(state)
        super().output_with_state(state)

    def _change_state(self, value: float) -> bool:
        changed: bool = super()._change_state(value)
        self.states.clear()
        self._last_change = self._moved_at  # the stamp that the edge is reported with
        self._listen()
        return changed

    def _set_frequency(self, value: float | None) -> None:
        super()._set_frequency(value)
        self._listen()

    def _listen(self) -> None:
        if self.on_tone is not None and self.tone != self._tone:
            self._tone = self.tone
            self.on_tone(self._tone)


def wired_pins(clock: Clock) -> Any:
    factory = MockFactory(revision="c03111", pin_class=WiredPin)  # a Pi 4
    factory.clock = clock
    return factory
