"""The build guide's sums and links, and its parts list against the diagrams."""

import re
import zipfile

import pytest

from hardware.tools.diagrams import DIAGRAMS
from hardware.tools.mounts import ARCHIVE, PRINTS, sources_digest
from hardware.tools.scad import HARDWARE
from tests.hardware.netlist import harness

PAGES = {page.name: page.read_text("utf-8") for page in HARDWARE.glob("*.md")}


def tables(page):
    """Each table's rows, without its heading, as lists of cells."""
    return [
        [[cell.strip(" *") for cell in row.split("|")[1:-1]] for row in table.splitlines()[2:]]
        for table in re.findall(r"(?:^\|.*\n)+", PAGES[page], re.MULTILINE)
    ]


PARTS, *BUDGETS = tables("parts.md")
BUILDS, SOLDER_FREE_PARTS = tables("README.md")


@pytest.mark.parametrize(
    ("build", "parts", "column"),
    [(0, SOLDER_FREE_PARTS, 1), (1, SOLDER_FREE_PARTS, 2), (2, PARTS, 2), (3, PARTS, 3)],
    ids=["starter", "usb", "small", "full"],
)
def test_the_prices_add_up(build, parts, column):
    *rows, total = parts
    price = round(sum(int(row[column] or 0) * float(row[-1]) for row in rows))
    assert price == int(total[column]) == int(BUILDS[build][3])


@pytest.mark.parametrize("budget", BUDGETS, ids=["pi", "hub", "node"])
def test_a_power_budget_adds_up_with_a_third_to_spare(budget):
    for *loads, total, available in list(zip(*budget, strict=True))[1:]:
        assert sum(int(load or 0) for load in loads) == int(total) <= int(available) * 2 / 3


@pytest.mark.parametrize(
    "part",
    ["330 Ω", "1 kΩ", "10 kΩ", "100 nF", "10 µF", "DRV5032FALPG", "PS1240P02BT", "SN74HC165N"],
)
def test_the_list_has_as_many_of_a_part_as_the_diagrams_use(part):
    small = {"console": 1, "display-i2c": 1, "button-filter": 5, "docks": 1}
    full = small | {"seat": 5, "chain": 1, "board-space": 28}

    def used(diagram):
        return sum(
            part in f"{drawn.type} {drawn.mpn} {drawn.notes}"
            for name, drawn in harness(diagram).connectors.items()
            if (diagram, name) != ("board-space", "chip")  # counted in the chain
        )

    (row,) = [row for row in PARTS if row[0].endswith(f" {part}") or row[1].endswith(part)]
    needed = [sum(used(name) * times for name, times in build.items()) for build in (small, full)]
    assert [int(row[2] or 0), int(row[3])] == needed


def test_every_link_within_the_guide_leads_somewhere():
    for name, text in PAGES.items():
        for target, heading in re.findall(r"\]\((?!\.\./)([^)#]+)#?([^)]*)\)", text):
            assert (HARDWARE / target).exists(), f"{name}: {target}"
            if heading:
                assert f"# {heading.replace('-', ' ')}\n" in PAGES[target].lower()


def test_the_guide_shows_every_diagram_picture_and_example():
    files = [*(HARDWARE / "pictures").iterdir(), *(HARDWARE / "examples").iterdir()]
    names = [f"{path.parent.name}/{path.name}" for path in files]
    names += [f"wiring/{diagram}.svg" for diagram in DIAGRAMS]
    assert [name for name in names if f"({name})" not in "".join(PAGES.values())] == []


def test_the_stl_files_were_made_from_the_present_sources():
    with zipfile.ZipFile(ARCHIVE) as archive:
        assert archive.namelist() == [f"{name}.stl" for name in PRINTS]
        assert archive.comment == sources_digest(), "run make hardware ARGS=prints"
