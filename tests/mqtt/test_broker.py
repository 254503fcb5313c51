"""The table against a real Mosquitto."""

import asyncio
import json
import signal
import socket
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import pytest

from tablekeeper.api.game import Event
from tablekeeper.api.section import Section
from tablekeeper.cli.main import main
from tablekeeper.clock import LoopClock
from tablekeeper.outputs.mqtt.connection import MOST_UNSENT
from tablekeeper.outputs.mqtt.publisher import MOST_WAITING, Publisher
from tablekeeper.outputs.mqtt.settings import read_mqtt
from tests.mqtt.broker import PASSWORD
from tests.rig import Rig
from tests.web.client import Client
from tests.web.daemon import TIMEOUT, Daemon, until

pytestmark = pytest.mark.slow

STATUS, REPORT, EVENT = (f"tablekeeper/{name}" for name in ("status", "report", "event"))


def run(coroutine):
    with ThreadPoolExecutor() as aside:  # Playwright may have this thread's loop
        return aside.submit(asyncio.run, coroutine).result()


async def eventually(condition):
    async with asyncio.timeout(TIMEOUT):
        while not condition():
            await asyncio.sleep(0.01)


@asynccontextmanager
async def publisher(settings, rig=None):
    """On a real loop, following a table in virtual time. With no table, as the doctor opens it."""
    section = Section(tomllib.loads(settings), "table.toml").section("mqtt")
    opened = Publisher(read_mqtt(section), LoopClock(asyncio.get_running_loop()))
    if rig:
        opened.follow(rig.table, None)
    try:
        yield opened
    finally:
        opened.close()


async def diagnosis(opened):
    [finding] = await opened.check(None, None)
    return finding.verdict, finding.text


def test_the_daemon_publishes_retains_and_leaves_its_last_will(broker, tmp_path):
    live = broker.listen()
    daemon = Daemon(tmp_path / "table", broker.settings())
    try:
        until(lambda: live.latest(STATUS) == "online")
        assert (
            Client(daemon.port, here=True).open("/table/live").ask("act", line="press roll") is None
        )
        roll = json.loads(until(lambda: live.latest(EVENT)))
        assert (roll["event"], roll["detail"]["dice"]) == ("roll", [daemon.report["die"]])
        until(lambda: json.loads(live.latest(REPORT)) == daemon.report)

        late = broker.listen()
        until(lambda: late.latest(STATUS) and late.latest(REPORT))
        assert (json.loads(late.latest(REPORT)), late.all(EVENT)) == (daemon.report, [])
        daemon.stop(kill=True)
        until(lambda: live.latest(STATUS) == "offline")
        daemon.start()
        until(lambda: live.latest(STATUS) == "online")
    finally:
        daemon.stop()
    until(lambda: live.all(STATUS) == ["online", "offline"] * 2)
    assert (daemon.process.returncode, daemon.stderr) == (0, "")


def test_the_table_comes_back_to_a_restarted_broker_without_its_old_events(broker, caplog):
    async def scenario(rig):
        broker.stop()
        async with publisher(broker.settings(), rig) as opened:
            for game in ("die", "mediums"):
                await eventually(lambda: not opened._connection.up)
                assert (await diagnosis(opened))[0] == "failed"
                rig.play(f"press 1; keys 1 {2 + (game == 'mediums')}; press roll; wait 1")
                listener = broker.start().listen()
                await eventually(lambda: listener.latest(STATUS) == "online")  # noqa: B023
                await eventually(lambda: listener.latest(REPORT))  # noqa: B023
                assert json.loads(listener.latest(REPORT))["game"] == game
                assert listener.all(EVENT) == []
                broker.stop()

    run(scenario(Rig()))
    assert "No broker listens" in caplog.text
    assert PASSWORD not in caplog.text


def test_a_stalled_broker_gets_a_bounded_queue_and_then_the_latest(broker):
    async def scenario(rig, listener):
        async with publisher(broker.settings(), rig) as opened:
            await eventually(lambda: listener.latest(STATUS))
            broker.process.send_signal(signal.SIGSTOP)
            for number in range(count):
                opened._note_event(Event("roll", detail={"number": number, "x": "x" * 20_000}))
                await asyncio.sleep(0)
            rig.play("press 4")
            assert (
                len(opened._events) + len(opened._connection._unsent) <= MOST_WAITING + MOST_UNSENT
            )
            broker.process.send_signal(signal.SIGCONT)
            await eventually(lambda: f'"number":{count - 1},' in (listener.latest(EVENT) or ""))
            await eventually(lambda: "4" in json.loads(listener.latest(REPORT))["seats"])
            assert len(listener.all(EVENT)) < count * 3 / 4

    count = 1000
    run(scenario(Rig(), broker.listen()))


def test_home_assistant_is_told_of_one_device_for_each_table(broker):
    def configs(listener):
        found = (each for each in listener.heard if each.topic.startswith("homeassistant/"))
        return {each.topic: json.loads(each.payload) for each in found}

    async def scenario(listener):
        async with (
            publisher(broker.settings(topic="club/a_b"), Rig()),
            publisher(broker.settings(topic="club/a/b", name="By the window"), Rig()),
            publisher(broker.settings(topic="club/c", discovery=False), Rig()),
        ):
            topics = ("club/a_b", "club/a/b", "club/c")
            await eventually(
                lambda: all(listener.latest(f"{t}/status") == "online" for t in topics)
            )
        return configs(listener)

    told = run(scenario(broker.listen()))
    late = broker.listen()
    until(lambda: configs(late) == told)
    assert len({each["unique_id"] for each in told.values()}) == len(told)
    devices = {(*each["device"]["identifiers"], each["device"]["name"]) for each in told.values()}
    assert sorted(name for _, name in devices) == ["By the window", "Club a_b"]
    events = [each["state_topic"] for topic, each in told.items() if "/event/" in topic[:20]]
    assert sorted(events) == ["club/a/b/event", "club/a_b/event"]
    scores = {each["name"] for each in told.values() if each["name"].endswith(" score")}
    assert scores == {f"Seat {seat} score" for seat in range(1, 9)}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"password": "wrong"}, "refuses the table: not authorized"),
        ({"ca_file": "", "tls": True}, "is not trusted: self-signed certificate"),
        ({"host": "localhost"}, "is not trusted: Hostname mismatch"),
        ({"ca_file": ""}, "does not answer as a broker does"),
        ({"ca_file": __file__}, "Cannot read a certificate"),
    ],
)
def test_the_doctor_says_what_is_wrong(broker, changes, words):
    async def scenario():
        async with publisher(broker.settings(**changes)) as opened:
            return await diagnosis(opened)

    verdict, text = run(scenario())
    assert (verdict, words in text) == ("failed", True), text


def test_the_doctor_alone_announces_no_table(broker):
    async def scenario(listener):
        async with publisher(broker.settings()) as opened:
            assert (await diagnosis(opened))[0] == "ok"
        async with publisher(broker.settings(topic="later", discovery=False), Rig()):
            await eventually(lambda: listener.latest("later/status"))
        return {message.topic for message in listener.heard}

    assert run(scenario(broker.listen())) == {"later/report", "later/status"}


def test_the_doctor_names_a_broker_that_never_answers(monkeypatch):
    async def scenario(port):
        async with publisher(f'[mqtt]\nhost = "127.0.0.1"\nport = {port}') as opened:
            return await diagnosis(opened)

    monkeypatch.setattr("tablekeeper.outputs.mqtt.publisher._DOCTOR_WAITS_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        verdict, text = run(scenario(silent.getsockname()[1]))
    assert (verdict, text.endswith("does not answer.")) == ("failed", True)


def test_the_commands_find_the_broker_and_never_show_the_password(broker, tmp_path, capsys):
    config, bundle = tmp_path / "table.toml", tmp_path / "bundle.txt"
    config.write_text(broker.settings())
    doctor = ["doctor", "--virtual", "--config", str(config), "--data", str(tmp_path / "data")]
    with ThreadPoolExecutor() as aside:
        for command in (["check", "--config", str(config)], [*doctor, "--bundle", str(bundle)]):
            assert aside.submit(main, command).result() == 0
    printed = "".join(capsys.readouterr())
    assert f"Connected to the broker at 127.0.0.1:{broker.port}, with TLS." in printed
    assert PASSWORD not in printed + bundle.read_text()
