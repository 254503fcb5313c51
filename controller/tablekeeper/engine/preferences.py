"""What people choose at the table, and what it remembers from one evening to the next."""

from msgspec import Struct, field
from msgspec.structs import replace

from tablekeeper.api.game import AnyGame, Rules
from tablekeeper.api.gestures import LARGEST_ENTRY
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.setting import BadSetting
from tablekeeper.api.text import _
from tablekeeper.api.toml_text import toml_value
from tablekeeper.engine.game_errors import Blame, GameError
from tablekeeper.game_registry import GameRegistry, glass_seconds, overlaid
from tablekeeper.translations import LANGUAGES

PRESETS = "presets"
"""The setting in which a game keeps the file's presets. A match needs only its own."""


class Choices(Struct, frozen=True):
    """This form is stored."""

    muted: bool = False
    glass_seconds: int | None = None
    house_rules: dict[str, Rules] = field(default_factory=dict)
    language: str | None = None


class Preferences:
    """Lays the choices over the settings file, and keeps each game as it would start now."""

    def __init__(self, registry: GameRegistry, choices: Choices) -> None:
        self.registry = registry
        self.choices = choices
        self.games = {key: self._under_house_rules(key) for key in registry.games}

    def set_house_rules(self, key: str, rules: Rules) -> None:
        """For the next game. Bad ones raise `BadSetting`; none at all means the settings file's."""
        with Blame(key, BadSetting):
            self.games = {**self.games, key: self.registry.amended(key, rules)[0]}
        changes = _differences(rules, self.registry.rules[key])
        self.choices = replace(self.choices, house_rules={**self.choices.house_rules, key: changes})

    def rules(self, key: str, preset: Rules | None = None) -> Rules:
        """The settings file's, under the house rules, under a preset's. Nobody has checked them."""
        rules = overlaid(self.registry.rules[key], self._house_rules(key))
        rules.pop(PRESETS, None)
        return overlaid(rules, preset or {})

    def build(self, key: str, preset: Rules) -> tuple[AnyGame, Rules]:
        """The game as it would start, and its rules in full. Bad ones raise `BadSetting`."""
        with Blame(key, BadSetting):
            return self.registry.build(key, self.rules(key, preset), "The rules")

    def set_language(self, language: str) -> None:
        if language not in LANGUAGES:
            raise Refused(Code.OUT_OF_RANGE, _("This table does not speak that language."))
        self.choices = replace(self.choices, language=language)

    def toggle_mute(self) -> None:
        self.choices = replace(self.choices, muted=not self.choices.muted)

    @property
    def glass_seconds(self) -> int:
        """Of the lobby's glass."""
        return self.choices.glass_seconds or glass_seconds(self.games.values())

    def set_glass_seconds(self, seconds: int) -> None:
        if not 1 <= seconds <= LARGEST_ENTRY:
            raise Refused(Code.OUT_OF_RANGE, _("Use 1 to {most} seconds.", most=LARGEST_ENTRY))
        self.choices = replace(self.choices, glass_seconds=seconds)

    def _house_rules(self, key: str) -> Rules:
        return self.choices.house_rules.get(key, {})

    def _under_house_rules(self, key: str) -> AnyGame:
        try:
            with Blame(key, BadSetting):
                return self.registry.amended(key, self._house_rules(key))[0]
        except (BadSetting, GameError):  # starting it will say so
            return self.registry.games[key]


def _differences(rules: Rules, usual: Rules) -> Rules:
    """Only these are kept, so that the other settings go on following the file."""
    changes = {}
    for key, value in rules.items():
        if isinstance(value, dict) and isinstance(usual.get(key), dict):
            if inner := _differences(value, usual[key]):
                changes[key] = inner
        elif toml_value(value) != toml_value(usual.get(key, 0)):  # a seat that is not listed has 0
            changes[key] = value
    return changes
