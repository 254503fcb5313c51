"""The pages' files.

Text goes out compressed, from here. Starlette's `StaticFiles` would keep a second thread pool and
the system's list of media types in memory (2 MiB), and would serve a game's Python files too.
"""

import asyncio
import zlib
from collections.abc import Mapping
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route

from tablekeeper.api.game import AnyGame

_TEXT = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".json": "application/json",
}
_MEDIA = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
    ".mp3": "audio/mpeg",
    ".mp4": "video/mp4",
    ".webm": "video/webm",
}
_GZIP_WINDOW = 16 + zlib.MAX_WBITS


def web_folders(games: Mapping[str, AnyGame]) -> dict[str, Path]:
    """Where each game keeps its part of the pages. One that has none is left out."""
    homes = {key: game.folder() for key, game in games.items()}
    return {key: home / "web" for key, home in homes.items() if home and (home / "web").is_dir()}


def page(path: str, file: Path) -> Route:
    async def serve(request: Request) -> Response:
        return await send(file, request)

    return Route(path, serve)


def folder(path: str, root: Path) -> Route:
    """The scripts, styles and media under `root`. A request never names a path on the disk."""
    kinds = {*_TEXT, *_MEDIA} - {".html"}
    files = {f.relative_to(root).as_posix(): f for f in root.rglob("*") if f.suffix in kinds}

    async def serve(request: Request) -> Response:
        file = files.get(request.path_params["name"])
        return await send(file, request) if file else PlainTextResponse("Not Found", 404)

    return Route(f"{path}/{{name:path}}", serve)


async def send(file: Path, request: Request) -> Response:
    if file.suffix in _MEDIA:
        return FileResponse(file, media_type=_MEDIA[file.suffix])
    return await asyncio.to_thread(lambda: compressed(file.read_bytes(), file.suffix, request))


def compressed(body: bytes, suffix: str, request: Request) -> Response:
    """As few bytes as this browser needs: none, if it has them already."""
    headers = {"etag": f'W/"{len(body):x}-{zlib.crc32(body):x}"', "vary": "accept-encoding"}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(None, 304, headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["content-encoding"] = zlib.compress(body, wbits=_GZIP_WINDOW), "gzip"
    return Response(body, 200, headers, _TEXT[suffix])
