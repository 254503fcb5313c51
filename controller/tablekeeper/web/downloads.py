"""What the Judge's page fetches by HTTP: past games, their exports, and tonight's paper kit."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import quote

import msgspec
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from tablekeeper import translations
from tablekeeper.api.refusals import Refused
from tablekeeper.api.setting import BadSetting
from tablekeeper.api.text import Wording, _
from tablekeeper.engine import Table
from tablekeeper.errors import BadInput
from tablekeeper.journal import exports, history, standings
from tablekeeper.printing.tonight import Tonight, tonights_pdf
from tablekeeper.web.languages import language_of
from tablekeeper.web.middleware import device
from tablekeeper.web.permissions import Permissions
from tablekeeper.web.refusal import NotAllowed

_GAMES_AT_FIRST = 100
_SAVING_SECONDS = 2.0
_TYPES = {"json": "application/json", "csv": "text/csv", "pdf": "application/pdf"}

Endpoint = Callable[[Request], Awaitable[Response]]


class Downloads:
    """Serves them to the Judge alone, one at a time, and away from the table's loop."""

    def __init__(self, table: Callable[[], Table], permissions: Permissions, data: Path) -> None:
        self._table = table
        self._permissions = permissions
        self._data = data
        self._reading = asyncio.Lock()
        self._printing = asyncio.Lock()

    def routes(self) -> list[Route]:
        endpoints = {
            "/judge/history": self._summary,
            "/judge/history/{number}": self._story,
            "/judge/kit.pdf": self._kit,
            "/api/history.{form}": self._export,
            "/api/history/{number}.{form}": self._export,
        }
        return [Route(path, partial(self._for_judge, each)) for path, each in endpoints.items()]

    async def _for_judge(self, endpoint: Endpoint, request: Request) -> Response:
        try:
            self._permissions.check_judge(device(request))
            return await endpoint(request)
        except NotAllowed as refusal:
            words = self._table().shown.wording(language_of(request), for_pages=True)
            return PlainTextResponse(words(refusal.text), 403)
        except BadInput as error:
            return PlainTextResponse(str(error).replace(str(self._data), "The history"), 404)

    async def _summary(self, request: Request) -> Response:
        most = None if "all" in request.query_params else _GAMES_AT_FIRST
        words = self._wording(request)
        return await self._read(
            lambda: Response(_summary(self._data, words, most), media_type=_TYPES["json"])
        )

    async def _story(self, request: Request) -> Response:
        number, words = _number(request.path_params["number"]), self._wording(request)
        return await self._read(
            lambda: Response(_story(self._data, number, words), media_type=_TYPES["json"])
        )

    async def _export(self, request: Request) -> Response:
        form, text = request.path_params["form"], request.path_params.get("number")
        if form not in ("json", "csv"):
            raise BadInput("Ask for /api/history.csv, or /api/history/1.json.")
        number = None if text is None else _number(text)
        name = "history" if number is None else f"game-{number}"
        return await self._read(lambda: _attachment(_export(self._data, number, form), name, form))

    async def _kit(self, request: Request) -> Response:
        table = self._table()
        names = [seat.name if seat.named else "" for seat in table.view.seats]
        joined = [seat.number for seat in table.view.joined]
        try:
            wanted = {**request.query_params, "names": names, "joined": joined}
            tonight = msgspec.convert(wanted, Tonight, strict=False)
        except msgspec.ValidationError:
            raise NotAllowed(_("That kit cannot be made. Check the numbers.")) from None
        if tonight.game not in table.registry.games:
            raise NotAllowed(_("This table has no such game."))
        if self._printing.locked():
            raise NotAllowed(_("Another kit is being made. Try again in a moment."))
        try:
            rules = table.registry.amended(tonight.game, table.house_rules.get(tonight.game, {}))[1]
            async with self._printing:
                printed = await tonights_pdf(tonight, rules)
        except (BadSetting, Refused) as error:
            raise NotAllowed(error.advice) from None
        response = _attachment(printed.pdf, tonight.game, "pdf")
        response.headers["tablekeeper-left-out"] = quote(printed.left_out, errors="replace")
        return response

    def _wording(self, request: Request) -> Wording:
        language = language_of(request) or self._table().view.language
        return translations.wording(language, for_pages=True)

    async def _read(self, read: Callable[[], Response]) -> Response:
        """History is read from the disk, so the latest move is given a moment to get there."""
        async with self._reading:
            with suppress(TimeoutError):
                async with asyncio.timeout(_SAVING_SECONDS):
                    while self._table().saving:
                        await asyncio.sleep(0.01)
            return await asyncio.to_thread(read)


def _number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 19):
        raise BadInput("Ask for a game by its number, as in /api/history/1.json.")
    return int(text)


def _attachment(body: str | bytes, name: str, form: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="tablekeeper-{name}.{form}"'}
    return Response(body, headers=headers, media_type=_TYPES[form])


def _summary(data: Path, words: Wording, most: int | None) -> bytes:
    past = history.read(data, words)
    return msgspec.json.encode(
        {
            "count": len(past.games),
            "incomplete": past.incomplete,
            "games": past.games[::-1][:most],
            "standings": standings.standings(past.games, named_only=True),
        }
    )


def _story(data: Path, number: int, words: Wording) -> bytes:
    return msgspec.json.encode(history.story(data, number, words))


def _export(data: Path, number: int | None, form: str) -> str:
    if number is None:
        games = history.read(data).games
        return exports.games_csv(games) if form == "csv" else exports.games_json(games)
    story = history.story(data, number)
    return exports.story_csv(story) if form == "csv" else exports.story_json(story)
