"""The page's files: all in the wheel, and none from elsewhere."""

import re
import zipfile

from hatchling.builders.wheel import WheelBuilder

from tablekeeper.games import GAMES
from tests.programs import ROOT

PACKAGE = ROOT / "controller/tablekeeper"
PAGE = PACKAGE / "web/static/table/index.html"
NAMED_FILE = re.compile(r"""["']([\w./-]+(?<!/types)(?<!seats)\.(?:js|css|svg))["']""")
"""But for the types, which only comments name, and the seats, which the daemon makes."""


def found_at(url, beside):
    if game := re.fullmatch(r"/static/games/(\w+)/(.+)", url):
        return PACKAGE / "games" / game[1] / "web" / game[2]
    return PACKAGE / f"web{url}" if url.startswith("/") else (beside.parent / url).resolve()


def files_of_the_page():
    waiting = [PAGE, *(PACKAGE / "games" / game.key / "web/top.js" for game in GAMES)]
    files = set()
    while waiting:
        if (file := waiting.pop()) not in files:
            files.add(file)
            waiting += [found_at(url, file) for url in NAMED_FILE.findall(file.read_text("utf-8"))]
    return files


def test_the_wheel_has_every_file_of_the_page_and_every_demo(tmp_path):
    wheel = next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))
    needed = files_of_the_page()
    assert set(PAGE.parent.iterdir()) <= needed
    for game in GAMES:
        needed |= {PACKAGE / "games" / game.key / name for name in ("demo.txt", "web/top.py")}
    with zipfile.ZipFile(wheel) as packed:
        assert {file.relative_to(PACKAGE.parent).as_posix() for file in needed} <= {
            *packed.namelist()
        }


def test_the_page_names_no_other_host():
    for file in files_of_the_page():
        assert not re.findall(r"https?://(?!www\.w3\.org/2000/svg)", file.read_text("utf-8")), file
