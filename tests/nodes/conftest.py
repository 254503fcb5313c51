import pytest

from tablekeeper.devices.nodes.link import Nodes
from tablekeeper.devices.readings import Attached, Health
from tablekeeper.virtual.clock import VirtualClock
from tablekeeper.virtual.nodes import VirtualNode, VirtualPorts
from tests.nodes.listener import Listener


class Rig(Listener):
    """A Pi and one node, with a tap on the cable between them."""

    def __init__(self):
        self.clock = VirtualClock()
        self.ports = VirtualPorts(self.clock)
        self.attached = Attached(keypad=True, pad=True, chain=True)
        self.node = VirtualNode(self.clock, "seat")
        self.log = []
        self.ports.plug(self.node)
        self.start_daemon()
        self.wait(0.01)
        self.log.clear()

    def start_daemon(self):
        self.nodes = Nodes(self.clock, self.ports, lambda _: self.attached, self.log.append)

    def wait(self, seconds=0.05):
        self.clock.advance(seconds)

    def hold_lines(self):
        """Collects what the node sends, until `reconnect`."""
        self.cable, held = self.node.send, []
        self.node.send = held.append
        return held

    def reconnect(self):
        self.node.send = self.cable

    def details(self):
        found = []
        self.nodes.details(found.extend)
        self.wait(0.5)
        return found

    @property
    def problems(self):
        return [health.problem for health in self.heard(Health)]


@pytest.fixture
def rig():
    return Rig()
