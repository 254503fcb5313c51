"""What the table publishes under its topic: `status`, `report` and `event`."""

import asyncio
import logging
import socket
import zlib
from collections import deque
from contextlib import suppress

import msgspec

from tablekeeper.api.game import Event
from tablekeeper.clock import Clock
from tablekeeper.devices.component import Components, Needs
from tablekeeper.devices.findings import Finding, failed
from tablekeeper.devices.states import DeviceStates
from tablekeeper.engine import Table
from tablekeeper.outputs.mqtt.connection import Connection
from tablekeeper.outputs.mqtt.home_assistant import discovery_messages
from tablekeeper.outputs.mqtt.settings import SUBJECT, MqttSettings
from tablekeeper.outputs.output import Output
from tablekeeper.outputs.public_event import PublicEvent, public_event

MOST_WAITING = 100

_DOCTOR_WAITS_SECONDS = 6.0

log = logging.getLogger(__name__)


class Publisher(Output):
    """A slow broker gets only the latest report and the latest events. An absent one gets none."""

    def __init__(self, settings: MqttSettings, clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        self._table: Table | None = None
        self._connection: Connection | None = None
        self._events: deque[PublicEvent] = deque(maxlen=MOST_WAITING)
        self._report = b""
        self._report_changed = False
        self._due = False
        self._logged = False
        self._tried = asyncio.Event()

    def follow(self, table: Table, components: Components) -> None:
        self._table = table
        table.subscribe("mqtt", view=lambda view: self._note_view(), event=self._note_event)
        self._connect("", last_will=(self._topic("status"), "offline"))

    async def check(self, states: DeviceStates, needs: Needs) -> list[Finding]:
        if self._connection is None:  # the doctor runs alone, and must not announce a table
            self._connect("doctor")
        with suppress(TimeoutError):
            await asyncio.wait_for(self._tried.wait(), _DOCTOR_WAITS_SECONDS)
        self._tried.set()
        connection, address = self._connection, f"{self._settings.host}:{self._settings.port}"
        if connection and connection.finding and connection.has_room == connection.up:
            return [connection.finding]
        text = f"The broker at {address} does not answer."
        return [failed(SUBJECT, text, "Restart it, or check host, port and tls under [mqtt].")]

    def close(self) -> None:
        if connection := self._connection:
            if self._table and connection.up:
                connection.publish(self._topic("status"), "offline", retain=True)
            connection.close()
        self._connection = None

    def _connect(self, role: str, last_will: tuple[str, str] | None = None) -> None:
        # The same id at each start makes the broker settle the old last will before `online`.
        own = zlib.crc32(f"{socket.gethostname()} {self._settings.topic} {role}".encode())
        self._connection = Connection(self._settings, self._clock, f"tablekeeper{own:08x}")
        self._connection.on_change = self._connection_changed
        self._connection.on_room = self._send
        self._connection.open(last_will)

    def _connection_changed(self) -> None:
        self._tried.set()
        self._events.clear()
        connection = self._connection
        if not (self._table and connection and connection.finding):
            return
        if self._logged or not connection.up:
            self._logged = True
            log.warning("MQTT: %s %s", connection.finding.text, connection.finding.fix)
        if connection.up:  # a broker that has restarted may have lost all that it retained
            for topic, config in discovery_messages(self._settings):
                connection.publish(topic, msgspec.json.encode(config), retain=True)
            self._report, self._report_changed = b"", True
            self._send()
            connection.publish(self._topic("status"), "online", retain=True)

    def _note_view(self) -> None:
        self._report_changed = True
        self._send_soon()

    def _note_event(self, event: Event) -> None:
        if self._table and self._connection and self._connection.up:
            self._events.append(public_event(self._table, event))
            self._send_soon()

    def _send_soon(self) -> None:
        """After the turn, so that the buzzer and the display come first."""
        if not self._due and self._connection and self._connection.has_room:
            self._due = True
            self._clock.post(self._send)

    def _send(self) -> None:
        self._due, connection = False, self._connection
        if not (self._table and connection):
            return
        if self._report_changed and connection.has_room:
            report, self._report_changed = msgspec.json.encode(self._table.report()), False
            if report != self._report:
                self._report = report
                connection.publish(self._topic("report"), report, retain=True)
        while self._events and connection.has_room:
            connection.publish(self._topic("event"), msgspec.json.encode(self._events.popleft()))

    def _topic(self, name: str) -> str:
        return f"{self._settings.topic}/{name}"
