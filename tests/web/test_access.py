"""Each access rule, refusing, against the real daemon."""

import json
import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.web.client import Client, guest, scan_virtual_table
from tests.web.daemon import LAN_ADDRESS, Daemon, until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """Shared, so each test that sits down keeps to seats of its own."""
    daemon = Daemon(tmp_path_factory.mktemp("access"), flags=["--lan"])
    daemon.scanned = scan_virtual_table(daemon.port)
    daemon.code = daemon.scanned[-6:]
    yield daemon
    daemon.stop()
    assert (daemon.process.returncode, daemon.stderr) == (0, "")


def wrong(code):
    return f"{(int(code) + 1) % 10**6:06}"


def refused(client, *line, **options):
    with pytest.raises(InvalidStatus) as refusal:
        client.open(*line, **options)
    return refusal.value.response.status_code == 403


def test_the_qr_code_holds_the_address_and_the_code(table):
    assert re.fullmatch(rf"http://{LAN_ADDRESS}:{table.port}/#\d{{6}}", table.scanned)


def test_a_device_gets_nothing_without_the_code(table):
    stranger = Client(table.port)
    for page in ("/", "/seat", "/scoreboard", "/judge"):
        reply = stranger.get(page)
        assert (reply.status, reply.headers["location"][:5]) == (303, "/join")
    assert stranger.get("/join").status == 200
    assert stranger.join(wrong(table.code)).status == 403
    for path in ("/api/report", "/api/events", "/api/history.csv", "/judge/kit.pdf", "/live"):
        assert stranger.get(path).status == 403
    assert refused(stranger)


def test_the_code_lets_a_device_in(table):
    phone = Client(table.port)
    reply = phone.join(f" {table.code[:3]} {table.code[3:]}\n")
    assert "HttpOnly; SameSite=Lax" in reply.headers["set-cookie"]
    assert json.loads(phone.get("/api/report").text)["phase"] == "lobby"


def test_guessing_bars_even_the_right_code_but_not_the_next_guest(table):
    guesser = Client(table.port)
    assert [guesser.join(wrong(table.code)).status for _ in range(6)] == [403] * 5 + [429]
    guesser.cookie = ""
    assert guesser.join(table.code).status == 429
    assert Client(table.port).join(table.code).status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Host": "localhost; script-src *"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"},
        {"X-Forwarded-For": "127.0.0.1"},
    ],
)
def test_other_names_sites_and_proxies_are_refused_even_on_the_machine(table, headers):
    here = Client(table.port, here=True)
    assert here.get("/api/report", headers).status == 403
    assert here.get("/api/report", {"Host": f"localhost:{table.port}"}).status == 200


@pytest.mark.parametrize("path", ["/live", "/table/live"])
def test_another_sites_page_gets_no_socket(table, path):
    assert refused(Client(table.port, here=True), path, origin="http://elsewhere.example")


def test_only_the_machine_itself_can_work_the_sensors(table):
    phone = guest(table.port, table.code)
    assert refused(phone, "/table/live")
    assert phone.get("/table/script").status == 404
    assert phone.get("/").headers["location"] == "/seat"
    assert "cannot use" in phone.page.ask("act", line="press 5")
    assert "5" not in table.report["seats"]


def test_a_phone_acts_only_for_its_own_seat(table):
    ann, bob = guest(table.port, table.code, 1, "Ann"), guest(table.port, table.code, 2, "Bob")
    watcher = guest(table.port, table.code)
    for page in (bob.page, watcher.page):
        assert page.answer(1, "0") == "This device does not play seat 1."
        assert page.ask("handon", seat=1) == "This device does not play seat 1."
        assert page.ask("sit", seat=1, name="Mallory")
    assert bob.page.ask("moveto", seat=5, leaving=1) == "This device does not play seat 1."
    assert table.report["seats"]["1"]["name"] == "Ann"
    assert ann.page.answer(1, "0") is None
    assert "1" not in table.report["seats"]


def test_a_device_without_a_seat_only_watches(table):
    tv = guest(table.port, table.code, path="/live?judge")
    orders = {
        "pause": {"paused": True},
        "invite": {},
        "free": {"seat": 1},
        "phonesoff": {},
        "ruling": {"revision": "", "command": {"do": "end"}},
        "invitation": {},
        "newcode": {},
        "remove": {"seat": 1},
        "choose": {"game": "die"},
        "houserules": {"game": "die", "changes": {"rounds": 1}},
    }
    assert {tv.page.ask(do, **fields) for do, fields in orders.items()} == {
        "Take a seat first.",
        "The Judge's page is for the players, or for a referee.",
    }
    assert tv.get("/api/history.json").status == 403
    assert tv.get("/history/plays/1/struck", body=b'{"struck": true}').status == 403
    assert "judge" not in tv.page.latest


def test_no_page_is_told_the_code_unasked_or_anybodys_token(table):
    ann, bob = (
        guest(table.port, table.code, 3),
        guest(table.port, table.code, 4, path="/live?judge"),
    )
    assert bob.page.ask("invite") is None
    assert bob.page.now("view")["view"]["poster"]["title"] == "Scan to join"
    told = "".join([*bob.page.heard, bob.get("/api/report").text, bob.get("/seat").text])
    assert not re.search(rf"(?<![\d.]){table.code[:3]} ?{table.code[3:]}", told)
    assert not re.search("[0-9a-f]{32}", told)
    stored = b"".join(f.read_bytes() for f in (table.folder / "data").rglob("*") if f.is_file())
    assert ann.cookie[-32:].encode() not in stored


def test_an_oversized_message_closes_only_that_socket(table):
    phone = guest(table.port, table.code)
    with pytest.raises(ConnectionClosed) as closed:
        phone.page.ask("sit", seat=5, name="x" * 140_000)
    assert closed.value.rcvd is None or closed.value.rcvd.code == 1009
    assert phone.open().ask("ping") is None
    assert Client(table.port).join("1" * 1000).status == 413


def test_a_flood_closes_only_that_socket(table):
    flooder, other = guest(table.port, table.code), guest(table.port, table.code)
    with pytest.raises(ConnectionClosed, match="Too many messages"):
        any(flooder.page.ask("ping") for _ in range(100_000))
    assert other.page.ask("ping") is None


def test_one_device_cannot_take_every_connection(table):
    hog = Client(table.port)
    links = [hog.connect() for _ in range(25)]
    assert links[-1].recv(1) == b""
    assert Client(table.port).get("/join").status == 200
    for link in links:
        link.close()


@pytest.mark.parametrize(
    "path",
    [
        "/static/../routes.py",
        "/static/%2e%2e/routes.py",
        "/static/../../games/die/web/pages.js",
        "/static/games/adigma/top.py",
        "/static/%00.js",
    ],
)
def test_only_the_pages_own_files_are_served(table, path):
    assert Client(table.port).get(path).status == 404


def test_pages_may_load_nothing_from_elsewhere(table):
    policy = Client(table.port, here=True).get("/seat").headers["content-security-policy"]
    assert "default-src 'none'; script-src 'self'; style-src 'self';" in policy
    assert "frame-ancestors 'none'" in policy


def test_phones_are_off_until_chosen_at_the_table_and_then_outlast_a_power_cut(daemon):
    assert Client(daemon.port).get("/join").status == 403
    hands = Client(daemon.port, here=True).open("/table/live")
    assert hands.ask("act", line="press menu") is None
    until(lambda: daemon.report["paused"])
    assert hands.ask("act", line="keys 1 *8") is None
    code = scan_virtual_table(daemon.port)[-6:]
    phone = guest(daemon.port, code, 2, "Zoë")
    assert phone.page.answer(2, "roll") is None
    until(lambda: daemon.report["die"])  # shown only once it, and all before it, is on disk

    daemon.restart(kill=True)
    assert phone.open().ask("choose", game="die") is None
    assert (daemon.report["game"], daemon.report["seats"]["2"]["name"]) == ("die", "Zoë")
    assert Client(daemon.port).join(code).status == 403
