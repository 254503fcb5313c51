"""With no table running, the doctor opens each component itself, as far as they will open."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

import msgspec

from tablekeeper.api.section import Section
from tablekeeper.app.config import Config
from tablekeeper.cli.control_client import channel_to
from tablekeeper.clock import LoopClock, ThreadWorker
from tablekeeper.devices.component import Components
from tablekeeper.devices.findings import PartError
from tablekeeper.devices.gpio import NoPins, open_pins
from tablekeeper.devices.hardware import real_hardware
from tablekeeper.devices.oled import RESET_PIN, Frame, Oled
from tablekeeper.devices.oled_controller import HEIGHT, WIDTH
from tablekeeper.devices.readings import Reading
from tablekeeper.errors import BadInput
from tablekeeper.journal import store
from tablekeeper.maintenance.control.handlers import ControlHandlers
from tablekeeper.maintenance.control.protocol import Channel, Reply, Request
from tablekeeper.maintenance.doctor.bench import Bench
from tablekeeper.outputs.display.canvas import Canvas
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.sensing.input_mapper import InputMapper
from tablekeeper.sensing.occupancy import Known
from tablekeeper.settings.file import as_toml


@contextlib.asynccontextmanager
async def own_drivers(
    config: Config, data: Path, guessed: bool = False
) -> AsyncIterator[Channel[Reply]]:
    """The data is only read. If the wiring is `guessed`, no pin is driven: it may be an input."""
    with contextlib.ExitStack() as stack:
        bench = _open(config, data.absolute(), guessed, stack)
        handlers = ControlHandlers(bench, None, None, as_toml(config.applied))

        def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            stack.callback(
                asyncio.create_task(handlers.serve(Channel(reader, writer, Request))).cancel
            )

        async with channel_to(answer) as channel:
            yield channel


def _open(config: Config, data: Path, guessed: bool, stack: contextlib.ExitStack) -> Bench:
    clock = LoopClock(asyncio.get_running_loop())
    enrolment, pins, data_error, pins_error = Enrolment(), None, None, None
    try:
        enrolment = _stored_enrolment(data)
    except PartError as error:
        data_error = error
    try:
        pins = stack.enter_context(contextlib.closing(open_pins(config.wiring.backend)))
    except PartError as error:
        pins_error = error
    fitted = Enrolment(wired_pads=config.wired_pads)
    sensing = InputMapper(enrolment.filled_from(fitted), Known(), clock.now())

    def report(reading: Reading) -> None:
        sensing.read(reading)

    hardware = real_hardware(config.wiring, pins, clock.loop)
    components = Components(clock, hardware, report, lambda: sensing.needs, ThreadWorker)
    stack.callback(components.close)
    if guessed:
        config.wiring.claim_pins(Section({}, ""), "", "whatever is wired there", RESET_PIN)
        components.unopened["Buzzer"] = NoPins("Its pin is not known.", "First fix the settings.")
    components.open((p for p in config.plans if p.name not in components.unopened), keep_going=True)
    sensing.on_needs.append(components.reconfigure)
    sensing.use_boards(True)
    components.find(Oled).show(_test_card)
    return Bench(
        wiring=config.wiring,
        registry=config.registry,
        data=data,
        virtual=False,
        clock=clock,
        opened_at=clock.now(),
        components=components,
        sensing=sensing,
        search=sensing.search,
        pins_error=pins_error,
        data_error=data_error,
    )


def _stored_enrolment(data: Path) -> Enrolment:
    try:
        return msgspec.convert(store.kept(data, "enrolment") or {}, Enrolment, str_keys=True)
    except store.Private:
        fix = "Start the table, so that it checks its own data, or use sudo."
        raise PartError(f"{data} may not be read by this user.", fix) from None
    except (BadInput, msgspec.ValidationError) as error:
        fix = "Start the table, which sets damaged data aside."
        raise PartError(f"The data in {data} cannot be read. {error}", fix) from None


def _test_card() -> Frame:
    """Its border shows a wrong `controller`, which shifts the picture sideways."""
    canvas = Canvas((), 0.0, 0.0, (WIDTH, HEIGHT))
    canvas.box(0, 0, WIDTH, HEIGHT)
    for y, line in (
        (14, "Tablekeeper doctor"),
        (30, "All four sides of the"),
        (39, "frame should show."),
    ):
        canvas.text(WIDTH // 2, y, line, align="centre")
    return Frame(canvas.image)
