"""Which language a page reads, and that language's catalogue in the form that `text.js` takes."""

import asyncio
import zlib
from collections.abc import Callable
from functools import cache
from gettext import c2py

import msgspec
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from tablekeeper import translations
from tablekeeper.api.text import ENGLISH
from tablekeeper.engine import Table

_PLURALS_LISTED = 200
_NOT_ON_A_SEAT = ("web/static/judge/", "web/static/table/")
"""Their messages are half of all, and a guest's first load does without them."""


def language_of(request: HTTPConnection) -> str | None:
    """The first that the page asks for and the table has. None stands for the table's own."""
    query = request.query_params
    wanted = query.get("language") or query.get("languages") or ""
    codes = (code.strip().lower().replace("-", "_") for code in wanted.split(","))
    known = {language.lower(): language for language in translations.LANGUAGES}
    matches = (known.get(code) or known.get(code.partition("_")[0]) for code in codes)
    return next(filter(None, matches), None)


async def load_language(request: HTTPConnection) -> None:
    """A catalogue takes a small Pi too long to compile for that to be done on the loop."""
    if (language := language_of(request)) not in (None, ENGLISH):
        await asyncio.to_thread(translations.catalogue, language)


async def catalogue(table: Callable[[], Table], request: Request) -> Response:
    language = language_of(request) or table().view.language
    unused = _NOT_ON_A_SEAT if request.query_params.get("page") == "/seat" else ()
    body = await asyncio.to_thread(_for_pages, language, unused)
    headers = {"etag": f'"{zlib.crc32(body):x}"'}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    return Response(body, headers=headers, media_type="application/json")


@cache
def _for_pages(language: str, unused_folders: tuple[str, ...]) -> bytes:
    """Only the messages that scripts use. A page may run no rule for plurals, so it gets a list."""
    messages: dict[str, object] = {}
    plurals: list[int] = []
    if language != ENGLISH:
        whole = translations.read_catalogue(language)
        plurals = list(map(c2py(whole.plural_expr), range(_PLURALS_LISTED)))
        for each in whole:
            files = [file for file, _line in each.locations]
            used = (file for file in files if not file.startswith(unused_folders))
            in_a_script = not files or any(file.endswith(".js") for file in used)
            if each.id and each.string and not each.fuzzy and in_a_script:
                messages[each.id if isinstance(each.id, str) else each.id[0]] = each.string
    names = {code: translations.language_name(code) for code in translations.LANGUAGES}
    return msgspec.json.encode(
        {"language": language, "languages": names, "plurals": plurals, "messages": messages}
    )
