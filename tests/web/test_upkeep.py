"""The Wi-Fi, backups and the doctor, as the Judge's page asks for them."""

import contextlib
import io
import json
import logging
import zipfile

import pytest

from tablekeeper.journal.backup_file import write_backup
from tablekeeper.maintenance.doctor.bundle import OwnLog, bundle
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.web import upkeep
from tests.network.air import HOME
from tests.web.client import Client, guest, referee
from tests.web.daemon import until

pytestmark = pytest.mark.slow

CAFE, PASSWORD = '<b>Zoë\'s "{café}"; ', " it's: \\ ñ $HOME "


@pytest.fixture
def table(start_site):
    site = start_site(stored=True, radio=True)
    site.radio.routers |= {CAFE: PASSWORD, "Open": "", "Office": ""}
    site.radio.kinds = {"Open": "open", "Office": "unsupported"}
    return site


@pytest.fixture
def judge(table):
    client = referee(table)
    client.get("/judge/wifi?scan")
    table.wait(15)
    return client


def press_for(site, client, purpose):
    assert client.page.ask("allow", purpose=purpose) is None
    site.play("press glass")


def join(client, name, password, query=""):
    body = json.dumps({"name": name, "password": password}).encode()
    return client.get(f"/judge/wifi/join{query}", body=body)


def wifi(client):
    return json.loads(client.get("/judge/wifi").text)


def test_none_of_it_is_for_a_device_that_is_not_the_judge(table):
    watcher = guest(table.port, table.invite())
    for path in ("wifi", "backup", "doctor", "doctor/report"):
        assert watcher.get(f"/judge/{path}").status == 403
    for path in ("wifi/join", "wifi/search", "restore"):
        assert watcher.get(f"/judge/{path}", body=b"{}").status == 403


def test_a_network_is_listed_and_joined_after_a_press_and_its_password_is_never_shown(table, judge):
    assert [each["name"] for each in wifi(judge)["nearby"] if each["joined"]] == [HOME]
    assert join(judge, CAFE, PASSWORD, "?check").status == 200
    assert join(judge, CAFE, PASSWORD).status == 403
    press_for(table, judge, "wifi")
    reply = join(judge, CAFE, PASSWORD)
    assert json.loads(reply.text)["busy"]
    assert "already" in join(judge, CAFE, PASSWORD).text
    table.wait(30)
    assert (table.radio.known[CAFE], wifi(judge)["connection"]) == (PASSWORD, f"On {CAFE}")
    assert join(judge, "Open", "").status == 403, "the press is used up"
    judge.page.ask("ping")
    assert "$HOME" not in f"{reply.text}{wifi(judge)}{judge.page.heard}{table.report}"


def test_a_failure_is_told_in_the_pages_language(table, judge):
    press_for(table, judge, "wifi")
    join(judge, CAFE, "wrong password")
    table.wait(60)
    problem = json.loads(judge.get("/judge/wifi?language=de").text)["problem"]
    assert problem == f"Keine Verbindung zu {CAFE}. Das Passwort ist falsch."


def test_what_cannot_work_is_refused_before_the_network_is_touched(table, judge):
    press_for(table, judge, "wifi")
    for name, password, said in [
        (CAFE, "", "8 to 63"),
        (CAFE, "seven77", "8 to 63"),
        (CAFE, "z" * 64, "8 to 63"),
        (CAFE, "z" * 5000, "cannot be read"),
        (CAFE, "password\0", "cannot be read"),
        (CAFE, "password\ud800", "cannot be read"),
        (CAFE, 12345678, "cannot be read"),
        ("", PASSWORD, "1 to 32"),
        ("é" * 17, PASSWORD, "1 to 32"),
        ("Open", PASSWORD, "has no password"),
        ("Office", PASSWORD, "user name"),
    ]:
        reply = join(judge, name, password)
        assert (reply.status, said in reply.text) == (403, True), (name, password, reply.text)
    assert join(judge, "Hidden", "a" * 64).status == 200, "the press was not used up"


def test_a_virtual_table_leaves_its_computers_network_alone(daemon):
    here = Client(daemon.port, here=True)
    for reply in (here.get("/judge/wifi?scan"), join(here, CAFE, PASSWORD)):
        assert (reply.status, "leaves its computer's network alone" in reply.text) == (403, True)


def test_at_a_new_address_a_player_takes_their_seat_in_one_step_though_play_goes_on(table):
    ada, ben = (guest(table.port, table.invite(), seat, name) for seat, name in enumerate("AB", 1))
    table.play("keys 1 ##")
    table.wait(6)
    table.radio.routers = {}
    table.wait(90)
    code = table.call(table.phones.invitation).digits
    new_ada, stranger = guest(table.port, code), guest(table.port, code)

    def leaves(client):
        client.page.close()
        until(lambda: 1 in ben.page.now("you")["away"])

    leaves(ada)
    assert ben.page.ask("pause", paused=False) is None
    assert new_ada.page.ask("sit", seat=1) is None
    assert (table.view.seat(1).name, table.report["paused"]) == ("A", False)
    leaves(new_ada)
    assert "pause the game" in stranger.page.ask("sit", seat=1)


def test_only_a_phones_date_is_heard(table):
    heard = []
    table.chores.hear_date = heard.append
    Client(table.port, here=True).open("/live?date=1000").ask("ping")
    for date in ("x", "", "2000"):
        guest(table.port, table.invite(), path=f"/live?date={date}").page.ask("ping")
    assert heard == [2.0]


def test_a_backup_needs_a_press_and_holds_the_game_but_no_password(table):
    player = guest(table.port, table.invite(), 1, "Ada")
    table.play("press 2; keys 1 ##; press menu")
    table.wait(1)
    (table.data / "hotspot").write_text("Table-1\nsecretsecret\n")
    assert player.get("/judge/backup").status == 403
    press_for(table, player, "records")
    with zipfile.ZipFile(io.BytesIO(player.download("/judge/backup"))) as backup:
        assert json.loads(backup.read("tablekeeper.json"))["plays"] == 1
        assert not any(b"secretsecret" in backup.read(name) for name in backup.namelist())
    assert not (table.data / "transfer").exists()


def test_a_restore_needs_a_press_and_lists_the_settings_that_differ(table, judge, tmp_path):
    settings = "web.port = 8420\nadigma.hourglass_seconds = 45"
    write_backup(table.data, file := tmp_path / "backup.zip", settings, plugins=["pig"])
    assert judge.get("/judge/restore", body=file.read_bytes()).status == 403
    press_for(table, judge, "restore")
    restored = json.loads(judge.get("/judge/restore", body=file.read_bytes()).text)
    difference = {"setting": "adigma.hourglass_seconds", "here": "30", "in_the_backup": "45"}
    assert (restored["settings"], restored["missing_games"]) == ([difference], ["pig"])


def test_a_running_table_takes_up_what_its_page_restores(daemon):
    daemon.restart(kill=False)  # now with its port named, so that it keeps it
    here = Client(daemon.port, here=True)
    here.get("/judge")
    page, hands = here.open("/live?judge"), here.open("/table/live")
    assert page.ask("sit", seat=1, name="Ada") is None
    backup = here.download("/judge/backup")
    assert page.ask("sit", seat=2, name="Ben") is None
    assert page.ask("allow", purpose="restore") is None
    assert hands.ask("act", line="press glass") is None
    until(lambda: not page.now("you")["asking"])
    assert here.get("/judge/restore", body=backup).status == 200

    def names():
        with contextlib.suppress(OSError):  # it is starting again
            return [seat["name"] for seat in daemon.report["seats"].values()]

    until(lambda: names() == ["Ada"])


@pytest.mark.parametrize("body", [b"", b"a photo", b"PK\x03\x04 and no more"])
def test_a_file_that_is_no_backup_changes_nothing(table, judge, body):
    press_for(table, judge, "restore")
    before = sorted(table.data.iterdir())
    reply = judge.get("/judge/restore", body=body)
    assert reply.text.startswith("Nothing was restored. That file is ")
    assert (str(table.data) in reply.text, sorted(table.data.iterdir())) == (False, before)


def test_a_file_that_is_too_large_is_refused_before_it_is_sent(table, judge, monkeypatch):
    reply = judge.get("/judge/restore", {"Content-Length": "200000001"}, body=b"")
    assert (reply.status, reply.text) == (413, "That file is over 200 MB, which is too large.")
    monkeypatch.setattr(upkeep, "LARGEST_BACKUP", 10)
    press_for(table, judge, "restore")
    assert "too large" in judge.get("/judge/restore", body=iter([b"x" * 11])).text


def test_a_file_that_grows_too_large_is_refused_in_the_phones_language(table, judge, monkeypatch):
    monkeypatch.setattr(upkeep, "LARGEST_BACKUP", 10)
    press_for(table, judge, "restore")
    reply = judge.get("/judge/restore?language=de", body=iter([b"x" * 11]))
    assert ("200 MB" in reply.text, "too large" in reply.text) == (True, False)


def test_the_doctors_checks_and_its_report_with_this_runs_log(daemon):
    here = Client(daemon.port, here=True)
    findings = json.loads(here.get("/judge/doctor").text)
    assert {"GPIO", "Disk"} <= {each["subject"] for each in findings}
    report = here.get("/judge/doctor/report").text
    assert ("==== Checks ====" in report, "Since the table last started" in report) == (True, True)


def test_the_reports_log_is_scrubbed():
    log = OwnLog()
    log.handle(logging.makeLogRecord({"msg": "The disk is slow. Cookie: sesame"}))
    assert bundle("", "", Enrolment(), log.text()).endswith("The disk is slow. [left out]\n")
