"""The languages that players can read, and their gettext catalogues.

A catalogue is a `.po` file named after its language, in `locale/` here or in a game's package.
English needs none, so a table that speaks only English never imports Babel.
"""

import re
from collections.abc import Mapping
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from tablekeeper.api.places import Seat
from tablekeeper.api.text import ENGLISH, Catalogue, Wording

if TYPE_CHECKING:
    from babel.messages import Catalog

LOCALE = Path(__file__).with_name("locale")
LANGUAGES = (ENGLISH, *sorted(path.stem for path in LOCALE.glob("*.po")))

_HEADER_LETTERS = 2000

_folders = [LOCALE]


def add_folder(folder: Path) -> None:
    """Use a game's own catalogues too. Where both translate a message, the table's wins."""
    if folder not in _folders and folder.is_dir():
        _folders.append(folder)
        catalogue.cache_clear()


def wording(
    language: str,
    names: Mapping[Seat, str] | None = None,
    enter_key: str = "#",
    for_pages: bool = False,
) -> Wording:
    return Wording(names or {}, catalogue(language), enter_key, for_pages)


@cache
def catalogue(language: str) -> Catalogue | None:
    if language == ENGLISH or language not in LANGUAGES:
        return None
    from babel.messages.mofile import write_mo

    compiled = BytesIO()
    write_mo(compiled, read_catalogue(language))
    compiled.seek(0)
    return GNUTranslations(compiled)


def read_catalogue(language: str) -> "Catalog":
    """Every message of a language, with the files that use it and the rule for its plurals."""
    from babel.messages.pofile import read_po

    def read(path: Path) -> "Catalog":
        with path.open("rb") as file:
            return read_po(file, language)

    paths = (folder / f"{language}.po" for folder in _folders)
    merged, *others = (read(path) for path in paths if path.is_file())
    for message in (each for other in others for each in other if each.id):
        if message.id in merged:
            merged[message.id].locations += message.locations
        else:
            merged[message.id] = message
    return merged


@cache
def language_name(language: str) -> str:
    """What its own speakers call it: the `Language-Team` in its catalogue's header."""
    if language == ENGLISH:
        return "English"
    with (LOCALE / f"{language}.po").open(encoding="utf-8") as file:
        team = re.search(r'"Language-Team: ([^\\<"]+)', file.read(_HEADER_LETTERS))
    return team[1].strip() if team else language
