"""All the nodes: finding them, keeping them up, and telling the table what they sense."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Mapping

from tablekeeper.api.section import Section
from tablekeeper.clock import Alarm, Clock
from tablekeeper.devices.component import Component, Context, Needs, Plan
from tablekeeper.devices.findings import Finding
from tablekeeper.devices.nodes.checks import NodeDetails, check_nodes
from tablekeeper.devices.nodes.connection import DARK, Connection
from tablekeeper.devices.nodes.messages import NodeLine, State
from tablekeeper.devices.nodes.node_readings import NodeReadings
from tablekeeper.devices.readings import Attached, Blink, Health, Notes, Problem, Report
from tablekeeper.devices.serial_port import Ports, open_problem
from tablekeeper.devices.states import DeviceStates
from tablekeeper.devices.wiring import Wiring
from tablekeeper_node import protocol
from tablekeeper_node.rc522 import DEFAULT_GAIN, GAINS

_CALL_EVERY = protocol.CALL_EVERY_MS / 1000
# Calls are counted, not seconds, so that a stall of ours is never the node's silence.
_MISSED_CALLS = 2
_DETAILS_WAIT = 0.3
_DETAILS_TRIES = 6  # a lost line, or a stall of ours, must not pass for a dead reader
_EVERYTHING = Attached(keypad=True, pad=True, chain=True)

_log = logging.getLogger(__name__)


def configure(settings: Section, wiring: Wiring) -> Iterator[Plan]:
    gain = settings.section("nodes").choice("gain", DEFAULT_GAIN, tuple(GAINS))

    def open_nodes(context: Context) -> Nodes:
        def attached(node: str) -> Attached:
            """One that is not enrolled runs everything, so that set-up can find out what it is."""
            return context.needs().enrolled.get(node, _EVERYTHING)

        return Nodes(context.clock, context.hardware.ports, attached, context.report, gain)

    yield Plan("Nodes", open_nodes)


class Nodes(Component):
    """Holds a connection to every port that may be a node, and calls each on a heartbeat."""

    def __init__(
        self,
        clock: Clock,
        ports: Ports,
        attached: Callable[[str], Attached],
        report: Report,
        gain: int = DEFAULT_GAIN,
    ) -> None:
        self._gain = gain
        self._clock = clock
        self._ports = ports
        self._attached = attached
        self._report = report
        self._connections: dict[str, Connection] = {}
        self._unopened: dict[str, Problem] = {}
        self._up: dict[str, tuple[Connection, NodeReadings]] = {}
        self._lights: dict[str, Blink] = {}
        self._heartbeat = Alarm(clock, self._call_all)
        self.reclaim()

    def beep(self, node_id: str, notes: Notes) -> None:
        if node_id in self._up:
            self._up[node_id][0].say(protocol.BEEP, notes)

    def light(self, node_id: str, blink: Blink) -> None:
        if blink != self._lights.get(node_id, DARK):
            self._lights[node_id] = blink
            self._configure(node_id)

    def reconfigure(self) -> None:
        for node_id in self._up:
            self._configure(node_id)

    async def check(self, states: DeviceStates, needs: Needs) -> list[Finding]:
        return list(check_nodes(await self._ask_details(), states, needs))

    async def statistics(self) -> Mapping[str, str]:
        found = await self._ask_details()
        rates = {
            each.node: f"{each.reads_per_second} reads in {each.polls_per_second} polls/s"
            for each in found
            if each.node and each.reader_chip is not None
        }
        return rates | {each.node or each.port: each.problem for each in found if each.problem}

    async def _ask_details(self) -> list[NodeDetails]:
        answer: asyncio.Future[list[NodeDetails]] = asyncio.get_running_loop().create_future()
        self.details(lambda found: None if answer.done() else answer.set_result(found))
        return await answer

    def details(self, answer: Callable[[list[NodeDetails]], None]) -> None:
        """Ask every node about itself. `answer` follows in a moment, with an entry per port."""
        for connection in self._connections.values():
            connection.reader = None

        def unheard() -> list[Connection]:
            """Only a node that is up has been told to run its reader."""
            return [each for each, _ in self._up.values() if each.reader is None]

        def ask(tries_left: int) -> None:
            for connection in unheard():
                connection.say(protocol.DETAILS)
            self._clock.call_at(self._clock.now() + _DETAILS_WAIT, lambda: look(tries_left - 1))

        def look(tries_left: int) -> None:
            if tries_left and unheard():
                ask(tries_left)
            else:
                answer(self._details())

        ask(_DETAILS_TRIES)

    def release(self) -> None:
        """Lend the ports to another program until `reclaim`. The nodes count as down."""
        were_up = list(self._up)
        self.close()
        for node_id in were_up:
            self._report(Health(node_id, Problem.UPDATING))

    def reclaim(self) -> None:
        self._ports.watch(self._scan)
        self._scan()

    def close(self) -> None:
        for connection in self._connections.values():
            connection.say(protocol.BYE)
        self.drop()

    def drop(self) -> None:
        """Let go of the ports without a word, as a killed process would."""
        self._ports.watch(None)
        self._heartbeat.set(None)
        for connection in self._connections.values():
            connection.close()
        self._connections.clear()
        self._up.clear()

    def _scan(self) -> None:
        idle = not self._connections
        self._unopened.clear()
        for name in self._ports.find():
            if name not in self._connections:
                self._open(name)
        if idle and self._connections:
            self._heartbeat.set(self._clock.now() + _CALL_EVERY)

    def _open(self, name: str) -> None:
        try:
            connection = Connection(
                self._clock, self._ports, name, self._gain, self._hear, self._lose
            )
        except OSError as error:
            self._unopened[name] = open_problem(error)
        else:
            self._connections[name] = connection

    def _call_all(self) -> None:
        now = self._clock.now()
        self._heartbeat.set(now + _CALL_EVERY if self._connections else None)
        for connection in list(self._connections.values()):
            if connection.skips_a_call():
                continue
            if connection.unanswered < _MISSED_CALLS:
                connection.call(now)
            else:
                # Afresh each time, or keys pressed while it was down would be played later.
                connection.start_afresh()
                self._take_down(connection, Problem.SILENT)

    def _hear(self, connection: Connection, messages: list[NodeLine]) -> None:
        node_id, version = messages[-1].node, messages[-1].version
        if (node_id, version) != (connection.node, connection.version):
            self._take_down(connection, Problem.UNPLUGGED)
            connection.node, connection.version, connection.problem = node_id, version, None
            if self._is_twin(connection):
                _log.warning("%s %s.", connection.name, Problem.SAME_ID)
        if self._is_twin(connection):
            return
        if version != protocol.VERSION:
            is_old = version < protocol.VERSION
            self._tell(connection, Problem.OLD_FIRMWARE if is_old else Problem.NEW_FIRMWARE)
            return
        if node_id not in self._up:
            self._bring_up(node_id, connection)
        states = [m for m in messages if isinstance(m, State) and m.node == node_id]
        if node_id in self._up:
            for reading in self._up[node_id][1].read(states, self._clock.now()):
                self._report(reading)

    def _bring_up(self, node_id: str, connection: Connection) -> None:
        self._up[node_id] = (connection, NodeReadings(node_id))
        self._configure(node_id)
        self._tell(connection, None)

    def _lose(self, connection: Connection) -> None:
        del self._connections[connection.name]
        self._take_down(connection, Problem.UNPLUGGED)

    def _take_down(self, connection: Connection, problem: Problem) -> None:
        node_id = connection.node
        if node_id is None or self._is_twin(connection):
            return
        self._up.pop(node_id, None)
        for twin in self._connections.values():
            if twin.node == node_id and twin is not connection:
                twin.start_afresh()
        self._tell(connection, problem)

    def _is_twin(self, connection: Connection) -> bool:
        """Its id is taken: by its own old port, not yet found dead, or by a Pico just like it."""
        return connection.node in self._up and self._up[connection.node][0] is not connection

    def _configure(self, node_id: str) -> None:
        if node_id in self._up:
            self._up[node_id][0].want(self._attached(node_id), self._lights.get(node_id, DARK))

    def _tell(self, connection: Connection, problem: Problem | None) -> None:
        if connection.node and (problem is None or problem != connection.problem):
            connection.problem = problem
            self._report(Health(connection.node, problem))

    def _details(self) -> list[NodeDetails]:
        found = [self._describe(connection) for connection in self._connections.values()]
        found += [NodeDetails(name, problem) for name, problem in self._unopened.items()]
        return sorted(found, key=lambda details: details.port)

    def _describe(self, connection: Connection) -> NodeDetails:
        problem = Problem.SAME_ID if self._is_twin(connection) else connection.problem
        reader = connection.reader
        rates = (reader.chip, reader.polls, reader.reads) if reader else (None, 0, 0)
        return NodeDetails(connection.name, problem, connection.node, connection.version, *rates)
