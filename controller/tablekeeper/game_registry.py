"""The games that this table can play, each with its house rules."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tablekeeper.api.game import AnyGame, Rules
from tablekeeper.api.places import ENVELOPE, PIECE, Kind
from tablekeeper.api.text import Message
from tablekeeper.settings.section import Section

DEFAULT_GLASS_SECONDS = 30


class GameRegistry:
    def __init__(self, games: Sequence[type[AnyGame]], settings: Section) -> None:
        self.problems: list[Message] = []
        self.games: dict[str, AnyGame] = {
            game.key: game(settings.section(game.key)) for game in games
        }
        self.rules: dict[str, Rules] = {key: settings.section(key).applied() for key in self.games}

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """Everything that may carry a sticker."""
        return (ENVELOPE, PIECE, *(kind for game in self.games.values() for kind in game.kinds))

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


def glass_seconds(games: Iterable[AnyGame]) -> int:
    """There is one hourglass, so turned by hand it runs as long as it does in a game."""
    return next(filter(None, (game.glass_seconds for game in games)), DEFAULT_GLASS_SECONDS)


def overlaid(rules: Mapping[str, Any], changes: Mapping[str, Any]) -> Rules:
    merged = dict(rules)
    for key, change in changes.items():
        nested = isinstance(change, Mapping) and isinstance(rules.get(key), Mapping)
        merged[key] = overlaid(rules[key], change) if nested else change
    return merged
