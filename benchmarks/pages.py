"""What a phone costs and feels: a page's first load, and the time from a tap to another phone.

`opened` is a page as the daemon sees it: it fetches its files, and listens on its WebSocket.
"""

import asyncio
import contextlib
import gzip
import http.client
import json
import re
from collections.abc import AsyncIterator
from statistics import median
from typing import Any
from urllib.parse import urljoin

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.figures import Figure, p99
from benchmarks.stage import Stage
from tablekeeper.api.places import SEATS
from tablekeeper.games import GAMES
from tests.programs import need

TAPS = 300

_REFERENCE = re.compile(r"""["'(]((?:/static/|\./|\.\./)[\w./-]+\.(?:js|css|svg))["')]""")
_TYPE_IMPORT = re.compile(r"@import .*|import\(\S+types\.js\S+")
_PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
_OTHERS = [*(("seat", seat) for seat in SEATS[2:]), ("scoreboard",), ("judge",)]

# The handler is called directly, since the page ignores a finger that taps this often.
_TAP = """(label) => {
    const buttons = [...document.querySelectorAll("button")];
    const button = buttons.find((each) => (each.ariaLabel ?? each.textContent) === label);
    const at = performance.timeOrigin + performance.now();
    button.onclick(new MouseEvent("click"));
    return at;
}"""
_WATCH = """(paused) => {
    window.shown = new Promise((done) => new MutationObserver((_changes, observer) => {
        if (Boolean(document.querySelector("[aria-label=Pause]:enabled")) === paused) return;
        observer.disconnect();
        done(performance.timeOrigin + performance.now());
    }).observe(document.body, { subtree: true, childList: true, attributes: true }));
}"""


class OpenPage:
    """Counts the views that it is sent."""

    def __init__(self) -> None:
        self.views = 0

    async def listen(self, socket: ClientConnection) -> None:
        async for message in socket:
            self.views += message.startswith('{"type":"view"')


@contextlib.asynccontextmanager
async def opened(port: int, name: str, seat: int | None = None) -> AsyncIterator[OpenPage]:
    await asyncio.to_thread(_fetch_with_all_it_needs, port, f"/{name}")
    url, page = f"ws://127.0.0.1:{port}/live{'?judge' if name == 'judge' else ''}", OpenPage()
    async with connect(url, proxy=None) as socket:
        if seat:
            await socket.send(json.dumps({"do": "sit", "id": seat, "seat": seat}))
        listening = asyncio.create_task(page.listen(socket))
        yield page
    await listening


def _fetch_with_all_it_needs(port: int, page: str) -> None:
    wanted = [page, "/catalogue.json?languages=en", "/static/games/any/pages.js"]
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        for path in wanted:
            connection.request("GET", path, headers={"accept-encoding": "gzip"})
            reply = connection.getresponse()
            assert reply.status == 200, f"{path}: {reply.status}"
            body = reply.read()
            if reply.getheader("content-encoding"):
                body = gzip.decompress(body)
            text = _TYPE_IMPORT.sub("", body.decode())
            found = {urljoin(path, name) for name in _REFERENCE.findall(text)}
            wanted += sorted(found - set(wanted))


async def figures(stage: Stage) -> list[Figure]:
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        program = need("chromium-headless-shell", "chromium", "google-chrome")
        browser = await playwright.chromium.launch(
            executable_path=program, args=["--no-proxy-server"]
        )
        games = range(1, len(GAMES) + 1)
        english = [await _first_load(stage, browser, game, "en") for game in games]
        german = await _first_load(stage, browser, english.index(max(english)) + 1, "de")
        taps = await _taps(stage, browser)
    return [
        Figure("First load of a seat's page, in the largest game", max(english), "kB", most=120),
        Figure("… and in German", german, "kB", most=120),
        Figure(f"A tap until another phone shows it, p99 of {TAPS}", p99(taps), "ms", most=30),
        Figure("… the median", median(taps), "ms"),
    ]


async def _seated(browser: Any, port: int, seat: int, language: str = "en") -> Any:
    page = await (await browser.new_context(locale=language, **_PHONE)).new_page()
    await page.goto(f"http://127.0.0.1:{port}/seat")
    await page.locator(".choice").nth(seat - 1).tap()
    await page.locator(".masthead .badge").wait_for()
    await page.locator("input[name=player]").fill(f"Player {seat}")
    await page.locator("input[name=player]").press("Enter")
    await page.locator(".seat-header").wait_for()
    return page


async def _first_load(stage: Stage, browser: Any, game: int, language: str) -> float:
    """Every byte that the table sends, from an empty cache until the phone is seated in a game."""
    received = 0

    async def copy(source: asyncio.StreamReader, sink: asyncio.StreamWriter, counts: bool) -> None:
        nonlocal received
        with contextlib.closing(sink), contextlib.suppress(ConnectionError):
            while chunk := await source.read(65536):
                received += len(chunk) * counts
                sink.write(chunk)

    async def relay(from_phone: asyncio.StreamReader, to_phone: asyncio.StreamWriter) -> None:
        from_table, to_table = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(copy(from_phone, to_table, False), copy(from_table, to_phone, True))

    async with stage.table() as table, await asyncio.start_server(relay, "127.0.0.1") as counter:
        port = await table.port()
        await table.seat_everybody()
        for seat in SEATS[GAMES[game - 1].players[-1] :]:
            await table.keys(seat, "0")
        await table.keys(1, str(game))
        page = await _seated(browser, counter.sockets[0].getsockname()[1], 1, language)
        await table.keys(1, "#")
        await asyncio.sleep(2)  # for whatever it loads late
        await page.context.close()
    return received / 1000


async def _taps(stage: Stage, browser: Any) -> list[float]:
    """From a button's handler on one phone until the other's page has changed, with ten open."""
    async with stage.table() as table, contextlib.AsyncExitStack() as others:
        port = await table.port()
        tapper, watcher = [await _seated(browser, port, seat) for seat in (1, 2)]
        for page in _OTHERS:
            await others.enter_async_context(opened(port, *page))
        await table.start_any_game()
        times = []
        for number in range(TAPS):
            pausing = number % 2 == 0
            await watcher.evaluate(_WATCH, pausing)
            label = "Pause" if pausing else "Play on"
            await tapper.get_by_role("button", name=label, exact=True).wait_for()
            await asyncio.sleep(0.05)
            tapped = await tapper.evaluate(_TAP, label)
            times.append(await watcher.evaluate("window.shown") - tapped)
        await browser.close()
    return times
