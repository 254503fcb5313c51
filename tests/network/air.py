"""A table among routers, in virtual time. The radio's calls take as long as a slow Pi's might."""

import re
from collections import deque
from functools import partial

from tablekeeper.network import radio
from tablekeeper.network.credentials import own_credentials
from tablekeeper.network.network_manager import CONNECT_SECONDS, SCAN_SECONDS
from tablekeeper.network.port import Port
from tablekeeper.network.radio import Link, Network, WifiError
from tablekeeper.network.wifi import Wifi
from tablekeeper.web.phones import Phones
from tablekeeper.web.wifi_menu import WifiMenu
from tests.rig import Rig
from tests.web.client import scan

HOME, HOME_PASSWORD = "Home", "correct horse"
HOME_ADDRESS, CABLE_ADDRESS = "192.168.1.7", "192.168.2.7"


class ModelRadio:
    """A `Radio`. Like NetworkManager, it joins a known network by itself while it has no other."""

    def __init__(self, sleep):
        self.routers = {HOME: HOME_PASSWORD}
        self.known = {HOME: HOME_PASSWORD}
        self.kinds = {}
        self.wired = False
        self.trouble = None
        self.refusal = None
        """What starting the hotspot fails with."""
        self.hotspot = None
        self.phones = 0
        self.calls = []
        self.scans_needed = 0
        """How many it takes until the routers are found."""
        self._network = None
        self._sleep = sleep

    @property
    def network(self):
        routers = {} if self.scans_needed else self.routers
        working = [name for name, key in self.known.items() if routers.get(name) == key]
        if self.hotspot or self.trouble or self._network not in working:
            self._network = None if self.hotspot or self.trouble else next(iter(working), None)
        return self._network

    @property
    def address(self):
        if self.network:
            return HOME_ADDRESS if self.network == HOME else "172.16.0.7"
        return CABLE_ADDRESS if self.wired else None

    def look(self):
        own = self.hotspot is not None
        return Link(
            wired=self.wired,
            network=self.network,
            hotspot=own,
            phones=self.phones if own else None,
            trouble=self.trouble,
        )

    def check_rights(self):
        if self.refusal == radio.NOT_ALLOWED:
            raise WifiError(self.refusal)

    def scan(self):
        self._takes("scan", SCAN_SECONDS)
        self.scans_needed = max(0, self.scans_needed - 1)
        names = () if self.hotspot else self.routers
        return [Network(name, 70, self.kinds.get(name, "wpa-psk"), name.encode()) for name in names]

    def knows_networks(self):
        return bool(self.known)

    def join_known(self):
        self._takes("join_known", 3)

    def join(self, name, password, seen):
        if self.routers.get(name) != password:
            self._takes("join", CONNECT_SECONDS)
            raise WifiError(radio.WRONG_PASSWORD if name in self.routers else radio.NOT_FOUND)
        self._takes("join", 5)
        self.known[name], self._network = password, name

    def start_hotspot(self, credentials):
        self._takes("start_hotspot", 3)
        if self.refusal:
            raise WifiError(self.refusal)
        self.hotspot = credentials

    def stop_hotspot(self):
        if self.hotspot:
            self.hotspot, self.phones = None, 0
            self._takes("stop_hotspot", 1)

    def _takes(self, call, seconds):
        self.calls.append(call)
        self._sleep(seconds)


class Air:
    """It is also the radio's worker, whose jobs run in `wait`, while the table's loop goes on."""

    def __init__(self, rig):
        self._rig = rig
        self._jobs = deque()
        self.radio = ModelRadio(rig.clock.advance)

    def wifi(self, data):
        return Wifi(self.radio, partial(own_credentials, data), self._rig.table.clock, self)

    def submit(self, job):
        self._jobs.append(job)

    def close(self, timeout):
        self._jobs.clear()

    def wait(self, seconds, until=lambda: False):
        """Gives the seconds that passed."""
        clock = self._rig.clock
        began = clock.now()
        clock.advance(0)
        while clock.now() < began + seconds and not until():
            while self._jobs:
                self._jobs.popleft()()
                clock.advance(0)
            clock.advance(0.5)
        return clock.now() - began


class Place:
    """A table whose phones are on, at home."""

    def __init__(self, data, settings=""):
        self.rig = rig = Rig(f"web.lan = true\n{settings}")
        self._air, self._data, self.port = Air(rig), data, Port(0)
        self.radio, self.wait, self.play = self._air.radio, self._air.wait, rig.play
        self._start(rig.table)
        rig.hands.on_boot.append(self._start)

    def _start(self, table):
        config, self.wifi = self.rig.config, self._air.wifi(self._data)
        self._air.close(0)
        self.phones = Phones(
            table, self.port, config.web.lan, address=lambda: self.radio.address, wifi=self.wifi
        )
        WifiMenu(table, self.phones, self.wifi, config.hotspot)

    def lose_the_router(self):
        """Gives the seconds until the hotspot is up."""
        self.wait(6)
        self.radio.routers.pop(HOME)
        return self.until_hotspot()

    def until_hotspot(self):
        seconds = self.wait(600, until=lambda: self.wifi.link.hotspot and not self.wifi.task)
        assert self.radio.hotspot
        return seconds

    @property
    def scanned(self):
        return scan(self.rig.screen())

    @property
    def scanned_address(self):
        return re.fullmatch(rf"http://(.*):{self.port.number}/#\d{{6}}", self.scanned)[1]

    @property
    def notice(self):
        return self.rig.view.notice and self.rig.view.notice.text

    @property
    def faults(self):
        return [fault.text for fault in self.rig.view.faults]

    def close(self):
        self.port.close()
        self.rig.close()
