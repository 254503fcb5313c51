"""The door that every request comes through: whose it is, and whether it may come in."""

import re
import secrets
import socket
from collections.abc import Callable, MutableMapping
from typing import Any
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from tablekeeper.web.admission import Admission
from tablekeeper.web.admitted_devices import Device, device_of
from tablekeeper.web.rate_limit import RateLimit

COOKIE = "tablekeeper"
PAGES = ("/", "/seat", "/scoreboard", "/judge", "/history")

_COOKIE_FORM = re.compile(r"[0-9a-f]{32}")
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_OWN_ADDRESSES = ("127.0.0.1", "::1")
_OWN_NAMES = ("127.0.0.1", "[::1]", "localhost")
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")
_HOST = re.compile(r"([a-z0-9._-]+|\[[0-9a-f:]+\])(:\d{1,5})?")
_OPEN_TO_ALL = ("/join", "/static/", "/favicon.ico", "/catalogue.json")

_HEADERS = {
    "cache-control": "no-cache",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "media-src 'self' data: blob:; font-src 'self'; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)


def device(connection: HTTPConnection) -> Device:
    found: Device = connection.scope["device"]
    return found


class AccessMiddleware:
    def __init__(
        self, admission: Admission, now: Callable[[], float], for_here: ASGIApp, for_guests: ASGIApp
    ) -> None:
        self._admission = admission
        self._for_here = for_here
        self._for_guests = for_guests
        self._requests = RateLimit(now, burst=400, seconds_each=0.02)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        cookie = request.cookies.get(COOKIE, "")
        if not _COOKIE_FORM.fullmatch(cookie):
            cookie = secrets.token_hex(16)
        scope["device"] = caller = device_of(cookie, _is_here(request))
        if refusal := self._refusal(request):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            else:
                await refusal(scope, receive, send)
            return

        async def send_with_headers(message: MutableMapping[str, Any]) -> None:
            if message["type"] == "http.response.start":
                _add_headers(MutableHeaders(scope=message), request, cookie)
            await send(message)

        app = self._for_here if caller.here else self._for_guests
        await app(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> Response | None:
        caller, path = device(request), request.scope["path"]
        if not caller.here and not self._requests.take(address_of(request)):
            return PlainTextResponse("Too many requests. Slow down.", 429, {"retry-after": "5"})
        if _host_name(request) not in self._names(request):
            return _forbidden("This table does not go by that name. Use the address that it shows.")
        if _is_foreign(request):
            return _forbidden("Pages from other sites may not use this table.")
        if not caller.here and not self._admission.is_open():
            return _forbidden("Phones are off. Turn them on in the table's menu.")
        if self._admission.knows(caller) or path.startswith(_OPEN_TO_ALL):
            return None
        if path in PAGES:
            return RedirectResponse("/join" if path == "/" else f"/join?to={quote(path[1:])}", 303)
        reason = "Open /join, and type the code that the table shows."
        return PlainTextResponse(reason, 403, {"location": "/join"})

    def _names(self, request: HTTPConnection) -> tuple[str, ...]:
        """Any other name could be one that a stranger's site has pointed at this machine."""
        if not self._admission.is_open():
            return _OWN_NAMES
        name = socket.gethostname().lower()
        reached_at = (request.scope.get("server") or ("localhost",))[0]
        return (*_OWN_NAMES, reached_at, name, f"{name.partition('.')[0]}.local")


def address_of(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


def _host_name(request: HTTPConnection) -> str | None:
    host = _HOST.fullmatch(request.headers.get("host", "").lower())
    return host[1] if host else None


def _is_here(request: HTTPConnection) -> bool:
    """A proxy on this machine speaks for somebody else."""
    proxied = any(header in request.headers for header in _PROXY_HEADERS)
    own = address_of(request) in _OWN_ADDRESSES and _host_name(request) in _OWN_NAMES
    return own and not proxied


def _is_foreign(request: HTTPConnection) -> bool:
    """Following a link to the table is fine. Anything else from another site is not."""
    headers = request.headers
    if "origin" in headers:
        return headers["origin"].lower() != f"http://{headers['host'].lower()}"
    elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    return elsewhere and headers.get("sec-fetch-mode") != "navigate"


def _add_headers(headers: MutableHeaders, request: HTTPConnection, cookie: str) -> None:
    headers.update(_HEADERS)
    del headers["last-modified"]  # the ETag does its work, and a first visit fetches 70 files
    # A policy means nothing on a script or a style, and would be a tenth of a page's first load.
    if not request.scope["path"].endswith((".js", ".css")):
        headers["content-security-policy"] = _POLICY.format(host=request.headers["host"])
        headers["referrer-policy"] = "same-origin"
    if request.scope["path"] in (*PAGES, "/join"):
        terms = f"Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax"
        headers["set-cookie"] = f"{COOKIE}={cookie}; {terms}"


def _forbidden(reason: str) -> Response:
    return PlainTextResponse(reason, 403)
