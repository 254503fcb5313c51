"""A device that talks to the table without a browser. It never leaves the loopback range."""

import base64
import contextlib
import http.client
import itertools
import json
import socket
from collections import namedtuple

import zxingcpp
from PIL import Image
from websockets.exceptions import ConnectionClosed
from websockets.frames import Close
from websockets.sync.client import connect

from tests.web.daemon import TIMEOUT

Reply = namedtuple("Reply", "status headers text")

_ids = itertools.count(1)
_addresses = (f"127.0.{third}.{last}" for third in range(1, 255) for last in range(1, 255))


class Client:
    """Each has an address of its own, unless it is the machine itself."""

    def __init__(self, port, here=False):
        self.port = port
        self.address = "127.0.0.1" if here else next(_addresses)
        self.cookie = ""

    def _headers(self, extra):
        return {**({"Cookie": self.cookie} if self.cookie else {}), **(extra or {})}

    def get(self, path, headers=None, body=None):
        link = http.client.HTTPConnection("127.0.0.1", self.port, TIMEOUT, (self.address, 0))
        try:
            link.request("GET" if body is None else "POST", path, body, self._headers(headers))
            reply = link.getresponse()
            self.cookie = reply.headers.get("set-cookie", self.cookie).partition(";")[0]
            return Reply(reply.status, reply.headers, reply.read().decode())
        finally:
            link.close()

    def download(self, path):
        link = http.client.HTTPConnection("127.0.0.1", self.port, TIMEOUT, (self.address, 0))
        with contextlib.closing(link):
            link.request("GET", path, headers=self._headers({}))
            return link.getresponse().read()

    def events(self):
        """`/api/events`, as an iterator of each event's name and data. It listens from now on."""
        link = http.client.HTTPConnection("127.0.0.1", self.port, TIMEOUT, (self.address, 0))
        link.request("GET", "/api/events", headers=self._headers({}))
        reply = link.getresponse()
        assert reply.headers["content-type"].startswith("text/event-stream")
        assert reply.readline().startswith(b":")

        def read():
            with contextlib.closing(link):
                for line in reply:
                    if line.startswith(b"event: "):
                        yield line[7:-1].decode(), json.loads(reply.readline()[len("data: ") :])

        return read()

    def join(self, code):
        return self.get("/join", body=code.encode())

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), TIMEOUT, (self.address, 0))

    def open(self, path="/live", headers=None, **options):
        address = f"ws://127.0.0.1:{self.port}{path}"
        link = self.connect()
        link.settimeout(None)
        options = {"max_queue": None, "close_timeout": 1, "proxy": None, **options}
        opened = connect(address, sock=link, additional_headers=self._headers(headers), **options)
        return PageSocket(opened.__enter__())


def changed(old, change, before=None):
    """As a page puts a view together."""
    if isinstance(change, list):
        return change[0] if len(change) == 1 else changed(before, change[1])
    if isinstance(old, dict):
        return old | {key: changed(old.get(key), each) for key, each in change.items()}
    items = dict(enumerate(old))
    for key, each in change.items():
        items[int(key)] = changed(items.get(int(key)), each, items.get(int(key) - 1))
    return list(items.values())


class PageSocket:
    def __init__(self, socket):
        self.socket = socket
        self.latest = {}
        self.heard = []

    def receive(self):
        self.heard.append(self.socket.recv(TIMEOUT))
        message = json.loads(self.heard[-1])
        if "change" in message:
            message["view"] = changed(self.latest["view"]["view"], message.pop("change"))
        self.latest[message["type"]] = message
        if message["type"] == "goodbye":
            raise ConnectionClosed(Close(1000, message["reason"]), None)
        return message

    def send(self, text):
        """Returns the reply's error, or None."""
        with contextlib.suppress(ConnectionClosed):  # the reason is still to be read
            self.socket.send(text)
        while (message := self.receive())["type"] != "reply":
            pass
        return message.get("error")

    def ask(self, do, **fields):
        return self.send(json.dumps({"do": do, "id": next(_ids), **fields}))

    def result(self, do, **fields):
        assert self.ask(do, **fields) is None
        return self.latest["reply"]["result"]

    def now(self, topic):
        """The table's state on a topic, with all that was on its way read."""
        self.ask("ping")
        return self.latest[topic]

    def question(self, seat):
        return self.now("view")["view"]["seats"][seat - 1]["question_id"]

    def answer(self, seat, answer):
        return self.ask("answer", seat=seat, question=self.question(seat), answer=answer)

    def rule(self, do, revision=None, **fields):
        revision = revision or self.now("view")["view"]["revision"]
        return self.ask("ruling", revision=revision, command={"do": do, **fields})

    def close(self):
        self.socket.close()


def guest(port, code, seat=None, name=None, path="/live"):
    """Somebody who has typed the code, and perhaps sat down. Their page is `.page`."""
    client = Client(port)
    assert client.join(code).status == 200
    client.page = client.open(path)
    if seat:
        assert client.page.ask("sit", seat=seat, name=name) is None
    return client


def referee(site):
    """A device that has asked for the role, and been given it at the table."""
    client = guest(site.port, site.invite(), path="/live?judge")
    assert client.page.ask("referee", asking=True) is None
    site.play("press glass")
    return client


def scan(pixels):
    """What a camera would read off the display."""
    large = pixels.convert("L").resize((512, 256), Image.Resampling.NEAREST)
    return next((found.text for found in zxingcpp.read_barcodes(large)), None)


def scan_virtual_table(port):
    """Wait for a QR code in the pixels that the virtual table's page is sent."""
    line = Client(port, here=True).open("/table/live")
    while True:
        if (message := line.receive())["type"] == "oled":
            pixels = Image.frombytes("1", (128, 64), base64.b64decode(message["pixels"]))
            if found := scan(pixels):
                line.close()
                return found
