"""Runs in the guest, as the phone: `phone.py ADDRESS STEPS` prints what came of each step.

A step is a page's request, or {"http": path, "body": text}, or {"run": command}. Like a browser,
it keeps a cookie for each address.
"""

import http.client
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

from websockets.sync.client import connect

TIMEOUT = 120
AHEAD = 400 * 86_400
"""Of the table's clock, which has been without power for that long."""


class Phone:
    def __init__(self, address):
        self._address = address
        self._jar = Path("/var/tmp", address)
        self._socket = self._view = None

    def take(self, step):
        if "run" in step:
            return subprocess.run(step["run"], shell=True, check=True).returncode
        if "http" in step:
            return self._fetch(step["http"], step.get("body"))
        if step["do"] == "answer":
            self._socket = None  # a new connection is sent the whole view
            self._ask({"do": "ping"})
            step["question"] = self._view["seats"][step["seat"] - 1]["question_id"]
        return self._ask(step)

    @property
    def _headers(self):
        return {"Cookie": self._jar.read_text()} if self._jar.exists() else {}

    def _fetch(self, path, body):
        link = http.client.HTTPConnection(self._address, timeout=TIMEOUT)
        link.request("GET" if body is None else "POST", path, body and body.encode(), self._headers)
        reply = link.getresponse()
        if cookie := reply.getheader("set-cookie"):
            self._jar.write_text(cookie.partition(";")[0])
            os.sync()
        return reply.status, reply.getheader("content-disposition") or reply.read().decode()

    def _ask(self, request):
        """Gives the refusal, or None."""
        url = f"ws://{self._address}/live?judge&date={(time.time() + AHEAD) * 1000:.0f}"
        if self._socket is None:
            options = {"additional_headers": self._headers, "open_timeout": TIMEOUT}
            self._socket = connect(url, max_queue=None, **options).__enter__()
        self._socket.send(json.dumps({**request, "id": random.getrandbits(40)}))
        while (message := json.loads(self._socket.recv(TIMEOUT)))["type"] != "reply":
            self._view = message.get("view", self._view)
        return message.get("error")


phone = Phone(sys.argv[1])
print(json.dumps([phone.take(step) for step in json.loads(sys.argv[2])]), flush=True)
os._exit(0)  # as a phone that leaves the network says no goodbye
