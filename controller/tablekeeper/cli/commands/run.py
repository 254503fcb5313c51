"""`tablekeeper run`: the daemon, in real time."""

import argparse
import asyncio
import contextlib
import gc
import logging
import secrets
import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tablekeeper.app.config import Config, add_config_flag, find_config
from tablekeeper.app.control_server import ControlServer
from tablekeeper.app.daemon import Daemon, OpenedJournal, Resources
from tablekeeper.app.reset_outputs import leave_on_display
from tablekeeper.app.storage import (
    default_data,
    newer_data_picture,
    open_journal,
    unreadable_data_picture,
)
from tablekeeper.app.systemd import feed_watchdog, notify
from tablekeeper.app.web_service import Web, add_web_flags
from tablekeeper.clock import Clock, LoopClock, ThreadWorker, Worker
from tablekeeper.devices.gpio import open_pins
from tablekeeper.devices.hardware import real_hardware
from tablekeeper.journal.database import NewerFormat
from tablekeeper.journal.directory import Directory
from tablekeeper.journal.sqlite import LOOKING_SECONDS, Unreadable
from tablekeeper.maintenance.doctor.bundle import OWN_LOG
from tablekeeper.sensing.enrolment import Enrolment

if TYPE_CHECKING:
    from tablekeeper.virtual.table import Hub, VirtualTable

MayUpgrade = Callable[[], bool]

_SWITCH_SECONDS = 0.001
"""The longest that another thread may keep the loop waiting at a time. Python's own is 5 ms."""


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--virtual", action="store_true", help="use mock pins and virtual nodes")
    add_config_flag(parser)
    parser.add_argument("--data", type=Path, metavar="DIR", help="where games are kept")
    add_web_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    logging.basicConfig(format="%(message)s", handlers=[logging.StreamHandler(), OWN_LOG])
    while asyncio.run(_serve(find_config(arguments.config), arguments)):
        gc.unfreeze()


async def _serve(config: Config, arguments: argparse.Namespace) -> bool:
    """Says whether to start again, on data that has been restored."""
    clock = LoopClock(asyncio.get_running_loop())
    stopped = _until_stopped(clock.loop)
    # Old data is converted only once the start has worked, so that an upgrade can be rolled back.
    ready = threading.Event()
    directory = Directory(arguments.data or default_data(arguments.virtual))
    was_waiting = directory.has_restored
    async with running(config, arguments, may_upgrade=ready.is_set):
        gc.freeze()  # later collections pass over it, and so are too short to hold up a press
        sys.setswitchinterval(_SWITCH_SECONDS)
        clock.post(partial(notify, "READY=1"))
        clock.post(ready.set)
        feed_watchdog(clock)
        stuck = was_waiting and directory.has_restored  # no other start could take it up either
        while not (await asyncio.wait([stopped], timeout=LOOKING_SECONDS))[0]:
            if not stuck and await asyncio.to_thread(lambda: directory.has_restored):
                return True
        stopped.result()
        notify("STOPPING=1")
    return False


@contextlib.asynccontextmanager
async def running(
    config: Config, arguments: argparse.Namespace, may_upgrade: MayUpgrade = lambda: True
) -> AsyncIterator[ControlServer]:
    """The table, with its pages and its control socket."""
    clock = LoopClock(asyncio.get_running_loop())
    data = arguments.data or default_data(arguments.virtual)
    web = Web(config, arguments)
    start = virtual_table if arguments.virtual else real_table
    with (
        web.listening(),
        contextlib.closing(start(config, data, clock, may_upgrade=may_upgrade)) as host,
    ):
        async with (
            web.serving(host, data),
            ControlServer(config, host, data, web.phones).serving() as control,
        ):
            yield control


def running_for_a_command(
    config: Config, arguments: argparse.Namespace
) -> contextlib.AbstractAsyncContextManager[ControlServer]:
    """For `setup` and `doctor`. A virtual table serves its page too, where things are moved."""
    port = 0 if arguments.virtual else None
    return running(config, argparse.Namespace(**vars(arguments), port=port, lan=False))


def real_table(config: Config, data: Path, clock: LoopClock, may_upgrade: MayUpgrade) -> Daemon:
    hardware = real_hardware(config.wiring, open_pins(config.wiring.backend), clock.loop)
    try:
        return Daemon(config, _resources(data, may_upgrade), hardware, clock, Enrolment())
    except NewerFormat:
        leave_on_display(config, hardware, newer_data_picture())
        raise
    except Unreadable:
        leave_on_display(config, hardware, unreadable_data_picture())
        raise


def virtual_table(
    config: Config,
    data: Path,
    clock: LoopClock,
    hub: "Hub | None" = None,
    may_upgrade: MayUpgrade = lambda: True,
) -> "VirtualTable":
    from tablekeeper.virtual.table import VirtualTable

    resources = _resources(data, may_upgrade)

    def open_and_lay(clock: Clock, worker: Worker) -> OpenedJournal:
        journal = resources.open_journal(clock, worker)
        table.lay_as_stored(journal)
        return journal

    boot = partial(Daemon, config, replace(resources, open_journal=open_and_lay))
    table = VirtualTable(config.wiring, config.registry, clock, boot, hub, clock.loop, on=False)
    table.switch_on()
    return table


def _resources(data: Path, may_upgrade: MayUpgrade) -> Resources:
    opener = partial(open_journal, data, may_upgrade=may_upgrade)
    return Resources(ThreadWorker, opener, secrets.randbelow)


def _until_stopped(loop: asyncio.AbstractEventLoop) -> asyncio.Future[None]:
    """Ends at a signal, or fails with an error that escaped: a restart resumes the game."""
    stopped: asyncio.Future[None] = loop.create_future()

    def stop(*_: object) -> None:
        if not stopped.done():
            stopped.set_result(None)

    def fail(_: object, context: dict[str, Any]) -> None:
        error = context.get("exception")
        # A peer's broken connection comes this way too, with its transport or socket named.
        if error is None or stopped.done() or context.keys() & {"transport", "socket"}:
            loop.default_exception_handler(context)
        else:
            stopped.set_exception(error)

    loop.set_exception_handler(fail)
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    return stopped
