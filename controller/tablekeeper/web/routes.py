"""Every route that a real table has."""

import inspect
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, Router, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from tablekeeper.errors import BadInput
from tablekeeper.web.broadcast import Broadcast
from tablekeeper.web.files import folder, page, send
from tablekeeper.web.history import History
from tablekeeper.web.join_code import TooManyGuesses
from tablekeeper.web.live_socket import LiveSocket
from tablekeeper.web.middleware import AccessMiddleware, address_of, device
from tablekeeper.web.phones import Phones

STATIC = Path(__file__).parent / "static"

_LONGEST_CODE = 64


def application(broadcast: Broadcast, data: Path, own: Sequence[BaseRoute] = ()) -> ASGIApp:
    """`own` routes come first, and exist for the machine itself alone."""
    shared = [
        Route("/", _home),
        Route("/join", partial(_join, broadcast.phones), methods=["GET", "POST"]),
        *(
            page(f"/{name}", STATIC / name / "index.html")
            for name in ("seat", "scoreboard", "judge")
        ),
        page("/favicon.ico", STATIC / "icon.svg"),
        Route("/api/report", partial(_report, broadcast.phones)),
        *History(broadcast.phones, data).routes(),
        WebSocketRoute("/live", LiveSocket(broadcast).serve),
        WebSocketRoute("/{anything:path}", _no_such_socket),
        *_games_files(broadcast),
        folder("/static", STATIC),
    ]
    return AccessMiddleware(broadcast.phones, Router([*own, *shared]), Router(shared))


async def _home(_: Request) -> Response:
    return RedirectResponse("/seat", 303)


async def _report(phones: Phones, _: Request) -> Response:
    return Response(msgspec.json.encode(phones.table.report()), media_type="application/json")


async def _join(phones: Phones, request: Request) -> Response:
    known = phones.knows(device(request))
    if request.method != "POST":
        return await _home(request) if known else await send(STATIC / "join/index.html", request)
    try:
        if not known:
            phones.admit(device(request), await _short_body(request), address_of(request))
    except TooManyGuesses as error:
        return PlainTextResponse(str(error), 429, {"retry-after": str(error.seconds)})
    except BadInput as error:
        return PlainTextResponse(str(error), 403)
    except (OverflowError, ClientDisconnect):
        return PlainTextResponse("Send just the code.", 413, {"connection": "close"})
    return PlainTextResponse("Welcome.")


async def _short_body(request: Request) -> str:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > _LONGEST_CODE:
            raise OverflowError
    return body.decode(errors="replace")


async def _no_such_socket(socket: WebSocket) -> None:
    await socket.close()


def _games_files(broadcast: Broadcast) -> list[Route]:
    games = broadcast.table.session.registry.games
    folders = {key: Path(inspect.getfile(type(game))).parent / "web" for key, game in games.items()}
    return [folder(f"/static/games/{key}", root) for key, root in folders.items()]
