"""`make bench`: measures Tablekeeper beside its peer, and prints the figures as Markdown.

Exits with 1 if a target is missed. docs/performance.md gives the method.
"""

import argparse
import asyncio
import multiprocessing
import os
import platform
import re
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path

from benchmarks import live
from benchmarks.figures import Figure, markdown
from benchmarks.process import ROOT
from benchmarks.stage import Stage

LIVE = ("start", "memory", "press")
STAGED = ("sound", "pages", "history")
"""Modules whose `figures` take the stage."""
APART = ("readers", "oled")
"""Modules whose `figures` are called in a new process."""
PRINTING = ("firmware", "journal")
"""Modules that print their own results, and exit with 1 on a miss."""
PUBLISHED = (*STAGED, *LIVE)
"""What players feel, which is the table on the page."""
MEASURES = (*PUBLISHED, *APART, *PRINTING)

PAGE = ROOT / "docs/performance.md"


class Bench:
    def __init__(self, stage: Stage) -> None:
        self.figures: dict[str, list[Figure]] = {}
        self.printed: dict[str, str] = {}
        self.missed = False
        self._stage = stage

    async def take_all(self, names: list[str]) -> None:
        if set(names) & set(PUBLISHED):
            await live.fill_caches(self._stage)
        for name in names:
            print(f"Measuring {name}", file=sys.stderr)
            if name in PRINTING:
                await self._let_print(name)
                continue
            self.figures[name] = await self._measure(name)
            self.missed |= not all(figure.met for figure in self.figures[name])

    async def _measure(self, name: str) -> list[Figure]:
        if name in APART:
            return await _apart(name)
        take = getattr(live, name) if name in LIVE else import_module(f"benchmarks.{name}").figures
        return await take(self._stage)

    async def _let_print(self, name: str) -> None:
        child = await asyncio.create_subprocess_exec(
            sys.executable, "-m", f"benchmarks.{name}", stdout=asyncio.subprocess.PIPE, cwd=ROOT
        )
        self.printed[name] = (await child.communicate())[0].decode()
        self.missed |= child.returncode != 0

    def sections(self) -> dict[str, str]:
        """By the names of the places that they have on the page."""
        figures = [figure for name in MEASURES for figure in self.figures.get(name, ())]
        sections = {"machine": _machine()}
        if figures:
            sections["figures"] = markdown(figures)
        return sections | {name: f"```\n{text}```" for name, text in self.printed.items()}


async def _apart(name: str) -> list[Figure]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return await asyncio.wrap_future(pool.submit(import_module(f"benchmarks.{name}").figures))


def _machine() -> str:
    model = re.search(r"^(?:model name|Model)\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.M)
    return (
        f"Measured on {model[1] if model else 'an unnamed processor'} ({platform.machine()},"
        f" {os.cpu_count()} cores), {platform.freedesktop_os_release()['PRETTY_NAME']},"
        f" Python {platform.python_version()}."
    )


def _write(sections: dict[str, str]) -> None:
    page = PAGE.read_text()
    for name, text in sections.items():
        before, opening, rest = page.partition(f"<!-- {name} -->\n")
        page = f"{before}{opening}{text}\n{rest[rest.index('<!-- end -->') :]}"
    PAGE.write_text(page)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=", ".join(MEASURES))
    parser.add_argument("--write", action="store_true", help="take and publish the page's figures")
    arguments = parser.parse_args()
    if unknown := set(arguments.measures) - set(MEASURES):
        parser.error(f"there is no measure {min(unknown)}. Choose from {', '.join(MEASURES)}.")
    if arguments.write and arguments.measures:
        parser.error("--write chooses the measures, so that the page shows one run.")
    if sys.platform != "linux":
        parser.error("the benchmarks need Linux.")
    usual = PUBLISHED if arguments.write else MEASURES
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Stage(Path(folder)))
        asyncio.run(bench.take_all(arguments.measures or list(usual)))
    print(*bench.sections().values(), sep="\n\n")
    if arguments.write:
        _write(bench.sections())
    return int(bench.missed)


if __name__ == "__main__":
    sys.exit(main())
