"""Tells every open tab what can be seen and heard at the virtual table. Each is encoded once."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from tablekeeper.api.places import SEATS, Seat, seat_role
from tablekeeper.clock import Alarm
from tablekeeper.devices.readings import Notes
from tablekeeper.sensing.enrolment import SEAT_OF
from tablekeeper.virtual.script import Act
from tablekeeper.virtual.session import VirtualSession
from tablekeeper.web.page_connection import PageConnection, encoded
from tablekeeper.web.phones import Phones

_FRAME_GATHERS_SECONDS = 0.015
"""A frame reaches the panel in several writes, and should leave as one."""


class VirtualBroadcast:
    """Watches the mock hardware while a tab is open."""

    def __init__(self, session: VirtualSession, phones: Phones) -> None:
        self._session = session
        self._phones = phones
        self._virtual = virtual = session.virtual
        self._tabs: set[PageConnection] = set()
        self._top = Alarm(virtual.clock, self._show_top)
        self._frame_due = False
        self._seats = {seat: virtual.nodes[seat_role(seat)] for seat in SEATS}
        session.on_change.append(self._changed)
        session.on_demo_act.append(self._demo_acted)
        phones.admission.on_change.append(self._changed)
        for node in self._seats.values():
            node.on_light = lambda blink: self._changed()
        for role, seat in SEAT_OF.items():
            virtual.nodes[role].on_beep = partial(self._beep, seat)
        if buzzer := virtual.pin("buzzer"):
            buzzer.on_tone = self._tone

    @contextmanager
    def watching(self, tab: PageConnection) -> Iterator[None]:
        self._tabs.add(tab)
        self._virtual.panel.on_change = self._panel_changed
        try:
            self._show_top()
            self._show_frame()
            yield
        finally:
            self._tabs.discard(tab)
            if not self._tabs:
                self._virtual.panel.on_change = None

    def _changed(self) -> None:
        if self._tabs:
            self._top.set(0.0)

    def _panel_changed(self) -> None:
        """This runs on the display's thread."""
        if not self._frame_due:
            self._frame_due = True
            clock = self._virtual.clock
            when = clock.now() + _FRAME_GATHERS_SECONDS
            clock.post(partial(clock.call_at, when, self._show_frame))

    def _show_top(self) -> None:
        lights = {seat: node.blink for seat, node in self._seats.items()}
        phones = {"on": self._phones.on, "inviting": self._phones.join_poster.shown}
        seen, table = self._session.view(), self._virtual.table
        for language in {tab.language for tab in self._tabs}:
            worded = table.shown.wording(language).apply(seen)
            text = encoded("top", virtual=worded, lights=lights, phones=phones)
            for tab in (tab for tab in self._tabs if tab.language == language):
                tab.show("top", text)

    def _show_frame(self) -> None:
        self._frame_due = False
        panel = self._virtual.panel
        text = encoded("oled", pixels=panel.pixels(), brightness=round(panel.brightness, 2))
        for tab in self._tabs:
            tab.show("oled", text)

    def _tone(self, hertz: int) -> None:
        self._tell("tone", hertz=hertz, at=self._virtual.clock.now())

    def _beep(self, seat: Seat, notes: Notes) -> None:
        self._tell("beep", seat=seat, notes=notes)

    def _demo_acted(self, act: Act) -> None:
        """Only a demo's keys are shown to all, since a person's may be a secret guess."""
        self._tell("acted", line=str(act))

    def _tell(self, kind: str, **fields: object) -> None:
        if self._tabs:
            text = encoded(kind, **fields)
            for tab in self._tabs:
                tab.tell(text)
