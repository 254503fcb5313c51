"""A panel under the real driver and renderer, drawing every frame in virtual time."""

from msgspec.structs import replace

from tablekeeper.devices.oled import Oled
from tablekeeper.devices.wiring import DisplayWiring
from tablekeeper.outputs.display.renderer import Renderer
from tablekeeper.virtual.clock import InlineWorker
from tablekeeper.virtual.panel import VirtualPanel
from tests.display.moments import FAMILY, seated

CONTROLLERS = ("ssd1306", "ssd1309", "sh1106")


def wired(**changes):
    return replace(DisplayWiring("ssd1309", "i2c", 1, 0x3C, 0, 200, 180, 900), **changes)


def challenged(names=FAMILY):
    """The sand is running, and everyone else is in the queue."""
    rig = seated(names).play("keys 1 ##; put envelope-3 pad-1")
    return rig.play("; ".join(f"keys {seat} 3" for seat in range(2, len(names) + 1)))


def lumas_frame(wiring, image):
    """A panel on which luma itself has shown the image, and the bytes that this took."""
    from luma.oled import device

    panel = VirtualPanel(wiring)
    luma = getattr(device, wiring.controller)(panel.open_bus(), rotate=wiring.rotate // 90)
    luma.persist, before = True, panel.bytes_sent
    luma.display(image)
    return panel, panel.bytes_sent - before


class WatchedOled(Oled):
    """Calls `after_frame(frame, bytes)`. It needs an inline worker."""

    def __init__(self, panel, after_frame, *arguments):
        super().__init__(*arguments)
        self._panel, self._after_frame = panel, after_frame

    def show(self, paint):
        painted, before = [], self._panel.bytes_sent
        super().show(lambda: painted.append(paint()) or painted[-1])
        if painted:
            self._after_frame(painted[-1], self._panel.bytes_sent - before)


class PanelRig:
    """Follows a rig's table. After each frame, the panel must show all of that frame."""

    def __init__(self, rig, **changes):
        wiring, self.rig = wired(**changes), rig
        self.panel, self.health, self.costs = VirtualPanel(wiring), [], []
        parts = (wiring, self.panel.open_bus, rig.clock, InlineWorker(), self.health.append)
        oled = WatchedOled(self.panel, self._check, *parts)
        self.renderer = Renderer(oled, rig.clock, rig.config.registry.games, wiring, animate=True)
        self.checking = True
        rig.table.subscribe("panel", view=self.renderer.show)
        self.renderer.show(rig.view)

    def _check(self, frame, cost):
        self.costs.append(cost)
        self.frame = frame
        if self.checking and frame.brightness:
            assert self.panel.pixels() == frame.image.tobytes()

    def costs_of(self, seconds):
        """The bytes of each frame, as time passes."""
        self.costs = []
        self.rig.clock.advance(seconds)
        return self.costs
