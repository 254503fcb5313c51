"""What keys, taps and buttons mean in The Mediums."""

from tablekeeper.api.game import Command
from tablekeeper.api.gestures import Gesture, Key, Moved, Number, Press, Senses
from tablekeeper.api.places import split
from tablekeeper.games.mediums import sensed
from tablekeeper.games.mediums.settings import COLOURS, Settings
from tablekeeper.games.mediums.state import Card, Deal, Move, Play, Settle, Sight, State

COLOUR_KEYS = {str(key): colour for key, colour in enumerate(COLOURS, start=1)}


def interpret(settings: Settings, state: State, gesture: Gesture, senses: Senses) -> Command | None:
    match state.phase, gesture:
        case "play", Key(seat, key) if key in COLOUR_KEYS:
            return Play(seat, Card(COLOUR_KEYS[key]), _sight(settings, state, senses))
        case "play", Moved(thing, arrived=True, seat=int(seat)) if split(thing)[0] in COLOURS:
            return Play(seat, Card(*split(thing)), _sight(settings, state, senses))
        case "play", Number(state.turn, space):
            return Move(space)
        case "play", Key(state.turn, "#"):
            return Settle(_sight(settings, state, senses))
        case "scored", Press():
            return Deal(senses.arrivals)
    return None


def _sight(settings: Settings, state: State, senses: Senses) -> Sight:
    return sensed.look(settings.boards[state.moving], state, senses) if state.moving else Sight()
