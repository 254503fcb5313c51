"""The shelf on a page: searching it, adding to it, and the form for a game's rules."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct

from tablekeeper.api.game import Rules
from tablekeeper.api.names import LONGEST_TITLE, one_line, searchable
from tablekeeper.api.setting import Setting
from tablekeeper.api.text import Text, Wording
from tablekeeper.engine import Shelved, Table
from tablekeeper.engine.commands import Command, lobby, shelf
from tablekeeper.engine.commands.choices import SetHouseRules
from tablekeeper.engine.commands.shelf import ChangeGame, RemoveGame
from tablekeeper.records.model import new_id
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.guard import Guard
from tablekeeper.web.page_connection import PageRequest
from tablekeeper.web.permissions import Permissions
from tablekeeper.web.refusal import raise_if_refused

_MOST_LISTED = 200


class FindGames(PageRequest, frozen=True):
    search: Annotated[str, Meta(max_length=4 * LONGEST_TITLE)]
    most: Annotated[int, Meta(ge=1)]


class ShowGame(PageRequest, frozen=True):
    game: str
    preset: str | None


class NewGame(PageRequest, frozen=True):
    """From the lobby: a copy of that preset goes on the shelf, and is chosen."""

    game: str
    preset: str
    name: str


class AddGame(PageRequest, frozen=True):
    """The reply is what chooses it."""

    game: str
    name: str
    rules: Rules


ShelfRequest = FindGames | ShowGame | NewGame | AddGame | SetHouseRules | ChangeGame | RemoveGame


class FoundGame(Struct, frozen=True):
    game: str
    preset: str | None
    label: Text
    about: Text
    problem: Text


class Found(Struct, frozen=True):
    games: list[FoundGame]
    count: int
    """Of all that match."""
    new_name: str
    """What was searched for, unless a game has that name."""
    templates: list[FoundGame]
    """What a game of that name could start from."""


class FieldRefusal(Struct, frozen=True):
    error: Text
    path: tuple[str, ...]


class GameForm(Struct, frozen=True):
    game: str
    preset: str | None
    name: str | None
    label: Text
    box: str
    given: bool
    """It comes with the game or from the settings file, so it cannot be renamed or deleted."""
    changed: bool
    """It has rules that were set at the table."""
    settings: list[Setting]
    refusal: FieldRefusal | None
    """What is wrong with it as it stands."""


class ShelfRequests:
    """Adding a game loses nothing, so it takes only a seat. Changing one needs the guard."""

    def __init__(self, table: Callable[[], Table], permissions: Permissions, guard: Guard) -> None:
        self._table = table
        self._may = permissions
        self._guard = guard

    def answer(self, device: Device, request: ShelfRequest, words: Wording) -> object:
        match request:
            case FindGames(search, most):
                return words.apply(self._find(one_line(search), words, min(most, _MOST_LISTED)))
            case ShowGame(game, preset):
                self._may.check_judge(device)
                return words.apply(self._form(self._table().shelf[game, preset]))
            case NewGame(game, preset, name):
                self._may.check_seated(device)
                added = self._add(game, name, self._table().shelf[game, preset].rules)
                self._submit(lobby.ChooseGame(game, added))
            case AddGame(game, name, rules):
                self._may.check_judge(device)
                return self._add(game, name, rules)
            case SetHouseRules(game):
                self._may.check_judge(device)
                self._table().shelf[game, None]  # an unknown game is refused without a sound
                self._submit(request)
            case ChangeGame() | RemoveGame():
                self._guard.check(device)
                self._submit(request)
        return None

    def _find(self, search: str, words: Wording, most: int) -> Found:
        table = self._table()
        found, count = table.shelf.search(search, words, most)
        known = any(searchable(words(each.label)) == searchable(search) for each in found)
        new_name = "" if known else search
        templates = (
            table.shelf.get(key, name)
            for key, game in table.games.items()
            for name in game.templates
        )
        offered = list(map(self._row, filter(None, templates))) if new_name else []
        return Found(list(map(self._row, found)), count, new_name, offered)

    def _row(self, shelved: Shelved) -> FoundGame:
        about, problem = self._table().shelf.about(shelved), self._table().shelf.problem(shelved)
        return FoundGame(shelved.game, shelved.preset, shelved.label, about, problem)

    def _form(self, shelved: Shelved) -> GameForm:
        table, refusal = self._table(), None
        if clash := table.shelf.clash(shelved):
            refusal = FieldRefusal(clash, (shelf.NAME_FIELD,))
        if error := table.shelf.bad_rule(shelved):
            refusal = FieldRefusal(error.advice, error.path[1:])
        changed = shelved.own if shelved.preset else bool(table.house_rules.get(shelved.game))
        return GameForm(
            shelved.game,
            shelved.preset,
            shelved.name,
            shelved.label,
            shelved.box,
            shelved.given,
            changed,
            table.shelf.form(shelved),
            refusal,
        )

    def _add(self, game: str, name: str, rules: Rules) -> str:
        command = shelf.AddGame(new_id(), game, name, rules)
        self._submit(command)
        return command.id

    def _submit(self, command: Command) -> None:
        raise_if_refused(self._table().submit(command))
