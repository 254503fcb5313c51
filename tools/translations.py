"""Keeps the catalogues in step with the source: `python -m tools.translations [NEW_LANGUAGE]`."""

import re
import sys
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from tablekeeper.translations import LOCALE

PACKAGE = LOCALE.parent

_READERS = {".py": "python", ".js": "javascript"}
_KEYWORDS = {"_": (1,), "ngettext": (1, 2)}
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def template() -> Catalog:
    """Every message in the Python code, the pages and the demos."""
    catalogue = Catalog(project="Tablekeeper")
    for path in sorted(PACKAGE.rglob("*")):
        for text, notes in _messages_in(path):
            place = path.relative_to(PACKAGE).as_posix()
            earlier = catalogue.get(text[0] if isinstance(text, tuple) else text)
            if earlier is None or (place, 0) not in earlier.locations:
                catalogue.add(text, locations=[(place, 0)], auto_comments=notes)
    return catalogue


def _messages_in(path: Path) -> Iterator[tuple[str | tuple[str, ...], list[str]]]:
    if path.name == "demo.txt":
        captions = re.findall(r"(?m)^caption (.*)", path.read_text(encoding="utf-8"))
        yield from ((caption.strip(), []) for caption in captions)
    elif reader := _READERS.get(path.suffix):
        options = {"parse_template_string": True}
        found = extract_from_file(reader, path, _KEYWORDS, ["Translators:"], options, True)
        yield from ((text, notes) for _, text, notes, _ in found)


def read(language: str) -> Catalog:
    with (LOCALE / f"{language}.po").open("rb") as file:
        return read_po(file, language)


def problems(catalogue: Catalog, wanted: Catalog) -> Iterator[str]:
    """Each message that is missing or left over, or whose placeholders are wrong."""
    for message in (each for each in wanted if each.id):
        found = catalogue.get(_forms(message.id)[0])
        if found is None or found.id != message.id or found.fuzzy or not all(_forms(found.string)):
            yield f"{_forms(message.id)[0]!r} has no translation"
        elif wrong := _wrong_placeholders(found):
            yield f"{_forms(message.id)[0]!r} has the wrong placeholders: {', '.join(wrong)}"
    left_over = (each for each in catalogue if each.id and each.id not in wanted)
    yield from (f"{each.id!r} is no longer used" for each in left_over)


def _wrong_placeholders(message: Message) -> list[str]:
    """A plural form may leave out its `count`, as "a coin" does."""
    wanted = {name for form in _forms(message.id) for name in _PLACEHOLDER.findall(form)}
    wrong: set[str] = set()
    for form in _forms(message.string):
        used = set(_PLACEHOLDER.findall(form))
        if message.pluralizable:
            wrong |= (used ^ wanted) - {"count"}
        else:
            wrong |= used ^ wanted
    return sorted(wrong)


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def write(catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}
    with (LOCALE / f"{catalogue.locale_identifier}.po").open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def _new(language: str) -> Catalog:
    try:
        locale = Locale.parse(language)
    except (ValueError, UnknownLocaleError):
        raise SystemExit(f'"{language}" is no language. Use a code such as fr or pt_BR.') from None
    return Catalog(
        language,
        header_comment=f"# {locale.english_name} for Tablekeeper.",
        project="Tablekeeper",
        language_team=(locale.display_name or language).capitalize(),
        fuzzy=False,
    )


def main(new_languages: list[str]) -> int:
    wanted = template()
    catalogues = {path.stem: read(path.stem) for path in sorted(LOCALE.glob("*.po"))}
    catalogues |= {code: _new(code) for code in new_languages if code not in catalogues}
    found = []
    for language, catalogue in catalogues.items():
        catalogue.update(deepcopy(wanted), no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue)
        found += [f"{language}.po: {problem}" for problem in problems(catalogue, wanted)]
    print(*found, f"{len(wanted)} messages, {len(found)} problems.", sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
