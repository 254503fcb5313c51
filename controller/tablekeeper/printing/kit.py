"""The parts of the kit by name, and putting the chosen ones in order."""

from collections.abc import Callable, Sequence
from typing import Any

from tablekeeper.api.game import AnyGame
from tablekeeper.errors import BadInput, listed, quoted, suggestion
from tablekeeper.printing.console import console, labels
from tablekeeper.printing.contract import Part, Request
from tablekeeper.printing.document import PageRange, paginate
from tablekeeper.printing.guides import guide, table_guide, with_cover
from tablekeeper.printing.key_cards import ONE_KEYPAD, key_cards
from tablekeeper.printing.mats import pad_targets
from tablekeeper.printing.papers import paper_of
from tablekeeper.printing.sheets import Batch

_TABLE, _DOCKS = "table", "table-docks"
_WITH_KEYPADS = (*ONE_KEYPAD, "full")

#: Each of the table's own parts, the builds that need it, and how to make it for some games.
_TABLE_PARTS: dict[str, tuple[Sequence[str], Callable[[Sequence[AnyGame], Request], Batch]]] = {
    "table-guide": (_WITH_KEYPADS, lambda games, request: table_guide(request)),
    "table-keys": (_WITH_KEYPADS, key_cards),
    "table-pads": (("small", "full"), lambda games, request: pad_targets()),
    _DOCKS: (("small", "full"), lambda games, request: _dock_mats(request)),
    "table-console": (("starter",), lambda games, request: console()),
    "table-labels": (ONE_KEYPAD, lambda games, request: labels()),
}


def _dock_mats(request: Request) -> Batch:
    makers = (paper_of(type(game)).dock_mats for game in request.lobby)
    return next(make for make in makers if make)()


def parts_of(game: type[AnyGame]) -> dict[str, Part[Any]]:
    paper = paper_of(game)
    first = Part[AnyGame]("guide", lambda game, request: [guide(game, paper, request)])
    return {f"{game.key}-{part.name}": part for part in (first, *paper.parts)}


def part_names(games: Sequence[type[AnyGame]]) -> list[str]:
    return [*_TABLE_PARTS, *(name for game in games for name in parts_of(game))]


def chosen_parts(wanted: Sequence[str], request: Request) -> set[str]:
    """A word is a part, or `table` or a game's key for all of theirs. No words means them all.

    With a build, those words give only the parts that it needs, and a game brings the table's.
    """
    build = request.build
    groups = {
        _TABLE: [n for n, (builds, _) in _TABLE_PARTS.items() if not build or build in builds]
    }
    for game in request.lobby:
        parts = parts_of(type(game)).items()
        groups[game.key] = [name for name, part in parts if not build or part.needed(request)]
        has_docks = paper_of(type(game)).dock_mats is not None
        groups[game.key] += [n for n in groups[_TABLE] if build and (has_docks or n != _DOCKS)]
    words = " ".join(wanted).replace(",", " ").lower().split() or list(groups)
    known = {name: [name] for name in part_names([type(game) for game in request.lobby])} | groups
    for word in words:
        if word not in known:
            raise BadInput(f"The kit has no part {quoted(word)}. {_advice(word, list(known))}")
    if chosen := {name for word in words for name in known[word]}:
        return chosen
    raise BadInput(f"The table needs no paper with --build {build}. Name a game, such as adigma.")


def _advice(word: str, names: Sequence[str]) -> str:
    ending_so = [name for name in names if name.endswith(f"-{word}")]
    return f"Use {listed(ending_so, 'or')}." if ending_so else suggestion(word, names)


def games_in(parts: set[str], request: Request) -> list[AnyGame]:
    return [game for game in request.lobby if parts & set(parts_of(type(game)))]


def assemble(parts: set[str], request: Request) -> list[PageRange]:
    """The chosen parts, behind a page of contents if there are several."""
    games = games_in(parts, request)
    on_key_cards = games if request.build and games else request.lobby
    batches = [make(on_key_cards, request) for n, (_, make) in _TABLE_PARTS.items() if n in parts]
    for game in games:
        for name, part in parts_of(type(game)).items():
            if name in parts:
                batches += part.make(game, request)
    return paginate(batches) if len(parts) == 1 else with_cover(paginate(batches, first=2))
