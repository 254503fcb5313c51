"""Past games for the Judge's page, and their exports."""

import asyncio
from collections.abc import Callable
from pathlib import Path

import msgspec
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from tablekeeper.errors import BadInput
from tablekeeper.web import permissions
from tablekeeper.web.middleware import device
from tablekeeper.web.phones import Phones

LISTED_GAMES = 100

_TYPES = {"json": "application/json", "csv": "text/csv"}


class History:
    def __init__(self, phones: Phones, data: Path) -> None:
        self._phones = phones
        self._data = data
        self._one_at_a_time = asyncio.Lock()

    def routes(self) -> list[Route]:
        return [
            Route("/judge/history", self._summary),
            Route("/api/history.{form}", self._export),
            Route("/api/history/{number}.{form}", self._export),
        ]

    async def _summary(self, request: Request) -> Response:
        return await self._serve(request, "json", lambda: _summary(self._data))

    async def _export(self, request: Request) -> Response:
        form, number = request.path_params["form"], request.path_params.get("number")
        plain = number is None or (number.isascii() and number.isdecimal() and len(number) < 19)
        if form not in _TYPES or not plain:
            return PlainTextResponse("Ask for /api/history.csv, or /api/history/1.json.", 404)
        response = await self._serve(request, form, lambda: _export(self._data, number, form))
        if response.status_code == 200:
            name = f"tablekeeper-game-{number}" if number else "tablekeeper-history"
            response.headers["content-disposition"] = f'attachment; filename="{name}.{form}"'
        return response

    async def _serve(self, request: Request, form: str, read: Callable[[], str]) -> Response:
        try:
            permissions.check_judge(self._phones, device(request))
            async with self._one_at_a_time:
                return Response(await asyncio.to_thread(read), media_type=_TYPES[form])
        except BadInput as error:
            status = 403 if isinstance(error, permissions.NotAllowed) else 404
            return PlainTextResponse(str(error).replace(str(self._data), "The history"), status)


def _summary(data: Path) -> str:
    from tablekeeper.journal import history

    games = history.games(data)
    latest = games[-LISTED_GAMES:][::-1]
    summary = {"count": len(games), "games": latest, "standings": history.standings(games)}
    return msgspec.json.encode(summary).decode()


def _export(data: Path, number: str | None, form: str) -> str:
    from tablekeeper.journal import exports, history

    if number is None:
        games = history.games(data)
        return exports.games_csv(games) if form == "csv" else exports.games_json(games)
    story = history.story(data, int(number))
    return exports.story_csv(story) if form == "csv" else exports.story_json(story)
