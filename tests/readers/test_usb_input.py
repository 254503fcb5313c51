"""USB keypads and readers on a model of the kernel. tests/guest has them on a real one."""

import errno

import pytest

from tablekeeper.devices.readings import Attached, Health, KeyPress

KEYPAD, PAD = Attached(keypad=True), Attached(pad=True)
CARD = "0012345678"


@pytest.fixture
def pi(modelled_pi):
    return modelled_pi()


def enrol(pi, parts, *devices, **needs):
    pi.need(enrolled={device.name: parts for device in devices}, **needs)
    return devices[0]


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("KP0 KP1 KP2 KP3 KP4 KP5 KP6 KP7 KP8 KP9", "0123456789"),
        ("0 1 2 3 4 5 6 7 8 9", "0123456789"),
        ("INSERT END DOWN PAGEDOWN LEFT KP5 RIGHT HOME UP PAGEUP DELETE", "0123456789."),
        ("NUMLOCK KP7 NUMLOCK NUMLOCK KP7 NUMLOCK", "77"),
        ("KPENTER ENTER KPASTERISK KPMINUS MINUS KPPLUS EQUAL", "##***++"),
        ("KPSLASH SLASH KPDOT DOT KPCOMMA BACKSPACE", "//...erase"),
        ("TAB ESC A Q SPACE F1 LEFTSHIFT", ""),
    ],
)
def test_a_keypads_keys(pi, typed, keys):
    numpad = enrol(pi, KEYPAD, pi.usb.numpad(1))
    numpad.type(typed)
    assert (pi.keys, numpad.console, pi.problems) == (keys, [], [None])


def test_a_key_counts_at_once_and_is_dated_by_the_kernel(pi):
    numpad = enrol(pi, KEYPAD, pi.usb.numpad(1))
    pi.run(5)
    numpad.event("KP1", 1, age=0.25)
    pi.run(0)
    assert pi.heard(KeyPress) == [KeyPress(numpad.name, "1", 4.75)]


def test_a_held_key_counts_once_and_is_named_when_it_is_stuck(pi):
    numpad = enrol(pi, KEYPAD, pi.usb.numpad(1))
    numpad.event("KP1", 1)
    for _ in range(160):
        pi.run(0.1)
        numpad.event("KP1", 2)
    assert "has a stuck key. Take away" in pi.findings()[0]
    numpad.event("KP1", 0)
    pi.run(0)
    assert (pi.keys, pi.problems) == ("1", [None, "STUCK_KEY", None])


@pytest.mark.parametrize(
    ("typed", "uid"),
    [
        ("0 0 1 2 3 4 5 6 7 8 ENTER", CARD),
        ("KP0 KP0 KP1 KP2 KP3 KP4 KP5 KP6 KP7 KP8 KPENTER", CARD),
        ("0 0 1 2 3 4 5 6 7 8", CARD),
        ("0 0 1 2 3 4 5 6 7 8 ENTER ENTER", CARD),
        ("LEFTSHIFT D E SPACE A D SPACE B E SPACE E F TAB", "deadbeef"),
    ],
)
@pytest.mark.parametrize("enrolled", [True, False])
def test_a_reader_reports_each_tap(pi, typed, uid, enrolled):
    reader = pi.usb.reader(1)
    enrol(pi, PAD, reader) if enrolled else pi.need(searching=True)
    for _ in range(2):
        reader.type(typed, 0.008)
        pi.run(0.3)
    assert (pi.taps, pi.keys) == ([uid, uid], "")


def test_an_id_that_lost_some_digits_is_no_tap(pi):
    reader = enrol(pi, PAD, pi.usb.reader(1))
    reader.type("0 0 1 2", 0.008)
    reader.event("", -1)
    reader.read_tag("678")
    reader.read_tag("12")
    reader.read_tag(CARD)
    assert pi.taps == [CARD]


@pytest.mark.parametrize(("parts", "key_seconds"), [(KEYPAD, 0.01), (PAD, 0.001), (PAD, 0.1)])
def test_a_babbling_device_is_named_and_ignored_until_it_is_quiet(pi, parts, key_seconds):
    device = enrol(pi, parts, pi.usb.reader(1))
    device.type("1 " * 400, key_seconds)
    assert (pi.problems, len(pi.keys) < 40, pi.taps) == ([None, "GARBLED"], True, [])
    pi.log.clear()
    pi.run(2.1)
    device.read_tag(CARD) if parts.pad else device.press("7")
    assert (pi.problems, pi.taps or pi.keys) == ([None], [CARD] if parts.pad else "7")


def test_five_identical_keypads_keep_their_names_whatever_order_they_come_back_in(pi):
    numpads = [pi.usb.numpad(port) for port in range(1, 6)]
    enrol(pi, KEYPAD, *numpads)
    names = [numpad.name for numpad in numpads]
    for numpad in numpads:
        pi.usb.unplug(numpad)
    pi.run(3)
    for port in (4, 2, 5, 1, 3):
        pi.usb.plug(numpads[port - 1], port)
    pi.run(0)
    for numpad in numpads:
        numpad.press("1")
    assert [press.device for press in pi.heard(KeyPress)] == names
    assert pi.problems == [None] * 5 + ["UNPLUGGED"] * 5 + [None] * 5


def test_the_owners_keyboard_is_not_even_opened_in_a_numpads_port(pi):
    pi.usb.unplug(enrol(pi, KEYPAD, pi.usb.numpad(1)))
    keyboard = pi.usb.keyboard(1)
    pi.run(3)
    keyboard.type("1 ENTER")
    assert (keyboard.handles, keyboard.console, pi.keys) == ([], ["1", "ENTER"], "")


def test_set_up_hears_a_new_keypad_without_grabbing_it(pi):
    numpad = pi.usb.numpad(1)
    pi.need(searching=True)
    numpad.press("1234567#")
    assert (pi.keys, pi.taps, len(numpad.console)) == ("1234567#", [], 8)
    pi.need()
    assert numpad.handles == []


@pytest.mark.parametrize("typed", ["ENTER DOWN UP BACKSPACE", "S A M 2 ENTER 1 2", "1 Z 2"])
def test_working_a_terminal_during_set_up_does_not_enrol_the_keyboard(pi, typed):
    keyboard = pi.usb.keyboard(1)
    pi.need(searching=True)
    keyboard.type(typed)
    pi.run(3)
    assert (pi.keys, pi.taps, keyboard.console) == ("", [], typed.split())


def test_ctrl_c_gives_back_a_keyboard_that_was_enrolled_until_it_is_replugged(pi):
    keyboard = enrol(pi, KEYPAD, pi.usb.keyboard(1))
    keyboard.event("LEFTCTRL", 1)
    keyboard.type("C")
    keyboard.event("LEFTCTRL", 0)
    pi.run(3)
    keyboard.type("1")
    pi.usb.unplug(keyboard)
    pi.run(0.5)
    pi.usb.plug(keyboard, 1)
    pi.run(0)
    keyboard.type("2")
    assert (keyboard.console, pi.keys) == (["1"], "2")
    assert pi.problems == [None, "IN_USE", "UNPLUGGED", None]


@pytest.mark.parametrize(
    ("product", "grabbed"),
    [
        ("Sycreader RFID Technology Co., Ltd SYC ID&IC USB Reader", True),
        ("IC Reader IC Reader", True),
        ("NFC Smartcard Keyboard", False),
    ],
)
def test_a_reader_that_its_name_gives_away_is_grabbed_before_it_is_set_up(pi, product, grabbed):
    device = pi.usb.reader(1, product)
    pi.run(0)
    device.read_tag(CARD)
    assert (not device.console, pi.taps) == (grabbed, [])


@pytest.mark.parametrize(("released", "seconds"), [(True, 0), (False, 1.1)])
def test_the_grab_waits_a_moment_for_the_enrolling_key_to_come_up(pi, released, seconds):
    numpad = pi.usb.numpad(1)
    numpad.event("KP5", 1)
    enrol(pi, KEYPAD, numpad)
    assert numpad.owner is None
    if released:
        numpad.event("KP5", 0)
    pi.run(seconds)
    assert numpad.owner is not None


@pytest.mark.parametrize(
    ("field", "value", "problem", "advice"),
    [
        ("refusal", OSError(errno.EACCES, ""), "NO_PERMISSION", "input group"),
        ("refusal", ImportError(), "NO_MODULE", "python3-evdev"),
        ("owner", "another program", "IN_USE", "Stop any other program"),
    ],
)
def test_a_device_that_cannot_be_had_is_named_and_tried_again(pi, field, value, problem, advice):
    numpad = pi.usb.numpad(1)
    setattr(numpad, field, value)
    enrol(pi, KEYPAD, numpad, labels={numpad.name: "Seat 2 keypad"})
    pi.run(3)
    (finding,) = pi.findings()
    assert finding.startswith("failed Seat 2 keypad: SEM USB Keyboard at USB port 3f980000.usb-1.1")
    assert advice in finding
    setattr(numpad, field, None)
    pi.run(1)
    assert (pi.problems, len(numpad.handles)) == ([problem, None], 1)


def test_the_doctor_lists_what_is_missing_and_what_is_not_set_up(pi):
    pi.usb.unplug(enrol(pi, KEYPAD, pi.usb.numpad(1)))
    pi.usb.numpad(2)
    pi.usb.numpad(3).refusal = OSError(errno.EACCES, "")
    pi.run(0)
    missing, new, forbidden = pi.findings()
    assert "usb-1.3 may not be opened. Is it a numpad or reader for the table? Run the" in forbidden
    assert "usb-1.1 is unplugged. Plug it into the USB socket that it was set up in" in missing
    assert new.startswith("note USB: SEM USB Keyboard at USB port 3f980000.usb-1.2 is not set up.")


def test_closing_lets_go_of_everything(pi):
    numpad = enrol(pi, KEYPAD, pi.usb.numpad(1))
    pi.components.close()
    numpad.press("1")
    assert (numpad.console, pi.log) == (["KP1"], [Health(numpad.name, None)])
