"""Each game is set up by touch and played to a winner, on each solder-free build's own settings."""

from functools import partial

import pytest

from benchmarks import readers as benchmark
from tests.readers.modelled_table import ModelledTable, settings_of

pytestmark = pytest.mark.slow

SEATS = (1, 3)
COLOURS = ("red", "blue", "green", "yellow")
CARDS = [f"{colour}-{number}" for colour in COLOURS for number in range(1, 7)]
ENVELOPES = [f"envelope-{number}" for number in range(1, 6)]


class KeypadInTheMiddle:
    """The Starter, with no tag and no button."""

    build = "starter"
    has_tags = False

    def __init__(self, pi):
        self.pi = pi
        self.numpad = pi.usb.numpad(1)
        pi.run(1)
        pi.enrol("table", partial(self.numpad.press, "5"))
        self.devices = [self.numpad]

    def enrol(self, things):
        for thing in things if self.has_tags else ():
            self.pi.enrol(thing, partial(self.tap, 1, thing))

    def keys(self, seat, keys):
        self.numpad.press(keys)

    def big(self, seat):
        self.numpad.press("+" if self.pi.report["asking"] else f"+{seat}")

    def menu(self):
        self.numpad.press("/")


class ReaderInTheMiddle(KeypadInTheMiddle):
    """The Starter, with a tag on all that can take one."""

    has_tags = True

    def tap(self, seat, thing):
        self.pi.tap_rc522(thing)


class UsbAtEachSeat(KeypadInTheMiddle):
    """Identical numpads, and identical readers that report only taps."""

    build = "usb"
    has_tags = True

    def __init__(self, pi):
        self.pi = pi
        self.numpads = {seat: pi.usb.numpad(seat) for seat in range(1, 6)}
        self.readers = {seat: pi.usb.reader(5 + seat) for seat in range(1, 6)}
        self.devices = [*self.numpads.values(), *self.readers.values()]
        for seat in range(1, 6):
            pi.enrol(f"seat-{seat}", partial(self.keys, seat, "5"))
            pi.enrol(f"pad-{seat}", partial(self.tap, seat, "any tag"))

    def keys(self, seat, keys):
        self.numpads[seat].press(keys)

    def big(self, seat):
        self.keys(seat, "+")

    def tap(self, seat, thing):
        self.readers[seat].read_tag(self.pi.uid(thing))
        self.pi.run(0.35)

    def menu(self):
        button = self.pi.pins.pin(self.pi.config.wiring.pins["menu"])
        for closed in (True, False):
            button.ground(closed)
            self.pi.run(0.1)


@pytest.fixture(params=[KeypadInTheMiddle, ReaderInTheMiddle, UsbAtEachSeat])
def players(request):
    with ModelledTable(settings_of(request.param.build)) as pi:
        yield request.param(pi)


def start(players, game_key, things=()):
    """After a restart, since what was set up must last."""
    pi = players.pi
    players.enrol([*(f"piece-{seat}" for seat in SEATS), *things])
    pi.restart()
    for device in players.devices:
        device.console.clear()
    for seat in SEATS:
        players.tap(seat, f"piece-{seat}") if players.has_tags else players.big(seat)
    players.keys(1, f"{game_key}#")


def result(players):
    report = players.pi.report
    assert (report["phase"], report["faults"], report["refused"]) == ("over", [], None)
    assert not any(device.console for device in players.devices)
    return report["winners"], [seat["score"] for seat in report["seats"].values()]


def test_adigma(players):
    pi, at_each_seat = players.pi, isinstance(players, UsbAtEachSeat)
    start(players, 1, ["square-4", *ENVELOPES * at_each_seat])
    if not at_each_seat:
        players.keys(1, "#")  # yes to the light way
    for number, squares in enumerate((4, 17), start=1):
        assert (pi.report["round"], pi.report["phase"]) == (number, "prepare")
        players.keys(1, "#")
        for envelope in ENVELOPES * at_each_seat:
            players.tap(3, envelope)
        players.big(3)
        for seat, points in ((1, 20), (3, 2)):  # each types the other's
            players.keys(seat, f"{points}#")
        players.big(1)
        for seat, bought in ((1, 0), (3, squares)):
            players.keys(seat, f"{bought}#")
        players.big(1)
        if number == 1:
            players.tap(1, "square-4") if players.has_tags else players.keys(1, "4#")
    # Seat 3: twice 20 points and the shouter's coin, 2 gained on square 4, and 21 squares bought.
    assert result(players) == ([3], [4, 23])


def test_the_die(players):
    start(players, 2)
    for guesses in ("61", "11", "01"):
        for seat, guess in zip(SEATS, guesses, strict=True):
            players.keys(seat, guess)
        players.big(1)
        players.pi.run(3)
    players.menu()
    players.keys(1, "*5#")
    assert result(players) == ([3], [1, 3])


def test_the_mediums(players):
    start(players, 3, CARDS)
    if not isinstance(players, UsbAtEachSeat):
        players.keys(1, "0")  # no to the light way
    for leader, follower in (SEATS, SEATS[::-1]):
        for turn, card in enumerate(CARDS):
            seat = follower if turn % 2 else leader
            if players.has_tags:
                players.tap(seat, card)
            else:
                players.keys(seat, str(turn // 6 + 1))
            space = 0 if turn % 6 in (2, 3) else {1: 5, 3: 6}[seat]
            players.keys(seat, f"{space}#")
        if leader == 1:
            players.big(1)
    # Six of each colour, twice. Space 6 is right, and has a bonus on red and yellow: 14 a round.
    # Space 5 is one away, and has a double bonus on yellow: 6 a round.
    assert result(players) == ([3], [12, 28])


@pytest.mark.parametrize("kind", benchmark.KINDS)
def test_a_tag_beeps_within_50_ms_of_modelled_time(kind):
    assert 0 <= benchmark.tag_to_beep_ms(kind, taps=4)[0] <= 50
