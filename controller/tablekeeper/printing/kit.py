"""The parts of the kit by name, and putting the chosen ones in order."""

from collections.abc import Callable, Sequence
from typing import Any

from tablekeeper.api.game import AnyGame
from tablekeeper.errors import BadInput, listed, quoted, suggestion
from tablekeeper.printing.contract import Part, Request, paper_of
from tablekeeper.printing.document import PageRange, paginate
from tablekeeper.printing.guides import guide, with_cover
from tablekeeper.printing.key_cards import key_cards
from tablekeeper.printing.mats import dock_mats, pad_targets
from tablekeeper.printing.sheets import Batch

_TABLE: dict[str, Callable[[Sequence[AnyGame]], Batch]] = {
    "table-keys": key_cards,
    "table-pads": lambda games: pad_targets(),
    "table-docks": lambda games: dock_mats(),
}


def parts_of(game: AnyGame | type[AnyGame]) -> dict[str, Part[Any]]:
    parts = (Part[AnyGame]("guide", lambda game, request: [guide(game)]), *paper_of(game).parts)
    return {f"{game.key}-{part.name}": part for part in parts}


def part_names(games: Sequence[AnyGame | type[AnyGame]]) -> list[str]:
    return [*_TABLE, *(name for game in games for name in parts_of(game))]


def chosen_parts(wanted: Sequence[str], known: Sequence[str]) -> set[str]:
    """A word is a part, or the first half of some parts' names. No words means the whole kit."""
    groups = {name: [name] for name in known}
    for name in known:
        groups.setdefault(name.partition("-")[0], []).append(name)
    words = " ".join(wanted).replace(",", " ").lower().split()
    for word in words:
        if word not in groups:
            raise BadInput(f"The kit has no part {quoted(word)}. {_advice(word, list(groups))}")
    return {name for word in words for name in groups[word]} or set(known)


def _advice(word: str, names: Sequence[str]) -> str:
    ending_so = [name for name in names if name.endswith(f"-{word}")]
    return f"Use {listed(ending_so, 'or')}." if ending_so else suggestion(word, names)


def assemble(games: Sequence[AnyGame], parts: set[str], request: Request) -> list[PageRange]:
    """The chosen parts, behind a page of contents if there are several."""
    batches = [make(games) for name, make in _TABLE.items() if name in parts]
    for game in games:
        for name, part in parts_of(game).items():
            if name in parts:
                batches += part.make(game, request)
    return paginate(batches) if len(parts) == 1 else with_cover(paginate(batches, first=2))
