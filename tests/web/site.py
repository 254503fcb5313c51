"""A real table's server on real sockets, in front of a table in virtual time."""

import asyncio
import re
import threading
from contextlib import nullcontext
from functools import partial

from tablekeeper.app.chores import TableChores
from tablekeeper.app.control_server import bench_of
from tablekeeper.app.storage import open_journal
from tablekeeper.network.port import Port
from tablekeeper.web.broadcast import Broadcast
from tablekeeper.web.phones import Phones
from tablekeeper.web.routes import application
from tablekeeper.web.server import Server
from tablekeeper.web.wifi_menu import WifiMenu
from tests.network.air import Air
from tests.rig import Rig
from tests.web.daemon import LAN_ADDRESS, TIMEOUT
from tests.web.network import TABLE_ADDRESS


class Site:
    """The table lives on a thread of its own. Reach it through `play` and `call`.

    `sockets` is what the network does to WebSockets: "pass", "refuse", or "hang", which holds up
    new ones and silences those that are open.
    """

    def __init__(self, data, settings="", stored=False, network=None, plugins=(), radio=False):
        self.address = TABLE_ADDRESS if network else LAN_ADDRESS
        self.sockets = "pass"
        self.phones = None
        self.data = data
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        with network.table.entered() if network else nullcontext():
            self._thread.start()
        self.call(partial(self._start, data, settings, stored, plugins, radio))
        self.url = f"http://127.0.0.1:{self.port}"
        self.lan_url = f"http://{self.address}:{self.port}"

    def _start(self, data, settings, stored, plugins, radio):
        journal = partial(open_journal, data) if stored else None
        self.rig = rig = Rig(settings, journal=journal, plugins=plugins)
        self._air = Air(rig)
        self.radio, wifi = self._air.radio, self._air.wifi(data) if radio else None
        port = Port(0)
        self.port = port.number
        self.phones = Phones(
            rig.table, port, rig.config.web.lan, address=lambda: self.address, wifi=wifi
        )
        if wifi:
            WifiMenu(rig.table, self.phones, wifi, rig.config.hotspot)
        bench = partial(bench_of, rig.config, rig.hands, data, -60, wifi)
        self.chores = TableChores(rig.config, data, bench, None)
        rig.hands.on_boot.append(self.phones.attach)
        self.broadcast = Broadcast(lambda: rig.table, self.phones.admission, self._loop.call_soon)
        # What a page set in motion, such as saving, happens without time passing.
        self.broadcast.on_change.append(partial(self._loop.call_soon, rig.clock.advance, 0))
        self._server = Server(
            partial(self._interfere, application(self.broadcast, self.phones, self.chores, data)),
            port,
        )
        self._server.start()

    async def _interfere(self, app, scope, receive, send):
        async def send_unless_hung(message):
            if self.sockets != "hang":
                await send(message)

        async def receive_unless_hung():
            while (message := await receive())["type"] == "websocket.receive":
                if self.sockets != "hang":
                    break
            return message

        if scope["type"] != "websocket":
            await app(scope, receive, send)
        elif self.sockets == "pass":
            await app(scope, receive_unless_hung, send_unless_hung)
        else:
            while self.sockets == "hang" and (await receive())["type"] != "websocket.disconnect":
                pass
            await send({"type": "websocket.close"})

    def call(self, job):
        async def run():
            before = self.phones.port.listeners if self.phones else []
            result = job()
            self.rig.clock.advance(0)
            await asyncio.sleep(0)
            while any(each.fileno() != -1 for each in {*before} - {*self.phones.port.listeners}):
                await asyncio.sleep(0.01)  # phones were turned off, and uvicorn has yet to stop
            return result

        return self._await(run())

    def _await(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(TIMEOUT)

    def play(self, script):
        self.call(partial(self.rig.play, script))
        return self

    def wait(self, seconds):
        """Unlike a script's `wait`, this lets the radio work."""
        self.call(partial(self._air.wait, seconds))

    @property
    def view(self):
        return self.call(lambda: self.rig.view)

    @property
    def poster(self):
        """As the display has it."""
        return self.call(lambda: self.rig.table.shown.on_display.poster)

    @property
    def report(self):
        return self.call(lambda: self.rig.report)

    def invite(self):
        """Turn phones on, and return the digits that the display shows."""
        self.call(self.phones.turn_on)
        return re.sub(r"\D", "", self.poster.code)

    def close(self):
        self._await(self._server.close())
        self.call(self.rig.close)
        self._await(self._loop.shutdown_default_executor())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
