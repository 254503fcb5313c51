"""The daemon's side of `setup`, `doctor` and `flash`."""

import asyncio
import contextlib

from tablekeeper.api.game import LOBBY, OVER
from tablekeeper.api.text import Text, Wording
from tablekeeper.devices.readings import Reading
from tablekeeper.errors import BadInput
from tablekeeper.maintenance.control.protocol import (
    Borrow,
    Ended,
    Examine,
    Examined,
    Follow,
    Garbled,
    Lent,
    Line,
    Refused,
    Request,
    Said,
    Seen,
    SetUp,
    Shown,
    Typed,
)
from tablekeeper.maintenance.doctor.bench import Bench
from tablekeeper.maintenance.doctor.examination import examine, node_details
from tablekeeper.maintenance.doctor.live import Watch
from tablekeeper.maintenance.service_menu import ServiceMenu
from tablekeeper.maintenance.setup.parts import parts_of, summary
from tablekeeper.maintenance.wizard import Wizard

REQUEST_SECONDS = 10.0
_RATES_SECONDS = 0.7
_NOT_UNDERSTOOD = "The table did not understand that. If it was just upgraded, restart it."


class ControlHandlers:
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

    async def attend(self, line: Line[Request]) -> None:
        with contextlib.closing(line), contextlib.suppress(TimeoutError):
            try:
                await self._serve(await asyncio.wait_for(line.hear(), REQUEST_SECONDS), line)
            except Garbled:
                line.say(Refused(_NOT_UNDERSTOOD))
            except BadInput as error:
                line.say(Refused(str(error)))

    async def _serve(self, request: Request | None, line: Line[Request]) -> None:
        match request:
            case SetUp(part) if self._service_menu:
                await self._set_up(self._service_menu, part, line)
            case Examine():
                findings = await examine(self._bench)
                line.say(Examined(findings, self._bench.enrolment(), self._config, self._settings))
            case Follow():
                await self._follow(line)
            case Borrow():
                await self._lend(line)
            case SetUp() | Typed():
                raise Garbled

    async def _set_up(self, service_menu: ServiceMenu, part: str, line: Line[Request]) -> None:
        wizard = service_menu.wizard
        if part or wizard.prompt is None:
            service_menu.set_up(part)
        mirror = _Mirror(wizard, line)
        try:
            while isinstance(typed := await line.hear(), Typed):
                try:
                    wizard.type(typed.text.strip())
                except BadInput as error:
                    line.say(Said(str(error)))
        finally:
            if mirror.leave() and self.open and not wizard.on_change:
                wizard.close()

    async def _follow(self, line: Line[Request]) -> None:
        watch, listeners = Watch(self._bench), self._bench.inputs.on_change

        def show(reading: Reading | None = None) -> None:
            if reading:
                watch.note(reading)
            line.say(Seen(watch.rows()))

        async def measure() -> None:
            while True:
                show()
                watch.details = await node_details(self._bench)
                show()
                await asyncio.sleep(_RATES_SECONDS)

        if self._service_menu:
            self._service_menu.close_welcome()
        listeners.append(show)
        measuring = asyncio.create_task(measure())
        try:
            await line.hear()
        finally:
            measuring.cancel()
            listeners.remove(show)

    async def _lend(self, line: Line[Request]) -> None:
        nodes, table = self._bench.nodes, self._bench.table
        if self._lent:
            raise BadInput("Another tablekeeper flash is running. Wait for it to finish.")
        if table and table.view.phase not in (LOBBY, OVER) and not table.view.menu:
            table.pause()
        self._lent = True
        nodes.release()
        try:
            line.say(Lent())
            await line.hear()
        finally:
            self._lent = False
            if self.open:
                nodes.reclaim()


class _Mirror:
    """Sends a terminal each page of the guide, and hangs up after the last."""

    def __init__(self, wizard: Wizard, line: Line[Request]) -> None:
        self._wizard = wizard
        self._line = line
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
        page, table = self._wizard.prompt, self._wizard.table
        if page is None:
            self.leave()
            self._line.say(Ended(summary(parts_of(table.registry), table.sensing.enrolment)))
            self._line.close()
        else:
            self._line.say(Shown(Wording().apply(page.poster()), page.wants_text))

    def _tell(self, news: Text) -> None:
        self._line.say(Said(f"✓ {news}"))
