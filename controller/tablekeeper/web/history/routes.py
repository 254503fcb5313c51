"""The history by HTTP. Any admitted device may read it, and the guard stands before a change."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, TypeVar

import msgspec
from msgspec import Struct
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import Route

from tablekeeper import translations
from tablekeeper.api.refusals import TranslatableError
from tablekeeper.api.text import Message, Wording, _, verbatim
from tablekeeper.engine import Table
from tablekeeper.errors import BadInput
from tablekeeper.journal import store
from tablekeeper.journal.plays import play_id
from tablekeeper.journal.record_tables import RecordTables
from tablekeeper.journal.steps import steps_of
from tablekeeper.records import editing
from tablekeeper.records.exchange.report import check_size
from tablekeeper.records.model import Play
from tablekeeper.records.offers import Offer, offers_of
from tablekeeper.records.store import Store
from tablekeeper.records.written import short_line
from tablekeeper.web.guard import Guard
from tablekeeper.web.history.pages import Missing, Pages, Wanted
from tablekeeper.web.history.transfers import Transfers
from tablekeeper.web.languages import language_of, load_language
from tablekeeper.web.middleware import device
from tablekeeper.web.permissions import Permissions
from tablekeeper.web.refusal import NotAllowed
from tablekeeper.web.responses import Endpoint, as_json, routes_of, saved_as
from tablekeeper.web.saving import until_saved
from tablekeeper.web.transports import short_body

T = TypeVar("T")


_LONGEST_FORM = 100_000
_EXPORTS = {
    "json": ("--json", "application/json"),
    "csv": ("--csv", "text/csv"),
    "bgsplay": ("--bgstats", "application/octet-stream"),  # or a phone would add ".json"
}


class _Strike(Struct):
    struck: bool


class HistoryRoutes:
    def __init__(
        self, table: Callable[[], Table], permissions: Permissions, guard: Guard, data: Path
    ) -> None:
        self._table = table
        self._permissions = permissions
        self._guard = guard
        self._data = data
        self._transfers = Transfers(data)
        self._reading = asyncio.Lock()
        self._editing = asyncio.Lock()

    def routes(self) -> list[Route]:
        pages: dict[str, Callable[..., object]] = {
            "plays": Pages.plays,
            "plays/{number}": lambda pages, _, number: pages.play(_numbered(pages.store, number)),
            "matches/{id}": lambda pages, _, key: pages.play_if_any(play_id(key)),
            "people": Pages.everybody,
            "people/{id}": lambda pages, _, key: pages.person(key),
            "games": Pages.games,
            "games/{id}": lambda pages, _, key: pages.game(key),
            "shelf": partial(Pages.games, unplayed=True),
            "tonight": lambda pages, _: pages.tonight(self._table().records.now()),
        }
        unguarded: dict[str, Endpoint] = {
            **{f"GET /history/{path}": partial(self._page, make) for path, make in pages.items()},
            "GET /history/plays/{number}/steps": self._steps,
            "GET /history/import": self._import_state,
            "GET /api/history.{form}": self._export,
            "GET /api/history/{number}.{form}": self._export,
        }
        guarded: dict[str, Endpoint] = {
            "POST /history/plays": self._save,
            "POST /history/plays/{number}": self._save,
            "POST /history/plays/{number}/struck": self._strike,
            "PUT /history/import": self._upload,
            "POST /history/import/confirm": self._confirm,
            "POST /history/import/cancel": self._cancel,
            "GET /history/import/copy": self._copy,
        }
        endpoints = (unguarded | guarded).items()
        return routes_of({key: partial(self._serve, it, key in guarded) for key, it in endpoints})

    async def _serve(self, endpoint: Endpoint, guarded: bool, request: Request) -> Response:
        await load_language(request)
        problem: Message
        try:
            if guarded:
                self._permissions.check_judge(device(request))
                self._guard.check(device(request))
            return await endpoint(request)
        except NotAllowed:
            raise
        except TranslatableError as error:
            problem, status = error.advice, 400
        except (msgspec.DecodeError, RecursionError, ClientDisconnect) as error:
            problem, status = verbatim(str(error)), 400
        except Missing:
            problem, status = _("That is not in the history."), 404
        except BadInput as error:
            problem, status = verbatim(str(error).replace(str(self._data), "The history")), 404
        except OSError as error:
            problem, status = _("The disk failed: {fault}.", fault=error.strerror or ""), 507
        raise NotAllowed(problem, status=status)

    async def _page(self, make: Callable[..., object], request: Request) -> Response:
        wanted = msgspec.convert(dict(request.query_params), Wanted, strict=False)
        records, words = self._table().records, self._words(request)
        known = dict(records.people), dict(records.shelf), self._offers()

        def page(snapshot: Store) -> Response:
            return as_json(
                make(Pages(snapshot, *known, words), wanted, *request.path_params.values())
            )

        return await self._read(page)

    async def _steps(self, request: Request) -> Response:
        number, words = request.path_params["number"], self._words(request)

        def steps(tables: RecordTables) -> Response:
            return as_json(steps_of(tables.db, _numbered(tables, number), tables.people(), words))

        return await self._read(steps)

    async def _save(self, request: Request) -> Response:
        form = await _body(request, editing.PlayForm)
        async with self._editing:
            if number := request.path_params.get("number"):
                old: Play | None = await self._read(lambda s: _numbered(s, number))
            else:
                old = await self._read(lambda snapshot: snapshot.play(form.new_id))
            table = self._table()
            if old and table.view.in_play and old.match == table.view.match:
                raise NotAllowed(_("This game is still being played. Correct it at the table."))
            saved = editing.save(table.records, self._offers(), form, old)
            table.records.announce_change()
            play = await self._read(lambda snapshot: snapshot.play(saved))
        return as_json({"number": play and play.number})

    async def _strike(self, request: Request) -> Response:
        struck = (await _body(request, _Strike)).struck
        async with self._editing:
            play = await self._read(lambda s: _numbered(s, request.path_params["number"]))
            editing.strike(records := self._table().records, play, struck)
            records.announce_change()
        return as_json({})

    async def _upload(self, request: Request) -> Response:
        name = short_line(request.query_params.get("name"), 80) or "upload"
        check_size(_number(request.headers.get("content-length", "0")), name)
        await self._transfers.receive(device(request), name, request.stream(), self._offers())
        return await self._import_state(request)

    async def _confirm(self, request: Request) -> Response:
        self._transfers.confirm(device(request), self._offers())
        return await self._import_state(request)

    async def _cancel(self, request: Request) -> Response:
        self._transfers.cancel(device(request))
        return await self._import_state(request)

    async def _copy(self, request: Request) -> Response:
        report = self._transfers.state(device(request)).report
        if not (report and (file := self._data / report.copy).is_file()):
            raise Missing
        return FileResponse(file, filename=report.copy)

    async def _import_state(self, request: Request) -> Response:
        return as_json(self._words(request).apply(self._transfers.state(device(request))))

    async def _export(self, request: Request) -> Response:
        form, number = request.path_params["form"], request.path_params.get("number")
        self._permissions.check_judge(device(request))
        if form == "bgsplay":
            self._guard.check(device(request))
        if form not in _EXPORTS:
            raise BadInput("Ask for /api/history.csv, or /api/history/1.json.")
        flag, kind = _EXPORTS[form]
        which = [] if number is None else [str(_number(number))]
        await until_saved(self._table())
        file = await self._transfers.export(flag, *which)
        name = f"game-{which[0]}" if which else "history"
        headers = saved_as(f"tablekeeper-{name}.{form}")
        return StreamingResponse(_chunks(file), headers=headers, media_type=kind)

    def _offers(self) -> dict[str, Offer]:
        return offers_of(self._table().registry.games.values())

    def _words(self, request: Request) -> Wording:
        language = language_of(request) or self._table().view.language
        return translations.wording(language, for_pages=True)

    async def _read(self, query: Callable[[RecordTables], T]) -> T:
        """One at a time, so that a press shares the interpreter with one thread at most."""
        async with self._reading:
            await until_saved(self._table())
            return await asyncio.to_thread(store.read, self._data, query)


def _number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 19):
        raise BadInput("Ask for a game by its number, as in /api/history/1.json.")
    return int(text)


def _numbered(snapshot: Store, number: str) -> Play:
    for play in snapshot.plays("WHERE number = ?", _number(number)):
        return play
    raise Missing


async def _body(request: Request, kind: type[T]) -> T:
    return msgspec.json.decode(await short_body(request, _LONGEST_FORM) or b"", type=kind)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        yield from iter(partial(file.read, 1 << 16), b"")
