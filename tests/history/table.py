"""A table with its Judge on the machine itself, who reads and changes the history by HTTP."""

import asyncio
import http.client
import json
from contextlib import nullcontext
from functools import partial
from urllib.parse import quote

from tablekeeper.engine.commands.lobby import ChooseGame
from tablekeeper.journal.importing import import_file
from tests.web.client import Client
from tests.web.daemon import TIMEOUT


class Table:
    def __init__(self, site, machine=None):
        """`machine` is the network namespace that the table lives in, if any."""
        self._there = machine.entered if machine else nullcontext
        self.site, self.judge = site, Client(site.port, here=True)
        self._get("/history")  # which gives it its cookie

        def save_without_time_passing():
            soon = partial(asyncio.get_running_loop().call_soon, site.rig.clock.advance, 0)
            site.rig.table.records.on_outside_change.append(soon)

        site.call(save_without_time_passing)

    def imports(self, log):
        (file := self.site.data.with_name("log.json")).write_text(log.text())
        import_file(file, "log", self.site.data, {}, lambda done: None)
        self.site.play("wait 5")

    def choose(self, preset):
        assert self.site.call(lambda: self.site.rig.table.submit(ChooseGame("any", preset))) is None

    def _get(self, path, body=None):
        with self._there():
            return self.judge.get(path, body=body)

    def read(self, path):
        reply = self._get(f"/history/{path}")
        assert reply.status == 200, reply.text
        return json.loads(reply.text)

    def id_of(self, kind, name):
        return self.read(f"{kind}?find={quote(name)}")["items"][0]["id"]

    def person(self, name):
        return self.read(f"people/{self.id_of('people', name)}")

    def game(self, name):
        return self.read(f"games/{self.id_of('games', name)}")

    def posts(self, path, body):
        return self._get(f"/history/{path}", body=json.dumps(body))

    def adds(self, game, players, **fields):
        form = {"game_name": game, "started": 1_700_000_000, "players": players, **fields}
        reply = self.posts("plays", form)
        assert reply.status == 200, reply.text

    def changes(self, number, players):
        """As the form would, with these changes to each player."""
        shown = self.read(f"plays/{number}")
        form = {
            "game": shown["play"]["game"],
            "started": shown["play"]["started"] // 60 * 60,
            "minutes": str(round(shown["seconds"] / 60)),
            "players": [{"position": position, **each} for position, each in enumerate(players)],
        }
        return self.posts(f"plays/{number}", form)

    def uploads(self, content, client=None, length=None):
        client = client or self.judge
        link = http.client.HTTPConnection("127.0.0.1", client.port, TIMEOUT, (client.address, 0))
        headers = {"Cookie": client.cookie, "Content-Length": str(length or len(content))}
        try:
            link.request("PUT", "/history/import?name=log", content, headers)
            reply = link.getresponse()
            return reply.status, reply.read().decode()
        finally:
            link.close()
