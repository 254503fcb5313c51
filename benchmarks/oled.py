"""The OLED while the sand falls.

Five players are at the table, one challenged and three waiting. Bytes are counted on the modelled
I2C wire over a whole glass, in virtual time, and are the same on any machine. The frame rate is
measured in real time, with the real thread and a wire that takes as long as one at 100 kHz.
"""

import asyncio
import statistics
import time
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from benchmarks.figures import Figure
from tablekeeper.clock import LoopClock, ThreadWorker
from tablekeeper.devices.oled import Frame, Oled
from tablekeeper.outputs.display.renderer import Renderer
from tablekeeper.virtual.panel import VirtualPanel
from tests.display.panel_rig import CONTROLLERS, PanelRig, challenged, lumas_frame, wired

SECONDS_A_BYTE = 9 / 100_000  # eight bits and the acknowledgement
I2C_OVERHEAD = 2.25  # in bytes: address, control, start and stop
MEASURED_SECONDS = 12
FRAMES_A_SECOND = 25


class SlowPanel(VirtualPanel):
    def receive(self, values: Sequence[int], is_data: bool) -> None:
        time.sleep((len(values) + I2C_OVERHEAD) * SECONDS_A_BYTE)
        super().receive(values, is_data)


class TimedOled(Oled):
    drawn: list[tuple[float, float]]
    """When each frame was begun, and the processor time that drawing it took."""

    def show(self, paint: Callable[[], Frame]) -> None:
        def timed() -> Frame:
            began, used = time.monotonic(), time.thread_time()
            frame = paint()
            self.drawn.append((began, time.thread_time() - used))
            return frame

        super().show(timed)


def bytes_a_frame(controller: str) -> list[Figure]:
    panel = PanelRig(challenged(), controller=controller)
    before, seconds = panel.panel.bytes_sent, panel.rig.view.glass.left_at(panel.rig.clock.now())
    costs = panel.costs_of(seconds - 0.1)
    with_refreshing = (panel.panel.bytes_sent - before) / len(costs)
    _, full = lumas_frame(wired(controller=controller), panel.frame.image)
    name = f"{controller.upper()}: largest frame, beside luma's"
    return [
        Figure(name, max(costs), "bytes", full, 0.25),
        Figure("… and the mean", round(with_refreshing), "bytes"),
    ]


async def frame_rate() -> list[Figure]:
    rig, wiring = challenged(), wired()
    clock = LoopClock(asyncio.get_running_loop())
    worker = ThreadWorker(clock, "oled")
    oled = TimedOled(wiring, SlowPanel(wiring).open_bus, clock, worker, lambda health: None)
    oled.drawn = []
    renderer = Renderer(oled, clock, rig.config.registry.games, wiring, animate=True)
    now = clock.now()
    renderer.show(replace(rig.view, glass=replace(rig.view.glass, at=now), touched=now))
    await asyncio.sleep(1 + MEASURED_SECONDS)
    renderer.close()
    worker.close()
    drawn = [(began, used) for began, used in oled.drawn if began >= now + 1]
    rate = (len(drawn) - 1) / (drawn[-1][0] - drawn[0][0])
    drawing = statistics.median(used for _, used in drawn) * 1000
    return [
        Figure("Frames a second at 100 kHz", rate, "", least=FRAMES_A_SECOND),
        Figure("… and drawing one takes", drawing, "ms"),
    ]


def figures() -> list[Figure]:
    sizes = [figure for controller in CONTROLLERS for figure in bytes_a_frame(controller)]
    return sizes + asyncio.run(frame_rate())
