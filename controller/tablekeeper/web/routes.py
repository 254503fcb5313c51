"""Every route that a real table has."""

import mimetypes
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route, Router, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope
from starlette.websockets import WebSocket

from tablekeeper.engine import Table
from tablekeeper.web.admission import Admission
from tablekeeper.web.broadcast import Broadcast
from tablekeeper.web.consent import Consent
from tablekeeper.web.event_feed import EventFeed
from tablekeeper.web.guard import Guard
from tablekeeper.web.history.routes import HistoryRoutes
from tablekeeper.web.kit import KitPrinter
from tablekeeper.web.languages import catalogue
from tablekeeper.web.live_socket import LiveSocket
from tablekeeper.web.middleware import AccessMiddleware, address_of, device
from tablekeeper.web.permissions import Permissions
from tablekeeper.web.phones import Phones
from tablekeeper.web.refusal import NotAllowed
from tablekeeper.web.responses import as_json, refused
from tablekeeper.web.seat_looks import seat_looks
from tablekeeper.web.transports import page_routes, short_body
from tablekeeper.web.upkeep import Chores, Upkeep

STATIC = Path(__file__).parent / "static"

_LONGEST_CODE = 64
_MOST_BYTES_PACKED_ON_THE_LOOP = 2048
_PUBLIC_FILES = (
    *(".js", ".css", ".svg", ".json", ".woff2"),
    *(".png", ".jpg", ".gif", ".webp", ".mp3", ".mp4", ".webm"),
)

mimetypes.add_type("text/javascript", ".js")  # some Windows machines call it plain text


class _PublicFiles(StaticFiles):
    """Scripts, styles and media. A game's folder also holds Python, which stays private."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        if not path.endswith(_PUBLIC_FILES):
            raise HTTPException(404)
        return await super().get_response(path, scope)


def page(path: str, file: Path) -> Route:
    async def serve(_: Request) -> Response:
        return FileResponse(file)

    return Route(path, serve)


def application(
    broadcast: Broadcast, phones: Phones, chores: Chores, data: Path, own: Sequence[BaseRoute] = ()
) -> ASGIApp:
    """`own` routes come first, and exist for the machine itself alone."""
    table, admission = broadcast.table, phones.admission
    permissions = Permissions(lambda: table().view, admission)
    consent = Consent(table, phones)
    guard = Guard(permissions, consent, table().clock.now)
    upkeep = Upkeep(table, permissions, guard, chores, phones.wifi, data)
    live = LiveSocket(broadcast, phones, permissions, consent, guard)
    shared = [
        Route("/", _home),
        Route("/join", partial(_join, admission), methods=["GET", "POST"]),
        *(
            page(f"/{name}", STATIC / name / "index.html")
            for name in ("seat", "scoreboard", "judge", "history")
        ),
        page("/favicon.ico", STATIC / "icon.svg"),
        Route("/api/report", partial(_report, table)),
        Route("/api/events", EventFeed(broadcast, admission).serve),
        Route("/judge/kit.pdf", KitPrinter(table, permissions).serve),
        *HistoryRoutes(table, permissions, guard, data).routes(),
        *upkeep.routes(),
        *page_routes("/live", upkeep.hearing_the_date(live.serve)),
        Route("/catalogue.json", partial(catalogue, table)),
        WebSocketRoute("/{anything:path}", _no_such_socket),
        *seat_looks(),
        *(
            Mount(f"/static/games/{key}", _PublicFiles(directory=folder))
            for key, folder in broadcast.web_folders.items()
        ),
        Mount("/static", _PublicFiles(directory=STATIC)),
    ]
    for_here, for_guests = _app([*own, *shared], table), _app(shared, table)
    return AccessMiddleware(admission, table().clock.now, for_here, for_guests)


def _app(routes: Sequence[BaseRoute], table: Callable[[], Table]) -> ASGIApp:
    app = ExceptionMiddleware(Router(routes), {NotAllowed: partial(refused, table)})
    return GZipMiddleware(app, thread_minimum_size=_MOST_BYTES_PACKED_ON_THE_LOOP)


async def _home(_: Request) -> Response:
    return RedirectResponse("/seat", 303)


async def _report(table: Callable[[], Table], _: Request) -> Response:
    return as_json(table().report())


async def _join(admission: Admission, request: Request) -> Response:
    known = admission.knows(device(request))
    if request.method != "POST":
        return await _home(request) if known else FileResponse(STATIC / "join/index.html")
    if (code := await short_body(request, _LONGEST_CODE)) is None:
        return PlainTextResponse("Send just the code.", 413, {"connection": "close"})
    if not known:
        admission.admit(device(request), code.decode(errors="replace"), address_of(request))
    return PlainTextResponse("Welcome.")


async def _no_such_socket(socket: WebSocket) -> None:
    await socket.close()
