"""The connection to the broker. paho keeps it up on its own thread, and never makes us wait."""

import socket
import ssl
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode
from paho.mqtt.reasoncodes import ReasonCode

from tablekeeper.clock import Clock, Job
from tablekeeper.devices.findings import Finding, failed, ok
from tablekeeper.outputs.mqtt.settings import SUBJECT, MqttSettings

MOST_UNSENT = 50

_KEEPALIVE_SECONDS = 15
_LONGEST_RETRY_SECONDS = 10
_CLOSE_SECONDS = 0.5


class _ReportingClient(Client):
    """paho retries by itself, but does not pass on why a connection failed."""

    def __init__(self, client_id: str, on_error: Callable[[OSError], None]) -> None:
        super().__init__(CallbackAPIVersion.VERSION2, client_id)
        self._report_error = on_error

    def reconnect(self) -> MQTTErrorCode:
        try:
            return super().reconnect()
        except OSError as error:
            self._report_error(error)
            raise


class Connection:
    """Connects again and again until it is closed. Its state changes only on the table's loop."""

    def __init__(self, settings: MqttSettings, clock: Clock, client_id: str) -> None:
        self.up = False
        self.finding: Finding | None = None
        """How the latest try went, in the doctor's words."""
        self.on_change: Job = lambda: None
        self.on_room: Job = lambda: None
        """Called when a message has gone out."""
        self._settings = settings
        self._address = f"{settings.host}:{settings.port}"
        self._clock = clock
        self._unsent: set[int] = set()
        self._refused = False
        self._closed = False
        self._client = client = _ReportingClient(client_id, partial(self._post, self._failed))
        client.on_connect = lambda *told: self._post(self._answered, told[3])
        client.on_disconnect = lambda *told: self._post(self._lost)
        client.on_publish = lambda *told: self._post(self._sent, told[2])
        client.reconnect_delay_set(1, _LONGEST_RETRY_SECONDS)
        if settings.username:
            client.username_pw_set(
                settings.username, settings.password.reveal() if settings.password else None
            )

    def open(self, last_will: tuple[str, str] | None = None) -> None:
        """`last_will` is a topic, and what the broker retains there if the table vanishes."""
        settings, client = self._settings, self._client
        try:
            if settings.tls:
                client.tls_set_context(ssl.create_default_context(cafile=settings.ca_file or None))
        except OSError:
            fix = "Give [mqtt] ca_file a certificate in PEM form that the table's user may read."
            self._note(failed(SUBJECT, f"Cannot read a certificate in {settings.ca_file}.", fix))
            return
        if last_will:
            client.will_set(*last_will, qos=1, retain=True)
        client.connect_async(settings.host, settings.port, _KEEPALIVE_SECONDS)
        client.loop_start()

    @property
    def has_room(self) -> bool:
        """paho would queue without a limit for a broker that has stopped reading."""
        return self.up and len(self._unsent) < MOST_UNSENT

    def publish(self, topic: str, payload: str | bytes, retain: bool = False) -> None:
        """At most once: an event that came minutes late would flash the lights for nothing."""
        self._unsent.add(self._client.publish(topic, payload, qos=0, retain=retain).mid)

    def close(self) -> None:
        self._closed = True
        self._client.disconnect()
        # Stopping waits for paho's thread, which may be waiting for a broker that is not there.
        stopping = threading.Thread(target=self._client.loop_stop, daemon=True)
        stopping.start()
        stopping.join(_CLOSE_SECONDS if self.up else 0)

    def _post(self, job: Callable[..., None], *news: Any) -> None:
        self._clock.post(lambda: self._closed or job(*news))  # type: ignore[func-returns-value]

    def _answered(self, reason: ReasonCode) -> None:
        self._refused = reason.is_failure
        if self._refused:
            text = f"The broker at {self._address} refuses the table: {str(reason).lower()}."
            self._note(failed(SUBJECT, text, "Check username and password under [mqtt]."))
        else:
            how = "with TLS" if self._settings.tls else "without TLS"
            self._note(ok(SUBJECT, f"Connected to the broker at {self._address}, {how}."))

    def _lost(self) -> None:
        if self.up:
            text = f"The connection to the broker at {self._address} was lost."
            self._note(failed(SUBJECT, text, "The table keeps trying. Check that the broker runs."))
        elif not self._refused:
            text = f"Something listens at {self._address}, but does not answer as a broker does."
            self._note(failed(SUBJECT, text, "Check port and tls under [mqtt]."))
        self._refused = False

    def _failed(self, error: OSError) -> None:
        self._note(failed(SUBJECT, *_explained(error, self._settings.host, self._address)))

    def _sent(self, message_id: int) -> None:
        self._unsent.discard(message_id)
        self.on_room()

    def _note(self, finding: Finding) -> None:
        self._unsent.clear()
        if finding != self.finding:
            self.finding, self.up = finding, finding.verdict == "ok"
            self.on_change()


def _explained(error: OSError, host: str, address: str) -> tuple[str, str]:
    """What went wrong, and the fix."""
    match error:
        case socket.gaierror():
            return f"No machine is called {host}.", "Check host under [mqtt], or use its address."
        case ConnectionRefusedError():
            return f"No broker listens at {address}.", "Start it, or check host and port."
        case ssl.SSLCertVerificationError():
            text = (
                f"The certificate of {address} is not trusted: {error.verify_message.rstrip('.')}."
            )
            return text, "Set ca_file to its authority's certificate, and host to a name in it."
        case ssl.SSLError() | ConnectionResetError():
            return f"The broker at {address} hangs up.", "Check port and tls under [mqtt]."
    return f"The broker at {address} does not answer.", "Check the network, and host and port."
