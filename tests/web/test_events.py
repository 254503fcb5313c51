"""`GET /api/events`."""

import json
import re
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from itertools import islice
from select import select

import pytest

from tablekeeper.api.game import Event
from tablekeeper.engine.commands.daemon import SetFault
from tablekeeper.outputs.public_event import NAMES
from tablekeeper.web.event_feed import MOST_UNREAD
from tests.mediums.table import DECK, type_turns
from tests.programs import ROOT, need
from tests.web.client import Client, guest
from tests.web.daemon import TIMEOUT, until

pytestmark = pytest.mark.slow

MANUAL = ROOT / "docs/events.md"


def heard(site, events):
    """All that has happened so far. A fault marks the end."""
    site.play("wait 1").call(lambda: site.rig.table.submit(SetFault("end", "The end")))
    told = []
    while (event := next(events))[1]["detail"] != {"fault": "end"}:
        told.append(event)
    return told


def test_every_documented_event_happens_and_has_the_documented_fields(start_site):
    site = start_site("[any]\ntarget = 10")
    events = Client(site.port, here=True).events()
    site.play("press 1; press 2; name 2 Zoë; keys 1 ##1; keys 2 1; wait 31; keys 2 #2345; press 2")
    site.play("press menu; keys 1 *5#*4#; press roll; keys 2 12#; press 1; press 2")
    site.play("unplug seat-3; wait 5")
    told = heard(site, events)
    assert {name for name, _ in told} >= {*NAMES}
    assert all(name == data["event"] for name, data in told)
    assert dict(told)["winner"] == {
        "event": "winner",
        "game": "any",
        "seat": 2,
        "player": "Zoë",
        "colour": [170, 0, 255],
        "text": "Zoë wins!",
        "detail": {"winners": [2]},
    }
    assert re.findall(r"^\| `([a-z-]+)` \|", MANUAL.read_text(), re.M)[: len(NAMES)] == [*NAMES]


def test_no_guess_and_no_code_leaves_by_the_events(start_site):
    def told(guess):
        site = start_site()
        events = Client(site.port, here=True).events()
        site.invite()
        return heard(site.play(f"press 1; press 2; keys 1 2#{guess}"), events)

    assert told(2) == told(5) != []


def test_no_secret_total_leaves_by_the_events(site):
    events = Client(site.port, here=True).events()
    site.play("press 1; press 2; keys 1 3#").call(lambda: type_turns(site.rig, DECK))
    told = heard(site.play("press 1; press menu; keys 1 *411777#1"), events)
    assert site.report["seats"]["1"]["score"] == 777
    assert "777" not in json.dumps(told)
    assert "score" not in dict(told)


def test_the_stream_ends_for_a_device_that_is_forgotten(site):
    events = guest(site.port, site.invite()).events()
    site.call(site.phones.new_code)
    site.play("press roll; wait 1")
    assert list(events) == []


def test_an_idle_stream_is_sent_comments(site, monkeypatch):
    monkeypatch.setattr("tablekeeper.web.event_feed.IDLE_SECONDS", 0.001)
    with closing(HTTPConnection("127.0.0.1", site.port, TIMEOUT)) as link:
        link.request("GET", "/api/events")
        lines = list(islice(link.getresponse(), 6))
    assert lines[2:] == [b": Still listening.\n", b"\n"] * 2


def test_a_listener_that_reads_nothing_holds_up_nobody_and_loses_the_oldest(site):
    stalled, lively = (Client(site.port, here=True).events() for _ in range(2))
    count, ballast = 4 * MOST_UNREAD, "x" * 30_000  # far more than the kernel holds for one socket
    for number in range(count):
        event = Event("roll", detail={"number": number, "ballast": ballast})
        site.call(lambda event=event: [tell(event) for tell in site.broadcast.on_event])
        assert next(lively)[1]["detail"]["number"] == number
    numbers = [data["detail"]["number"] for _, data in heard(site, stalled)]
    assert (len(numbers) < count * 3 / 4, numbers[-1]) == (True, count - 1)


def test_the_manuals_shell_hook_works(site):
    need("curl")
    hook = re.search(r"```sh\n(curl .*?)```", MANUAL.read_text(), re.S)[1]
    hook = re.sub(r"aplay \S+", "echo heard", hook).replace("8420", str(site.port))
    with subprocess.Popen(["sh", "-c", hook], stdout=subprocess.PIPE, env={"no_proxy": "*"}) as run:
        until(lambda: site.play("press glass; wait 31") and select([run.stdout], [], [], 0.1)[0])
        assert run.stdout.readline() == b"heard\n"
        site.call(site.phones.port.listeners[0].hang_up)
