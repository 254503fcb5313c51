"""The driver, against a model of each controller."""

import asyncio
import random
import sys
import threading
from functools import partial
from unittest.mock import Mock

import pytest
from PIL import Image, ImageDraw

from tablekeeper.clock import ThreadWorker
from tablekeeper.devices.hardware import open_display_bus as open_bus
from tablekeeper.devices.oled import Frame, Oled
from tablekeeper.devices.oled_controller import SET_UP
from tablekeeper.devices.readings import Problem
from tablekeeper.devices.states import DeviceStates
from tablekeeper.virtual.clock import InlineWorker, VirtualClock
from tablekeeper.virtual.panel import VirtualPanel
from tests.display.panel_rig import CONTROLLERS, lumas_frame, wired

DARK = bytes(1024)


def noise(seed):
    return Image.frombytes("1", (128, 64), random.Random(seed).randbytes(1024))


class Bench:
    def __init__(self, plugged=True, opener=None, worker=None, **changes):
        wiring, self.clock, self.health = wired(**changes), VirtualClock(), []
        self.panel = VirtualPanel(wiring)
        self.panel.plugged = plugged
        opener = opener or self.panel.open_bus
        self.oled = Oled(wiring, opener, self.clock, worker or InlineWorker(), self.health.append)

    def show(self, image, brightness=1.0):
        self.oled.show(lambda: Frame(image, brightness))

    def problems(self, after=0):
        self.clock.advance(after)
        return [health.problem for health in self.health]


@pytest.mark.parametrize("controller", CONTROLLERS)
@pytest.mark.parametrize(("bus", "rotate"), [("i2c", 0), ("i2c", 180), ("spi", 0), ("spi", 180)])
def test_the_panel_holds_the_whole_picture_after_every_partial_update(controller, bus, rotate):
    bench = Bench(controller=controller, bus=bus, rotate=rotate)
    image, chance = noise(0), random.Random(1)
    for _ in range(60):
        for _ in range(chance.randrange(5)):
            x, y = chance.randrange(-4, 128), chance.randrange(-4, 64)
            box = (x, y, x + chance.randrange(40), y + chance.randrange(12))
            ImageDraw.Draw(image).rectangle(box, chance.choice((0, 255)))
        bench.show(image)
        assert bench.panel.pixels() == image.tobytes()


@pytest.mark.parametrize("controller", CONTROLLERS)
@pytest.mark.parametrize("rotate", [0, 180])
def test_the_model_shows_what_luma_itself_sends(controller, rotate):
    panel, _ = lumas_frame(wired(controller=controller, rotate=rotate), noise(2))
    assert panel.pixels() == noise(2).tobytes()


@pytest.mark.parametrize("controller", CONTROLLERS)
def test_the_set_up_is_the_one_that_luma_sends(controller):
    from luma.oled import device

    bus = Mock()
    getattr(device, controller)(bus).persist = True
    sent = bytes(value for call in bus.command.call_args_list for value in call.args)
    assert bytes(SET_UP[controller]) in sent


def test_the_model_garbles_a_picture_meant_for_another_controller():
    panel = VirtualPanel(wired(controller="sh1106"))
    oled = Oled(wired(controller="ssd1306"), panel.open_bus, VirtualClock(), InlineWorker(), print)
    oled.show(lambda: Frame(noise(3)))
    assert panel.pixels() != noise(3).tobytes()


def test_the_same_picture_again_costs_nothing():
    bench = Bench()
    bench.show(noise(1))
    sent = bench.panel.bytes_sent
    bench.show(noise(1))
    assert bench.panel.bytes_sent == sent


@pytest.mark.parametrize("controller", CONTROLLERS)
def test_a_pulled_wire_is_noticed_on_a_still_picture_and_the_picture_comes_back(controller):
    bench = Bench(controller=controller)
    bench.show(noise(1), 0.5)
    bench.panel.plugged = False
    assert bench.problems(after=2.5) == [None, "does not answer"]
    assert bench.problems(after=20) == [None, "does not answer"]
    bench.panel.plugged = True
    assert bench.panel.pixels() == DARK
    assert bench.problems(after=2.5)[-1] is None
    assert (bench.panel.pixels(), bench.panel.brightness) == (noise(1).tobytes(), 0.5)


@pytest.mark.parametrize("controller", CONTROLLERS)
@pytest.mark.parametrize("bus", ["i2c", "spi"])
def test_the_picture_comes_back_after_a_power_dip_that_nothing_notices(controller, bus):
    bench = Bench(controller=controller, bus=bus)
    bench.oled.refreshing = True
    bench.show(noise(1))
    bench.panel.plugged = False
    bench.panel.plugged = True
    assert bench.problems(after=8) == [None]
    assert bench.panel.pixels() == noise(1).tobytes()


def test_a_panel_that_is_missing_at_start_up_is_used_once_it_is_there():
    bench = Bench(plugged=False)
    bench.show(noise(1))
    assert bench.problems() == ["does not answer"]
    bench.panel.plugged = True
    assert bench.problems(after=2.5) == ["does not answer", None]
    assert bench.panel.pixels() == noise(1).tobytes()


@pytest.mark.parametrize(
    ("error", "problem"),
    [
        (FileNotFoundError(2, "missing"), Problem.NO_BUS),
        (PermissionError(13, "denied"), Problem.NO_PERMISSION),
    ],
)
def test_a_bus_that_cannot_be_opened_is_a_fault_that_says_why(monkeypatch, error, problem):
    def refuse(port):
        raise error

    monkeypatch.setattr("smbus2.SMBus", refuse)
    assert Bench(opener=partial(open_bus, wired())).problems() == [problem]


def test_a_missing_spi_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "RPi", None)
    bench, states = Bench(opener=partial(open_bus, wired(bus="spi")), bus="spi"), DeviceStates()
    assert bench.problems() == [Problem.NO_MODULE]
    states.note(*bench.health)
    [finding] = asyncio.run(bench.oled.check(states, None))
    assert finding.text.startswith("It needs the Python module RPi")


def test_frames_never_queue_up_behind_a_slow_bus():
    worker, free, painted = ThreadWorker(VirtualClock(), "oled"), threading.Event(), []
    worker.submit(free.wait)
    bench = Bench(worker=worker)
    for number in range(50):
        bench.oled.show(lambda number=number: painted.append(number) or Frame(noise(number)))
    assert bench.panel.bytes_sent == 0
    free.set()
    worker.close()
    assert set(painted) == {49}
    assert len(painted) <= 2
    assert bench.panel.pixels() == noise(49).tobytes()


@pytest.mark.parametrize(
    ("stop", "left"), [("close", DARK), ("drop", noise(1).tobytes())], ids=["close", "drop"]
)
def test_closing_blanks_the_panel_and_dropping_leaves_it(stop, left):
    bench = Bench()
    bench.show(noise(1))
    getattr(bench.oled, stop)()
    sent = bench.panel.bytes_sent
    bench.show(noise(2))
    bench.clock.advance(10)
    assert (bench.panel.pixels(), bench.panel.bytes_sent) == (left, sent)
