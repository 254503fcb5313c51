"""All that can be chosen in the lobby: each game, its presets, and the host's own games."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.game import AnyGame, Game, Rules
from tablekeeper.api.names import searchable
from tablekeeper.api.places import box
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.setting import BadSetting, Setting
from tablekeeper.api.text import Message, Text, Wording, _, named, sentences, verbatim
from tablekeeper.engine.game_errors import GameError
from tablekeeper.engine.preferences import Choices, Preferences
from tablekeeper.game_registry import GameRegistry
from tablekeeper.records.live import Records
from tablekeeper.records.model import ShelfGame, preset_id
from tablekeeper.records.offers import LIGHT

_REMEMBERED = 64


class Shelved(Struct, frozen=True):
    """One thing on the shelf."""

    id: str
    game: str
    preset: str | None
    """What chooses it: the name of a preset, the id of a stored game, or None for no preset."""
    name: str | None
    """What reports call the preset."""
    label: Text
    rules: Rules = {}
    about: Text = ""
    given: bool = True
    """It comes with the game or from the settings file."""
    stored: ShelfGame | None = None

    @property
    def own(self) -> bool:
        """Its rules were set at the table."""
        return self.stored is not None and self.stored.rules is not None

    @property
    def record(self) -> ShelfGame:
        """As it is stored, or would be."""
        return self.stored or ShelfGame(self.id, named(self.label, {}), self.game)

    @property
    def last_played(self) -> int:
        return (self.stored and self.stored.last_played) or 0

    @property
    def box(self) -> str:
        """The thing that chooses it, when it is tapped on a pad."""
        return self.record.box or box(self.game, self.preset or "")

    @property
    def imported(self) -> bool:
        return self.stored is not None and self.stored.imported


class Shelf:
    """Joins the stored games to those that the games and the settings give."""

    def __init__(self, records: Records, preferences: Preferences) -> None:
        self._records = records
        self._seen: object = None
        self._preferences = preferences
        self._made_from: object = None
        self._version = 0
        self._all: dict[str, Shelved] = {}
        self._stepped: dict[str, list[Shelved]] = {}
        self._given_names: dict[str, Shelved] = {}
        self._tried = lru_cache(_REMEMBERED)(self._try)

    @classmethod
    def of(cls, registry: GameRegistry) -> "Shelf":
        """As a table with nothing stored has it."""
        return cls(Records(look_up=lambda query, answer: None), Preferences(registry, Choices()))

    @property
    def version(self) -> int:
        """Rises with each change, so that pages know when to look again."""
        self._refresh()
        return self._version

    def __iter__(self) -> Iterator[Shelved]:
        self._refresh()
        return iter(self._all.values())

    def get(self, game: str, preset: str | None = None) -> Shelved | None:
        self._refresh()
        found = self._all.get(preset_id(game, preset)) or self._all.get(preset or "")
        return found if found and found.game == game else None

    def __getitem__(self, choice: tuple[str, str | None]) -> Shelved:
        if found := self.get(*choice):
            return found
        raise Refused(Code.OUT_OF_RANGE, _("This table has no such game."))

    def in_box(self, thing: str) -> Shelved | None:
        """The game whose box has this tag."""
        if not thing.startswith("box:"):
            return None
        return next((each for each in self if each.box == thing), None)

    def stepped(self, game: str) -> Sequence[Shelved]:
        """What a game's key steps through: the host's own by name, and then the presets."""
        self._refresh()
        return self._stepped[game]

    def ways(self, game: str) -> list[Shelved]:
        """The game alone, and its light way if it has one. The one played last comes first."""
        ways = filter(None, (self.get(game), self.light_way(game)))
        return sorted(ways, key=lambda way: -way.last_played)

    def light_way(self, game: str) -> Shelved | None:
        return self.get(game, LIGHT) if self._preferences.games[game].light_way else None

    def search(self, text: str, words: Wording, most: int) -> tuple[list[Shelved], int]:
        """The latest of those whose names hold every word, and how many there are in all."""
        wanted = searchable(text)
        parts, found = wanted.split(), []
        for place, each in enumerate(self):
            name = searchable(words(each.label) if each.given else each.name or "")
            if all(part in name for part in parts):
                first = name == wanted or self.clash(each) is not None
                unplayed = each.imported, each.preset is not None, each.given and place, name
                found.append((not first, -each.last_played, unplayed, place, each))
        return [row[-1] for row in heapq.nsmallest(most, found)], len(found)

    def clash(self, shelved: Shelved) -> Message | None:
        """The settings file may have gained a preset with the name of a game that was made here."""
        if shelved.given or shelved.imported:
            return None
        if (other := self._given_names.get(searchable(shelved.name or ""))) is None:
            return None
        return _(
            "“{name}” looks like the preset “{other}”. Rename one of them.",
            name=shelved.label,
            other=other.label,
        )

    def about(self, shelved: Shelved) -> Text:
        """What its rules are, in a sentence or two. It may be empty."""
        tried = self._tried(shelved.id)
        return shelved.about or (tried.about if isinstance(tried, Game) else "")

    def bad_rule(self, shelved: Shelved) -> BadSetting | None:
        tried = self._tried(shelved.id)
        return tried if isinstance(tried, BadSetting) else None

    def problem(self, shelved: Shelved) -> Text:
        """What the host must fix about it, if anything."""
        error = self.bad_rule(shelved)
        return unfit(shelved, error) if error else self.clash(shelved) or ""

    def first_problem(self) -> Text:
        """Of the house rules and the names, which a change to the settings file can upset."""
        suspects = (each for each in self if each.preset is None or self.clash(each))
        return next(filter(None, map(self.problem, suspects)), "")

    def form(self, shelved: Shelved) -> list[Setting]:
        rules = self._preferences.rules(shelved.game, shelved.rules)
        return self._preferences.registry.form(shelved.game, rules)

    def _try(self, shelf_id: str) -> AnyGame | BadSetting | None:
        shelved = self._all[shelf_id]
        try:
            return self._preferences.build(shelved.game, shelved.rules)[0]
        except BadSetting as error:
            return error
        except GameError:  # starting it will say so
            return None

    def _refresh(self) -> None:
        """Each view asks many times. The version of the records also rises for a person."""
        games = self._preferences.games
        if self._seen != (seen := (games, self._records.version)):
            self._seen = seen
            if self._made_from != (games, self._records.shelf):
                self._made_from = games, dict(self._records.shelf)
                self._rebuild(games, self._records.shelf)

    def _rebuild(self, games: Mapping[str, AnyGame], stored: Mapping[str, ShelfGame]) -> None:
        self._version += 1
        self._tried.cache_clear()
        given = [each for game in games.values() for each in self._given(game)]
        self._given_names = {searchable(each.name): each for each in given if each.name}
        before = self._all
        self._all = {each.id: _with_record(each, stored.get(each.id)) for each in given}
        for id_, record in stored.items():
            is_own = record.rules is not None and not record.removed and record.game in games
            if is_own and id_ not in self._all:
                known = before.get(id_)
                self._all[id_] = known if known and known.stored is record else _own(record)
        self._stepped = {key: [] for key in games}
        in_use = (each for each in self._all.values() if not each.imported or each.last_played)
        for each in sorted(in_use, key=_own_first):
            if each.preset and not (each.preset == LIGHT and games[each.game].light_way):
                self._stepped[each.game].append(each)

    def _given(self, game: AnyGame) -> Iterator[Shelved]:
        title, presets, light = game.title, dict(game.presets), game.light_way
        if light and light.rules.items() <= self._preferences.rules(game.key).items():
            title = light.label  # the settings leave no other way
        elif light:
            presets[LIGHT] = light
        yield Shelved(preset_id(game.key), game.key, None, None, title)
        for name, preset in presets.items():
            id_ = preset_id(game.key, name)
            yield Shelved(id_, game.key, name, name, preset.label, preset.rules, preset.about)


def unfit(shelved: Shelved, error: BadSetting) -> Message:
    """Rules that were set at the table are kept, even if the game or the file has changed."""
    problem = _("Fix the rules of {game} on the Judge's page.", game=shelved.label)
    return sentences(problem, error.advice)


def _own(record: ShelfGame) -> Shelved:
    own = Shelved(
        record.id, record.game, record.id, record.name, verbatim(record.name), given=False
    )
    return _with_record(own, record)


def _with_record(shelved: Shelved, stored: ShelfGame | None) -> Shelved:
    if stored is None or stored.rules is None:
        return replace(shelved, stored=stored)
    return replace(shelved, stored=stored, rules=stored.rules, about="")


def _own_first(shelved: Shelved) -> tuple[bool, str]:
    return not shelved.own, searchable(shelved.name or "") if shelved.own else ""
