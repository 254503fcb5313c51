"""With no table running, the doctor opens each driver itself, and goes on if one will not open."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec

from tablekeeper.app.config import Config
from tablekeeper.cli.control_client import line_to
from tablekeeper.clock import LoopClock, ThreadWorker
from tablekeeper.devices.buzzer import Buzzer
from tablekeeper.devices.gpio import open_pins
from tablekeeper.devices.nodes.link import Nodes
from tablekeeper.devices.nodes.ports import SerialPorts
from tablekeeper.devices.oled import Frame, Oled, open_bus
from tablekeeper.devices.readings import Reading
from tablekeeper.devices.switches import Switches
from tablekeeper.errors import TablekeeperError
from tablekeeper.journal.directory import Directory
from tablekeeper.journal.store import Store
from tablekeeper.maintenance.control.handlers import ControlHandlers
from tablekeeper.maintenance.control.protocol import Line, Reply, Request
from tablekeeper.maintenance.doctor.bench import Bench
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.sensing.latest_readings import LatestReadings
from tablekeeper.settings.file import as_toml

T = TypeVar("T")


@contextlib.asynccontextmanager
async def own_drivers(
    config: Config, data: Path, guessed: bool = False
) -> AsyncIterator[Line[Reply]]:
    """The data is only read. If the wiring is `guessed`, no pin is driven: it may be an input."""
    with contextlib.ExitStack() as stack:
        bench = _open(config, data.absolute(), guessed, stack)
        desk = ControlHandlers(bench, None, None, as_toml(config.applied))

        def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            stack.callback(asyncio.create_task(desk.attend(Line(reader, writer, Request))).cancel)

        async with line_to(answer) as line:
            yield line


def _open(config: Config, data: Path, guessed: bool, stack: contextlib.ExitStack) -> Bench:
    wiring, clock, inputs = config.wiring, LoopClock(asyncio.get_running_loop()), LatestReadings()
    unopened: dict[str, str] = {}

    def attempt(name: str, opener: Callable[[], T]) -> T | None:
        try:
            part = opener()
        except TablekeeperError as error:
            unopened[name] = str(error)
            return None
        stack.callback(getattr(part, "close", lambda: None))
        return part

    def report(reading: Reading) -> None:
        inputs.note(reading)

    enrolment = attempt("data", partial(_stored_enrolment, data)) or Enrolment()
    buzzer = None
    if pins := attempt("pins", partial(open_pins, wiring.backend)):
        open_buzzer = partial(Buzzer, wiring.buzzer, wiring.pins.get("buzzer"), pins, clock)
        buzzer = None if guessed else attempt("buzzer", open_buzzer)
        attempt("switches", partial(Switches, wiring.pins, pins, clock, report))
    nodes = Nodes(clock, SerialPorts(clock.loop, wiring.node_ports), enrolment.attached, report)
    stack.callback(nodes.close)
    worker = stack.enter_context(contextlib.closing(ThreadWorker(clock, "oled")))
    oled = Oled(wiring.display, partial(open_bus, wiring.display), clock, worker, report)
    stack.callback(oled.close)
    oled.show(_test_card)
    return Bench(
        wiring=wiring,
        registry=config.registry,
        data=data,
        virtual=False,
        clock=clock,
        opened_at=clock.now(),
        inputs=inputs,
        nodes=nodes,
        enrolment=lambda: enrolment,
        pins=pins,
        buzzer=buzzer,
        unopened=unopened,
    )


def _stored_enrolment(data: Path) -> Enrolment:
    try:
        kept = Store(Directory(data)).read().get("enrolment")
        return msgspec.json.decode(kept, type=Enrolment) if kept else Enrolment()
    except PermissionError:
        fix = "Start the table, so that it checks its own data, or use sudo."
        raise TablekeeperError(f"{data} may not be read by this user. {fix}") from None
    except (OSError, msgspec.DecodeError) as error:
        fix = "Start the table, which sets damaged data aside."
        raise TablekeeperError(f"The data in {data} cannot be read ({error}). {fix}") from None


def _test_card() -> Frame:
    """Its border shows a wrong `controller`, which shifts the picture sideways."""
    from tablekeeper.devices.oled_controller import HEIGHT, WIDTH
    from tablekeeper.outputs.display.canvas import Canvas

    canvas = Canvas((), 0.0, 0.0, (WIDTH, HEIGHT))
    canvas.box(0, 0, WIDTH, HEIGHT)
    for y, line in (
        (14, "Tablekeeper doctor"),
        (30, "All four sides of the"),
        (39, "frame should show."),
    ):
        canvas.text(WIDTH // 2, y, line, align="centre")
    return Frame(canvas.image)
