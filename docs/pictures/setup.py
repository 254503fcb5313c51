"""Makes the pictures of docs/setup.md again: `python -m docs.pictures.setup`."""

from pathlib import Path

from docs.pictures.display import side_by_side
from tests.setup.prompts import prompts

SHEETS = {
    "first": ("welcome", "part", "next-seat"),
    "again": ("list", "envelope", "tag-twice"),
    "held": ("held", "shut-down", "leaving"),
}


def main() -> None:
    screens = {page: table.screen() for page, table in prompts()}
    for name, shown in SHEETS.items():
        sheet = side_by_side([screens[page] for page in shown])
        sheet.save(Path(__file__).with_name(f"setup-{name}.png"), optimize=True)


if __name__ == "__main__":
    main()
