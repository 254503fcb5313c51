"""A real Mosquitto on loopback, with TLS and a password, and a client that listens to it."""

import json
import socket
import subprocess

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from tests.programs import need
from tests.web.daemon import until

USER, PASSWORD = "table", "c0rrect h#rse"


def make_credentials(folder):
    """A certificate for 127.0.0.1 that is its own authority, and the file of passwords."""
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "key.pem"]
    names = ["-subj", "/CN=broker", "-addext", "subjectAltName=IP:127.0.0.1"]
    for command in (
        [need("openssl"), "req", "-x509", *key, *names, "-days", "2", "-out", "ca.crt"],
        [need("mosquitto_passwd"), "-b", "-c", "passwords", USER, PASSWORD],
    ):
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder


class Broker:
    """It keeps its port when it starts again, and forgets all that it retained."""

    def __init__(self, folder, credentials):
        self.ca_file = credentials / "ca.crt"
        self.process = None
        self._listeners = []
        self._config = folder / "mosquitto.conf"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._config.write_text(
            f"user root\n"  # only if started by root, whose temporary files nobody else may read
            f"listener {self.port} 127.0.0.1\n"
            f"certfile {self.ca_file}\n"
            f"keyfile {credentials}/key.pem\n"
            f"password_file {credentials}/passwords\n"
        )

    def settings(self, **changes):
        values = {"host": "127.0.0.1", "port": self.port, "username": USER, "password": PASSWORD}
        values |= {"ca_file": str(self.ca_file), **changes}
        lines = (f"{key} = {json.dumps(value)}" for key, value in values.items() if value != "")
        return "\n".join(["[mqtt]", *lines, ""])

    def start(self):
        command = [need("mosquitto", "/usr/sbin/mosquitto"), "-c", self._config]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        until(self._answers)
        return self

    def stop(self):
        for listener in self._listeners:
            listener.close()
        self._listeners.clear()
        if self.process:
            self.process.kill()
            self.process.wait()

    def listen(self):
        self._listeners.append(Listener(self))
        return self._listeners[-1]

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Listener:
    """Hears every topic, from the moment that it is made."""

    def __init__(self, broker):
        self.heard = []
        subscribed = []
        self._client = client = Client(CallbackAPIVersion.VERSION2)
        client.tls_set(str(broker.ca_file))
        client.username_pw_set(USER, PASSWORD)
        client.on_connect = lambda *_: client.subscribe("#")
        client.on_subscribe = lambda *_: subscribed.append(True)
        client.on_message = lambda *told: self.heard.append(told[2])
        client.connect("127.0.0.1", broker.port)
        client.loop_start()
        until(lambda: subscribed)

    def all(self, topic):
        return [message.payload.decode() for message in self.heard if message.topic == topic]

    def latest(self, topic):
        return (self.all(topic) or [None])[-1]

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()
