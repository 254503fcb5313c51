"""The welcome, the held menu button, and shutting down."""

import time
from types import SimpleNamespace

import pytest

from tablekeeper.app.control_server import ControlServer
from tablekeeper.engine.commands.daemon import Enrol
from tablekeeper.journal.memory import MemoryJournal
from tablekeeper.maintenance.service_menu import ServiceMenu
from tablekeeper.maintenance.shutdown import DYING_SECONDS
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.web.phones import Phones
from tests.rig import Rig
from tests.setup.setup_rig import SetupRig


def real_phones(table):
    port = SimpleNamespace(lan=False, number=8420)
    port.set_lan = lambda lan: setattr(port, "lan", lan)
    return Phones(table, port, setting=False, address=lambda: "table.test")


def test_only_a_table_with_no_way_to_play_shows_the_welcome(new, table):
    assert (new.title, table.title) == ("Welcome", None)
    assert SetupRig(new=True, phones_on=True).title is None


def test_one_table_button_turns_phones_on_and_rolls_nothing(new):
    new.play("press roll")
    assert (new.phones.on, new.title, new.report["die"]) == (True, None, None)


def test_a_big_button_joins_through_the_welcome(new):
    new.play("lift envelope-1; press 2")
    assert (new.title, list(new.report["seats"]), new.phones.on) == (None, ["2"], False)
    assert "hold the menu button" in new.view.notice.text
    assert new.play("press roll").report["die"]


def test_three_buttons_reach_phones_their_code_and_set_up(new):
    phones = real_phones(new.table)
    new.choose("Later").hold_menu().choose("Phones on")
    assert (phones.on, new.title, new.report["paused"]) == (True, "Scan to join", False)
    assert new.hold_menu().choose("Phones").choose("Show the code").table.shown.on_display.poster.qr
    assert new.hold_menu().choose("More").choose("Set-up").title == "Seats (1 of 8)"


def test_the_press_that_asks_for_the_code_does_not_take_it_down(rig):
    rig.table.submit(Enrol(Enrolment()))
    phones = real_phones(rig.table)
    ServiceMenu(rig.table, phones, None)
    assert rig.play("press roll; wait 5").table.shown.on_display.poster.qr
    assert not rig.report["paused"]


def test_a_short_press_of_menu_only_pauses_and_resumes(table):
    assert (table.hold_menu(1.2).play("wait 5").report["paused"], table.title) == (True, None)
    assert not table.hold_menu(1.2).report["paused"]


def test_a_menu_button_that_is_stuck_at_start_up_opens_nothing(table):
    table.hands.hold("menu", True)
    assert table.play("wait 0.5; power-cut; wait 5").title is None


def test_shutting_down_asks_first_and_says_so_before_it_happens(table):
    table.play("press 1; press 2; keys 1 #; press menu; keys 1 *9*; wait 9")
    assert (table.title, table.power_offs) == (None, [])
    table.play("keys 1 9#")
    assert ("switch off" in table.words, table.power_offs) == (True, [])
    assert len(table.play("press menu; press 1; wait 5").power_offs) == 1
    table.play('power-cut; expect phase "prepare"; expect paused true')


def test_a_small_build_shuts_down_with_its_three_buttons(new):
    new.choose("Later").hold_menu().choose("Shut down").choose("No").play("wait 9")
    assert new.power_offs == []
    assert len(new.choose("Shut down").choose("Yes").play("wait 4").power_offs) == 1
    assert "did not stop" in new.play(f"wait {DYING_SECONDS}").words


class HeldJournal(MemoryJournal):
    held = None

    def write(self, batch, saved):
        if self.held is None:
            super().write(batch, saved)
        else:
            self.held.append(saved)


def test_the_power_stays_on_until_all_is_saved_or_somebody_insists():
    table = SetupRig(journal=lambda clock, worker: HeldJournal(clock))
    journal = table.hands.daemon.journal
    journal.held = []
    table.play("press 1; press menu; keys 1 *9#; wait 4")
    assert (table.words, table.power_offs) == ("Saving…", [])
    assert "would be lost" in table.play("wait 60").words
    table.choose("No").play("press menu; keys 1 *9#")
    assert table.power_offs == []
    for saved in journal.held:
        saved()
    assert len(table.play("wait 4").power_offs) == 1


@pytest.fixture
def systemctl(programs):
    """A stand-in, which notes what it was asked and then refuses."""
    asked = programs / "asked"
    (programs / "systemctl").write_text(f'#!/bin/sh\necho "$@" > "{asked}"\nexit 1\n')
    (programs / "systemctl").chmod(0o755)
    return asked


def shut_down(rig):
    rig.play("press menu; keys 1 *9#; wait 3")
    deadline = time.monotonic() + 20
    while rig.view.poster.title != "Still running" and time.monotonic() < deadline:
        time.sleep(0.005)
        rig.clock.advance(0)
    return rig.view.poster.lines[0]


def test_a_real_table_asks_systemd_and_shows_a_refusal(rig, systemctl, tmp_path):
    ControlServer(rig.config, rig.hands.daemon, tmp_path, None)
    assert "would not shut down" in shut_down(rig)
    assert systemctl.read_text() == "poweroff\n"
    assert not rig.play("press menu").report["paused"]


def test_a_machine_without_systemd_says_so_too(rig, tmp_path):
    ControlServer(rig.config, rig.hands.daemon, tmp_path, None)
    assert "would not shut down" in shut_down(rig)


def test_a_virtual_table_never_powers_off_its_computer(systemctl, tmp_path):
    rig = Rig()
    ControlServer(rig.config, rig.hands, tmp_path, None)
    assert "leaves its computer on" in shut_down(rig.play("power-cut; wait 3"))
    assert not systemctl.exists()
