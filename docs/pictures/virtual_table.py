"""Takes the pictures of the virtual table again: `python -m docs.pictures.virtual_table`."""

import io
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Page, expect, sync_playwright

from tests.programs import need
from tests.web.daemon import TIMEOUT, Daemon
from tests.web.virtual_page import TablePage

NAMES = {1: "Zoë", 2: "Arun", 3: "Kit", 4: "Mabel", 5: "Tom"}
FILM_SIZE = (1024, 576)
POINTER = ((0, 0), (0, 26), (7, 20), (12, 30), (16, 28), (12, 19), (20, 19))


def seat(table: TablePage, seats: tuple[int, ...]) -> None:
    for number in seats:
        table.press(number)
        table.page.get_by_label(f"The name at seat {number}").fill(NAMES[number])
    table.keys(1, "#")


def second_round(table: TablePage) -> None:
    seat(table, tuple(NAMES))
    table.keys(1, "#12345")
    table.press(1)
    for points in (("9#", "7#", "16#", "11#", "12#"), ("8#", "5#", "2#", "14#", "11#")):
        for number, keys in zip(NAMES, points, strict=True):
            table.keys(number, keys)
        table.press(1)
    table.keys(1, "4#1#7#6#11#")
    table.reaches("prepare")
    table.keys(1, "#")
    for number, keys in ((1, "25"), (2, "12"), (3, "540"), (4, "2"), (5, "5")):
        table.keys(number, keys + "0")


def adigma(table: TablePage) -> None:
    second_round(table)
    for envelope, pad in ((1, 1), (3, 4), (4, 5)):
        table.drag(f"envelope-{envelope}", f"pad-{pad}")
    table.keys(2, "3")
    table.page.wait_for_timeout(9000)


def mediums(table: TablePage) -> None:
    table.click("The Mediums")
    seats = (1, 2, 3, 4)
    seat(table, seats)
    for turn, keys in enumerate(("47#", "36#", "25#", "48#", "14#", "49#", "38#")):
        table.keys(seats[turn % 4], keys)
    table.page.wait_for_timeout(3000)


class Film:
    """Takes frames one by one, each with its own length. On a busy machine the sand jumps."""

    def __init__(self, table: TablePage) -> None:
        self.frames: list[tuple[Image.Image, int]] = []
        self._table = table
        self._pointer = (683.0, 740.0)

    def take(self, milliseconds: int) -> None:
        self._table.page.wait_for_timeout(min(milliseconds, 400))
        frame = screenshot(self._table.page)
        x, y = self._pointer
        arrow = [(x + across, y + down) for across, down in POINTER]
        ImageDraw.Draw(frame).polygon(arrow, fill="white", outline="black", width=2)
        self.frames.append((frame.resize(FILM_SIZE, Image.Resampling.LANCZOS), milliseconds))

    def glide(self, to: tuple[float, float], steps: int = 5) -> None:
        (x, y), (to_x, to_y) = self._pointer, to
        for step in range(1, steps + 1):
            self._pointer = x + (to_x - x) * step / steps, y + (to_y - y) * step / steps
            self._table.page.mouse.move(*self._pointer)
            self.take(70)

    def drag(self, thing: str, spot: str) -> None:
        self.glide(self._table.grip_of(thing), steps=3)
        self._table.page.mouse.down()
        self.glide(self._table.spot(spot))
        self._table.page.mouse.up()
        self.take(900)

    def save(self, path: Path) -> None:
        """With one palette and no dithering, a frame holds only what has changed."""
        frames, lengths = zip(*self.frames, strict=True)
        palette = frames[-4].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=40)
        first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
        first.save(path, save_all=True, append_images=rest, duration=lengths, loop=0)


def challenge(table: TablePage) -> Film:
    second_round(table)
    table.drag("envelope-4", "pad-5")
    film = Film(table)
    film.take(800)
    film.drag("envelope-1", "pad-1")
    film.drag("envelope-3", "pad-4")
    film.glide(table.button("keys 2 3"))
    table.keys(2, "3")
    for _ in range(5):
        film.take(900)
    film.drag("envelope-3", "pad-2")
    film.take(1500)
    return film


def screenshot(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(page: Page, path: Path) -> None:
    page.mouse.click(800, 25)
    picture = screenshot(page)
    palette = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=40)
    picture.quantize(palette=palette).save(path, optimize=True)


SCENES: dict[str, Callable[[TablePage], Film | None]] = {
    "virtual-table.png": adigma,
    "virtual-mediums.png": mediums,
    "virtual-table.gif": challenge,
}


def main() -> None:
    expect.set_options(timeout=TIMEOUT * 1000)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        chromium = need("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        for name, play in SCENES.items():
            daemon = Daemon(Path(folder, name))
            try:
                size = {"width": 1366, "height": 768}
                page = browser.new_page(viewport=size, reduced_motion="reduce")
                page.goto(daemon.url)
                path = Path(__file__).with_name(name)
                film = play(TablePage(page, daemon))
                film.save(path) if film else save(page, path)
                page.close()
            finally:
                daemon.stop()


if __name__ == "__main__":
    main()
