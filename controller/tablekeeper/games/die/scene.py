"""What the die game's screens and pages draw, and its part of the report.

The Guess and Result columns are the view's `sheet`: each row's detail is one roll.
"""

from collections.abc import Sequence

from msgspec import Struct

from tablekeeper.api.game import Fields, Row
from tablekeeper.api.places import Seat
from tablekeeper.games.die.state import FACES, Rolled, State


class PlayerScene(Struct, frozen=True):
    seat: Seat
    answered: bool
    hits: int
    tries: int
    """The rolls that it did not sit out."""
    luck: float
    """The hits that one in six would have given."""


class Scene(Struct, frozen=True):
    players: tuple[PlayerScene, ...]
    faces: tuple[int, ...]
    """How often each face has come up in the whole game, from 1 to 6."""
    last: Rolled | None
    can_roll: bool
    rounds: int | None
    """How many rolls the game lasts, if there is a limit."""


def scene_of(rounds: int, state: State) -> Scene:
    players = tuple(_player(state, seat) for seat in state.seats)
    can_roll = state.phase == "guess" and state.can_roll
    return Scene(players, state.faces, state.last, can_roll, rounds or None)


def fields_of(state: State, sheet: Sequence[Row]) -> Fields:
    return Fields(
        game={"rolls": [row.detail for row in sheet]},
        seats={seat: {"guessed": seat in state.answers} for seat in state.seats},
    )


def _player(state: State, seat: Seat) -> PlayerScene:
    tries = state.tries[seat]
    luck = round(tries / len(FACES), 1)
    return PlayerScene(seat, seat in state.answers, state.hits[seat], tries, luck)
