"""The games and presets that a table has by itself. The shelf stores one only once it is played."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.game import AnyGame, Rules
from tablekeeper.api.text import Text, Wording, _, verbatim
from tablekeeper.records.model import Play, ShelfGame, preset_id

LIGHT = "light"
"""The name of the preset that is a game's `light_way`."""
MOST_GAMES = 5000


class Offer(Struct, frozen=True):
    game: ShelfGame
    title: Text
    preset: str | None = None
    preset_label: Text = ""


def offers_of(games: Iterable[AnyGame]) -> dict[str, Offer]:
    """By their ids on the shelf."""
    offers = []
    for game in games:
        alone = ShelfGame(preset_id(game.key), Wording()(game.title), game.key)
        offers.append(Offer(alone, game.title))
        light = {LIGHT: game.light_way} if game.light_way else {}
        for name, preset in {**game.presets, **light}.items():
            shelved = ShelfGame(preset_id(game.key, name), Wording()(preset.label), game.key)
            offers.append(Offer(shelved, game.title, name, preset.label))
    return {offer.game.id: offer for offer in offers}


def own_games(shelf: Iterable[ShelfGame]) -> int:
    """How many take up room on the shelf."""
    return sum(game.rules is not None and not game.removed for game in shelf)


def as_play_of(play: Play, game: ShelfGame, offers: Mapping[str, Offer]) -> Play:
    """A game that the table does not have by itself is a preset of Any game."""
    offer = offers.get(game.id) or Offer(game, _("Any game"), game.name, verbatim(game.name))
    return replace(
        play,
        shelf_game=game.id,
        game=offer.game.game,
        title=offer.title,
        preset=offer.preset,
        preset_label=offer.preset_label,
    )


def score_pad(wins: str | None = None, rows: Iterable[object] = ()) -> Rules:
    """Any game's rules for a game that needs only its scores kept."""
    rules: Rules = {"order": "together", "clock": "off", "dice": "off", "target": 0}
    return rules | {"rows": list(rows)} | ({"wins": wins} if wins else {})
