"""What people choose at the table, and what it remembers from one evening to the next."""

from msgspec import Struct, field
from msgspec.structs import replace

from tablekeeper.api.game import AnyGame, Rules
from tablekeeper.api.gestures import LARGEST_ENTRY
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import _
from tablekeeper.engine.match import Blame, GameError
from tablekeeper.errors import BadInput
from tablekeeper.game_registry import GameRegistry, glass_seconds, overlaid
from tablekeeper.translations import LANGUAGES

PRESETS = "presets"
"""The setting in which a game keeps the host's presets. A match needs only its own."""


class Choices(Struct, frozen=True):
    """This form is stored."""

    muted: bool = False
    glass_seconds: int | None = None
    house_rules: dict[str, Rules] = field(default_factory=dict)
    language: str | None = None
    light_way_asked: tuple[str, ...] = ()
    """The games whose light way has been taken or turned down."""


class Preferences:
    """Lays the choices over the settings file, and keeps each game as it would start now."""

    def __init__(self, registry: GameRegistry, choices: Choices) -> None:
        self.registry = registry
        self.choices = choices
        self.games = {key: self._under_house_rules(key) for key in registry.games}

    def set_house_rules(self, key: str, changes: Rules) -> None:
        """For the next game. Bad ones raise `BadInput`; none at all means the settings file's."""
        self.games = {**self.games, key: self.registry.amended(key, changes)[0]}
        self.choices = replace(self.choices, house_rules={**self.choices.house_rules, key: changes})

    def game_to_start(self, key: str, preset: str | None) -> tuple[AnyGame, Rules]:
        changes = self.games[key].presets[preset].rules if preset else {}
        try:
            with Blame(key, BadInput):
                rules = self.registry.amended(key, self._house_rules(key))[1]
                rules.pop(PRESETS, None)
                return self.registry.build(key, overlaid(rules, changes), "The preset")
        except BadInput as error:  # the settings file has changed under them
            self.set_house_rules(key, {})
            advice = _(
                "{problem} They are put back to the settings. Start again.", problem=str(error)
            )
            raise Refused(Code.OUT_OF_RANGE, advice) from None

    def plays_light(self, key: str) -> bool:
        if (way := self.games[key].light_way) is None:
            return False
        rules = self.registry.rules[key] | self._house_rules(key)
        return way.rules.items() <= rules.items()

    def light_way_is_settled(self, key: str) -> bool:
        asked = key in self.choices.light_way_asked
        return asked or self.games[key].light_way is None or self.plays_light(key)

    def set_light_way(self, key: str, light: bool) -> None:
        way, changes = self.games[key].light_way, dict(self._house_rules(key))
        for setting, value in way.rules.items() if way else ():
            changes[setting] = value if light else not value
            if changes[setting] == self.registry.rules[key][setting]:
                del changes[setting]
        self.set_house_rules(key, changes)
        asked = tuple(sorted({*self.choices.light_way_asked, key}))
        self.choices = replace(self.choices, light_way_asked=asked)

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
            with Blame(key, BadInput):
                return self.registry.amended(key, self._house_rules(key))[0]
        except (BadInput, GameError):  # starting it will say so
            return self.registry.games[key]
