"""Finding a game's paper, and making do for a game that has none."""

import logging
from functools import cache
from typing import Any

from tablekeeper.api.game import AnyGame
from tablekeeper.api.gestures import World
from tablekeeper.api.places import SEATS
from tablekeeper.api.questions import BIG as BIG_ACTION
from tablekeeper.api.text import _, message
from tablekeeper.printing.colours import SLATE
from tablekeeper.printing.columns import BIG, Keys, Topic
from tablekeeper.printing.contract import Paper
from tablekeeper.printing.guides import how_to_start
from tablekeeper.printing.ornaments import sparkle

_log = logging.getLogger(__name__)


@cache
def paper_of(game: type[AnyGame]) -> Paper[Any]:
    """A plug-in whose paper is broken costs only its own sheets."""
    try:
        module = game.part("paper")
        paper: Paper[Any] = module.PAPER if module else _DEFAULT
    except Exception as error:
        _log.warning("The paper of the game %s is left out: %r.", game.key, error)
        return _DEFAULT
    return paper


class _NoSensors:
    """The `Senses` of a table that has none."""

    arrivals = 0

    def on(self, place: str) -> None:
        return None

    seen = on


def _opening_keys(game: AnyGame) -> list[Keys]:
    """What the game itself offers its players as it starts."""
    seats, world = tuple(SEATS[: game.players[0]]), World(_NoSensors(), lambda outcomes: 0)
    lines = {}
    try:
        state = game.start(seats, seats[0], world)
        for question in (game.question(state, seat, world.senses) for seat in reversed(seats)):
            for action in question.actions:
                key = BIG if action.id == BIG_ACTION else action.id
                if len(key) == 1 or key in (BIG, "roll", "glass"):
                    lines[key] = Keys(key, message(action.label))
            if ask := question.number:
                lines["number"] = Keys("0–9 #", message(ask.label))
    except Exception as error:
        _log.warning("The keys of the game %s are left out: %r.", game.key, error)
    return list(lines.values())


def _keys(game: AnyGame) -> list[Keys]:
    return [*_opening_keys(game), Keys("", _("The display says what to press next."))]


_DEFAULT = Paper[AnyGame](
    SLATE,
    lambda pen: sparkle(pen, (0, 0), 9),
    "",
    lambda game: [Topic(_("Setting up"), [how_to_start(game)]), Topic(_("Keys"), _keys(game))],
    _keys,
)
