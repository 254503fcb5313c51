"""The built-in games. A game's place here is its key in the lobby."""

from tablekeeper.api.game import AnyGame
from tablekeeper.games.adigma.game import Adigma
from tablekeeper.games.any.game import Companion
from tablekeeper.games.die.game import Die
from tablekeeper.games.mediums.game import Mediums

GAMES: tuple[type[AnyGame], ...] = (
    Adigma,  # 1
    Die,  # 2
    Mediums,  # 3
    Companion,  # 4
)
