"""The daemon's side of `setup`, `doctor` and `flash`."""

import asyncio
import contextlib

from tablekeeper.api.text import Text, Wording, named
from tablekeeper.devices.nodes.link import Nodes
from tablekeeper.devices.readings import Reading
from tablekeeper.engine.commands.match import PausePlay
from tablekeeper.errors import BadInput
from tablekeeper.maintenance.control.protocol import (
    Borrow,
    Channel,
    Ended,
    Examine,
    Examined,
    Follow,
    Garbled,
    Lent,
    Refused,
    Request,
    Said,
    Seen,
    SetUp,
    Shown,
    Typed,
)
from tablekeeper.maintenance.doctor.bench import Bench
from tablekeeper.maintenance.doctor.examination import examine, statistics
from tablekeeper.maintenance.doctor.live import Watch
from tablekeeper.maintenance.service_menu import ServiceMenu
from tablekeeper.maintenance.setup.parts import parts_of, summary
from tablekeeper.maintenance.wizard import Prompt, Wizard

REQUEST_SECONDS = 10.0
_RATES_SECONDS = 0.7
_NOT_UNDERSTOOD = "The table did not understand that. If it was just upgraded, restart it."


class ControlHandlers:
    """Serves each command that calls the table, for as long as it stays connected."""

    def __init__(
        self, bench: Bench, service_menu: ServiceMenu | None, config: str | None, settings: str
    ) -> None:
        self.open = True
        """False once the table has gone, and so must be left alone."""
        self._bench = bench
        self._service_menu = service_menu
        self._config = config
        self._settings = settings
        self._lent = False

    async def serve(self, channel: Channel[Request]) -> None:
        with contextlib.closing(channel), contextlib.suppress(TimeoutError):
            try:
                await self._dispatch(
                    await asyncio.wait_for(channel.receive(), REQUEST_SECONDS), channel
                )
            except Garbled:
                channel.send(Refused(_NOT_UNDERSTOOD))
            except BadInput as error:
                channel.send(Refused(str(error)))

    async def _dispatch(self, request: Request | None, channel: Channel[Request]) -> None:
        match request:
            case SetUp(part) if self._service_menu:
                await self._set_up(self._service_menu, part, channel)
            case Examine():
                findings = await examine(self._bench)
                channel.send(
                    Examined(findings, self._bench.sensing.enrolment, self._config, self._settings)
                )
            case Follow():
                await self._follow(channel)
            case Borrow():
                await self._lend(channel)
            case SetUp() | Typed():
                raise Garbled

    async def _set_up(
        self, service_menu: ServiceMenu, part: str, channel: Channel[Request]
    ) -> None:
        wizard = service_menu.wizard
        if part or wizard.dialog is None:
            service_menu.set_up(part)
        mirror = _Mirror(wizard, channel)
        try:
            while isinstance(typed := await channel.receive(), Typed):
                try:
                    wizard.type(typed.text.strip())
                except BadInput as error:
                    channel.send(Said(str(error)))
        finally:
            if mirror.leave() and self.open and not wizard.on_change:
                wizard.close()

    async def _follow(self, channel: Channel[Request]) -> None:
        watch, sensing = Watch(self._bench), self._bench.sensing

        def show(reading: Reading | None = None) -> None:
            if reading:
                watch.note(reading)
            channel.send(Seen(watch.rows()))

        async def measure() -> None:
            while True:
                show()
                watch.statistics = await statistics(self._bench)
                show()
                await asyncio.sleep(_RATES_SECONDS)

        if self._service_menu:
            self._service_menu.close_welcome()
        sensing.devices.on_change.append(show)
        self._bench.search(watch, True)
        measuring = asyncio.create_task(measure())
        try:
            await channel.receive()
        finally:
            measuring.cancel()
            sensing.devices.on_change.remove(show)
            self._bench.search(watch, False)

    async def _lend(self, channel: Channel[Request]) -> None:
        nodes, table = self._bench.components.find(Nodes), self._bench.table
        if self._lent:
            raise BadInput("Another tablekeeper flash is running. Wait for it to finish.")
        if table and table.view.in_play and not table.view.menu:
            table.submit(PausePlay())
        self._lent = True
        nodes.release()
        try:
            channel.send(Lent())
            await channel.receive()
        finally:
            self._lent = False
            if self.open:
                nodes.reclaim()


class _Mirror:
    """Sends a terminal each prompt of the wizard, and hangs up after the last."""

    def __init__(self, wizard: Wizard, channel: Channel[Request]) -> None:
        self._wizard = wizard
        self._channel = channel
        wizard.on_change.append(self._show)
        wizard.on_news.append(self._tell)
        self._show()

    def leave(self) -> bool:
        """Whether it was still looking on."""
        if looking := self._show in self._wizard.on_change:
            self._wizard.on_change.remove(self._show)
            self._wizard.on_news.remove(self._tell)
        return looking

    def _show(self) -> None:
        dialog, table = self._wizard.dialog, self._wizard.table
        if dialog is None:
            self.leave()
            self._channel.send(
                Ended(summary(parts_of(table.registry, table), table.sensing.enrolment))
            )
            self._channel.close()
        else:
            wants_text = isinstance(dialog, Prompt) and dialog.take_text is not None
            self._channel.send(Shown(Wording().apply(dialog.poster()), wants_text))

    def _tell(self, news: Text) -> None:
        self._channel.send(Said(f"✓ {named(news, {})}"))
