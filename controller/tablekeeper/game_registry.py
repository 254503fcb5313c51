"""The games that this table can play, each with its house rules."""

import logging
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.metadata import entry_points
from typing import Any

from msgspec.structs import replace

from tablekeeper import translations
from tablekeeper.api.game import AnyGame, Game, Rules
from tablekeeper.api.places import PIECE, SEATS, Kind
from tablekeeper.api.section import Section
from tablekeeper.api.setting import Setting
from tablekeeper.api.text import Message, _
from tablekeeper.errors import BadInput, quoted

DEFAULT_GLASS_SECONDS = 30

ENTRY_POINT = "tablekeeper.games"

_KEY = re.compile(r"[a-z][a-z0-9_-]{0,31}")
_TABLES_OWN = (
    "buzzer",
    "display",
    "gpio",
    "mqtt",
    "nodes",
    "pins",
    "readers",
    "table",
    "web",
    "wifi",
)
"""Sections of the settings, whose names no game may take."""

Plugin = tuple[str, Callable[[], object]]
"""A plug-in's name, and what loads its `Game` class."""

log = logging.getLogger(__name__)


def installed_plugins() -> list[Plugin]:
    found = sorted(entry_points(group=ENTRY_POINT), key=lambda entry: (entry.name, entry.value))
    return [(entry.name, entry.load) for entry in found]


class GameRegistry:
    """The built-in games and then the plug-ins, in the lobby's order, as the settings have them."""

    def __init__(
        self, games: Sequence[type[AnyGame]], settings: Section, plugins: Iterable[Plugin] = ()
    ) -> None:
        self.problems: list[Message] = []
        """A sentence for each plug-in that cannot be used."""
        self.games: dict[str, AnyGame] = {
            game.key: game(settings.section(game.key)) for game in games
        }
        for name, load in plugins:
            self._add_plugin(name, load, settings)
        self._settings = settings
        self.rules: dict[str, Rules] = {key: settings.section(key).applied() for key in self.games}

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """Everything that may carry a tag."""
        return (PIECE, *(kind for game in self.games.values() for kind in game.kinds))

    @property
    def docked(self) -> tuple[str, ...]:
        """The things that rest in the docks, in the docks' order."""
        return next((kind.things for kind in self.kinds if kind.docked), ())

    @property
    def spaces(self) -> tuple[str, ...]:
        return tuple(space for game in self.games.values() for space in game.spaces)

    @property
    def glass_seconds(self) -> int:
        return glass_seconds(self.games.values())

    def build(self, key: str, rules: Mapping[str, Any], source: str) -> tuple[AnyGame, Rules]:
        """The game under other rules, and those rules in full. Bad ones raise `BadInput`."""
        section = Section(rules, source, key)
        game = type(self.games[key])(section)
        section.finish()
        return game, section.applied()

    def amended(self, key: str, changes: Mapping[str, Any]) -> tuple[AnyGame, Rules]:
        """The game with house rules chosen at the table laid over those of the settings file."""
        return self.build(key, overlaid(self.rules[key], changes), "House rules")

    def form(self, key: str, rules: Rules) -> list[Setting]:
        """A game's settings with these values, even if it would refuse them."""

        def value_of(setting: Setting) -> Any:
            value: Any = rules
            for part in setting.path:
                value = value.get(part, setting.value) if isinstance(value, dict) else setting.value
            return value

        return [replace(each, value=value_of(each)) for each in self._settings.section(key).form()]

    def _add_plugin(self, name: str, load: Callable[[], object], settings: Section) -> None:
        """Whatever is wrong with it costs only itself. A mistake in its settings is the user's."""
        try:
            game = self._checked(load())
            self.games[game.key] = _built(game, settings.section(game.key))
        except BadInput:
            raise
        except (Exception, SystemExit) as error:
            log.warning("The plug-in %s cannot be used: %s: %s", name, type(error).__name__, error)
            self.problems.append(
                _("The game {name} cannot be loaded. The log says why.", name=name)
            )
            if name in settings and name not in (*self.games, *_TABLES_OWN):
                section = settings.section(name)
                for key in section:
                    section.value(key, None, lambda value: True, "")
        else:
            if folder := game.folder():
                translations.add_folder(folder / "locale")

    def _checked(self, game: object) -> type[AnyGame]:
        if not (isinstance(game, type) and issubclass(game, Game)):
            raise TypeError("its entry point must name a subclass of tablekeeper.api.Game")
        for needed in ("key", "title", "state_type"):
            if not hasattr(game, needed):
                raise TypeError(f"its class has no `{needed}`")
        if not _KEY.fullmatch(game.key):
            raise ValueError(f"its key {quoted(game.key)} must be one short word in lower case")
        if game.key in (*self.games, *_TABLES_OWN):
            raise ValueError(f"its key {quoted(game.key)} is taken")
        return game


def _built(game: type[AnyGame], section: Section) -> AnyGame:
    """The lobby shows these for every game, so they must be sound before it is let in."""
    built = game(section)
    if not (game.players and {*game.players} <= {*SEATS}):
        raise ValueError(f"its `players` must lie within 1 to {len(SEATS)}")
    texts = [game.title, game.starter, *(preset.label for preset in built.presets.values())]
    if not all(isinstance(text, str | Message) for text in texts):
        raise TypeError("its title, its starter and its presets' labels must be text")
    return built


def glass_seconds(games: Iterable[AnyGame]) -> int:
    """There is one hourglass, so turned by hand it runs as long as it does in a game."""
    return next(filter(None, (game.glass_seconds for game in games)), DEFAULT_GLASS_SECONDS)


def overlaid(rules: Mapping[str, Any], changes: Mapping[str, Any]) -> Rules:
    merged = dict(rules)
    for key, change in changes.items():
        nested = isinstance(change, Mapping) and isinstance(rules.get(key), Mapping)
        merged[key] = overlaid(rules[key], change) if nested else change
    return merged
