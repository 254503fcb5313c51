"""What the routes of plain HTTP share: their table, their JSON, their downloads and their no."""

from collections.abc import Awaitable, Callable, Mapping

import msgspec
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from tablekeeper.engine import Table
from tablekeeper.web.languages import language_of, load_language
from tablekeeper.web.refusal import NotAllowed

Endpoint = Callable[[Request], Awaitable[Response]]


def routes_of(endpoints: Mapping[str, Endpoint]) -> list[Route]:
    """Each is listed under its method and its path, such as "GET /judge/backup"."""
    return [
        Route(path, endpoint, methods=[method])
        for name, endpoint in endpoints.items()
        for method, path in [name.split()]
    ]


def as_json(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")


def saved_as(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="{name}"'}


async def refused(table: Callable[[], Table], request: Request, error: Exception) -> Response:
    """The answer of any route that raises `NotAllowed`, in the language of the page."""
    assert isinstance(error, NotAllowed)
    await load_language(request)
    words = table().shown.wording(language_of(request), for_pages=True)
    return PlainTextResponse(words(error.advice), error.status, error.headers)
