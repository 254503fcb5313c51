"""What would otherwise need a terminal: the Wi-Fi, backups and the doctor, for the Judge's page."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import Protocol

from msgspec import Struct
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from tablekeeper.api.text import Text, _, sentences, verbatim
from tablekeeper.clock import Job
from tablekeeper.devices.findings import Finding
from tablekeeper.engine import Table
from tablekeeper.errors import TablekeeperError
from tablekeeper.network.wifi import Wifi
from tablekeeper.web import wifi_requests
from tablekeeper.web.guard import Guard
from tablekeeper.web.languages import language_of
from tablekeeper.web.middleware import device
from tablekeeper.web.permissions import Permissions
from tablekeeper.web.refusal import NotAllowed
from tablekeeper.web.responses import Endpoint, as_json, routes_of, saved_as
from tablekeeper.web.saving import until_saved
from tablekeeper.web.transports import Transport

LARGEST_BACKUP = 200_000_000

_UPLOAD_SECONDS = 900.0
_TOO_LARGE = _("That file is over 200 MB, which is too large.")

Serve = Callable[[Transport], Awaitable[None]]


class Difference(Struct, frozen=True):
    setting: str
    here: str
    in_the_backup: str


class Restored(Struct, frozen=True):
    plays: int
    people: int
    settings: tuple[Difference, ...]
    missing_games: tuple[str, ...]


TO_PAGES = (Finding, Restored, wifi_requests.WifiState)


class Chores(Protocol):
    """The work itself, which needs the settings and the devices."""

    def hear_date(self, date: float) -> None:
        """What an admitted phone takes the date to be."""

    async def examine(self) -> list[Finding]: ...

    async def report(self) -> str: ...

    def back_up(self, file: Path) -> None:
        """This and `restore` wait for the disk."""

    def restore(self, file: Path) -> Restored: ...


class Upkeep:
    """Its routes are the Judge's alone. Whatever changes or hands out data needs more than that."""

    def __init__(
        self,
        table: Callable[[], Table],
        permissions: Permissions,
        guard: Guard,
        chores: Chores,
        wifi: Wifi | None,
        data: Path,
    ) -> None:
        self._table = table
        self._permissions = permissions
        self._guard = guard
        self._chores = chores
        self._real_wifi = wifi
        self._folder = data / "transfer"
        self._transferring = asyncio.Lock()
        self._examining = asyncio.Lock()

    def routes(self) -> list[Route]:
        endpoints = {
            "GET /judge/wifi": self._show_wifi,
            "POST /judge/wifi/join": self._join,
            "POST /judge/wifi/search": self._search,
            "GET /judge/backup": self._back_up,
            "POST /judge/restore": self._restore,
            "GET /judge/doctor": self._examine,
            "GET /judge/doctor/report": self._report,
        }
        return routes_of({name: partial(self._for_judge, it) for name, it in endpoints.items()})

    def hearing_the_date(self, serve: Serve) -> Serve:
        async def hear_and_serve(transport: Transport) -> None:
            if not device(transport.request).here:
                with suppress(ValueError):
                    milliseconds = float(transport.request.query_params.get("date", ""))
                    self._chores.hear_date(milliseconds / 1000)
            await serve(transport)

        return hear_and_serve

    async def _for_judge(self, endpoint: Endpoint, request: Request) -> Response:
        self._permissions.check_judge(device(request))
        return await endpoint(request)

    def _wifi_state(self, request: Request) -> Response:
        words = self._table().shown.wording(language_of(request), for_pages=True)
        return as_json(words.apply(wifi_requests.state_of(self._wifi)))

    @property
    def _wifi(self) -> Wifi:
        if self._real_wifi is None:
            raise NotAllowed(_("A virtual table leaves its computer's network alone."))
        return self._real_wifi

    async def _show_wifi(self, request: Request) -> Response:
        if "scan" in request.query_params:
            self._wifi.scan()
        return self._wifi_state(request)

    async def _join(self, request: Request) -> Response:
        name, password = await wifi_requests.network_to_join(self._wifi, request)
        return self._change_wifi(request, partial(self._wifi.join, name, password))

    async def _search(self, request: Request) -> Response:
        return self._change_wifi(request, self._wifi.search)

    def _change_wifi(self, request: Request, change: Job) -> Response:
        """With `?check` nothing happens, so that a page asks for no press in vain."""
        if self._wifi.changing:
            raise NotAllowed(_("The table is changing networks already. Wait a minute."))
        if "check" not in request.query_params:
            self._guard.check_pressed(device(request), "wifi")
            change()
        return self._wifi_state(request)

    async def _examine(self, request: Request) -> Response:
        async with self._examining:
            return as_json(await self._chores.examine())

    async def _report(self, request: Request) -> Response:
        self._guard.check(device(request))
        async with self._examining:
            report = await self._chores.report()
        body = report.encode(errors="backslashreplace")
        return PlainTextResponse(body, headers=saved_as("tablekeeper-report.txt"))

    async def _back_up(self, request: Request) -> Response:
        self._guard.check(device(request))
        async with self._transfer(_("No backup could be made.")) as file:
            await until_saved(self._table())
            await asyncio.to_thread(self._chores.back_up, file)
            body = await asyncio.to_thread(file.read_bytes)
        name = f"tablekeeper-{date.fromtimestamp(self._table().records.now())}.zip"
        return Response(body, headers=saved_as(name), media_type="application/zip")

    async def _restore(self, request: Request) -> Response:
        if int(request.headers.get("content-length", 0)) > LARGEST_BACKUP:
            raise NotAllowed(_TOO_LARGE, status=413)
        self._guard.check_pressed(device(request), "restore")
        async with self._transfer(_("Nothing was restored.")) as file:
            await _receive(request, file)
            return as_json(await asyncio.to_thread(self._chores.restore, file))

    @asynccontextmanager
    async def _transfer(self, failure: Text) -> AsyncIterator[Path]:
        """A file on the card, since /tmp may be in a small Pi's memory."""
        if self._transferring.locked():
            raise NotAllowed(_("Another backup is on its way. Try again in a moment."))
        file = self._folder / "backup"
        async with self._transferring:
            try:
                await asyncio.to_thread(self._folder.mkdir, 0o700, exist_ok=True)
                yield file
            except NotAllowed as error:
                raise NotAllowed(sentences(failure, error.advice)) from None
            except (TablekeeperError, OSError) as error:
                said = getattr(error, "strerror", None) or str(error)
                reason = verbatim(said.replace(str(file), "That file"))
                raise NotAllowed(sentences(failure, reason)) from None
            finally:
                await asyncio.to_thread(shutil.rmtree, self._folder, ignore_errors=True)


async def _receive(request: Request, file: Path) -> None:
    with suppress(ClientDisconnect, TimeoutError), await asyncio.to_thread(file.open, "wb") as copy:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            async for chunk in request.stream():
                if copy.tell() + len(chunk) > LARGEST_BACKUP:
                    raise NotAllowed(_TOO_LARGE)
                await asyncio.to_thread(copy.write, chunk)
        return
    raise NotAllowed(_("The file did not arrive whole. Try again, nearer to the table."))
