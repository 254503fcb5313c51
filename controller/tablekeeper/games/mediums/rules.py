"""The moves of The Mediums: what keys, taps and buttons mean, and which rule carries each out."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Command, Correct, End
from tablekeeper.api.gestures import Gesture, Key, Moved, Number, Press, Senses
from tablekeeper.api.places import TOKEN, Seat, split
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.steps import corrected, ended
from tablekeeper.api.text import _, who
from tablekeeper.games.mediums import rounds, score_entry, sensed, turns
from tablekeeper.games.mediums import state as do
from tablekeeper.games.mediums.settings import COLOUR_KEYS, COLOURS, Settings
from tablekeeper.games.mediums.state import Card, Entry, Sight, Spot, State


def interpret(settings: Settings, state: State, gesture: Gesture, senses: Senses) -> Command | None:
    match state.phase, gesture:
        case "scored", Press() | Key(key="#", shared=True):
            return do.Deal(senses.arrivals)
        case _ if not settings.track_turns:
            return _tally_key(state, gesture)
        case "play", Key(seat, key) if key in COLOUR_KEYS:
            return _play(settings, state, seat, Card(COLOUR_KEYS[key]), senses)
        case "play", Moved(thing, arrived=True, seat=int(seat)) if split(thing)[0] in COLOURS:
            return _play(settings, state, seat, Card(*split(thing)), senses)
        case "play", Moved(thing, place, arrived=True) if thing == TOKEN:
            return _landing(settings, state, Spot(*split(place)), senses)
        case "play", Number(state.turn, space):
            return do.Move(space)
        case "play", Key(state.turn, "#"):
            return do.Settle(_sight(settings, state, senses))
    return None


def _tally_key(state: State, gesture: Gesture) -> Command | None:
    match state.phase, gesture:
        case "play", Key(key="#"):
            return do.EndRound()
        case "tally", Number(seat, value):
            blank = score_entry.asked_of(state, seat)
            return do.Enter(Entry(blank.colour, blank.seat, value, seat))
        case "tally" | "scored", Key(seat, score_entry.BY_NAME, text=text):
            return do.Enter(score_entry.parse(state, text, seat))
        case "tally", Key(seat, "*", shared):
            return do.TakeBack(None if shared else seat)
    return None


def _play(settings: Settings, state: State, seat: Seat, card: Card, senses: Senses) -> do.Play:
    early = () if state.moving else state.early
    strays = _strays_at(early, settings, turns.with_card(state, card), senses) if early else ()
    return do.Play(seat, card, _sight(settings, state, senses), senses.arrivals, strays)


def _landing(settings: Settings, state: State, spot: Spot, senses: Senses) -> Command | None:
    """A landing on the card's own board needs no command: it is read when the move is settled."""
    if spot.colour == state.moving or spot.colour not in COLOURS:
        return None
    if state.moving:
        strays = _strays_at((spot,), settings, state, senses)
        return do.Misplace(strays) if strays else None
    return None if spot.space in state.occupants(spot.colour) else do.Land(spot)


def _strays_at(
    spots: tuple[Spot, ...], settings: Settings, state: State, senses: Senses
) -> tuple[do.Stray, ...]:
    strays = sensed.all_strays(settings, state, senses)
    return tuple(stray for stray in strays if Spot(stray.colour, stray.space) in spots)


def _sight(settings: Settings, state: State, senses: Senses) -> Sight:
    return sensed.look(settings.boards[state.moving], state, senses) if state.moving else Sight()


def apply(settings: Settings, state: State, command: Command) -> Change[State]:
    match state.phase, command:
        case "tally" | "scored", do.Enter(entry):
            return score_entry.enter(settings, state, entry)
        case "tally", do.TakeBack(seat):
            return score_entry.take_back(state, seat)
        case "scored", do.Deal(arrivals):
            return rounds.deal(settings, state, arrivals)
        case "play" | "tally" | "scored", End():
            return ended(replace(state, phase="over"))
        case _, Correct(seat, value=total):
            return _correct(settings, state, seat, total)
        case "play", _:
            return _in_play(settings, state, command)
    raise Refused(Code.WRONG_PHASE)


def _in_play(settings: Settings, state: State, command: Command) -> Change[State]:
    colour = state.moving
    match command:
        case do.Play():
            return turns.play(settings, state, command)
        case do.Move(space) if colour:
            return turns.move(settings, state, colour, space)
        case do.Settle(sight) if colour:
            return turns.move(settings, state, colour, sensed.landing(state, colour, sight))
        case do.Land(spot):
            return Change(replace(state, early=tuple(dict.fromkeys((*state.early, spot)))))
        case do.Misplace(strays):
            return Change(state, turns.warn_of(state, strays))
        case do.EndRound():
            return score_entry.begin(state)
    raise Refused(Code.WRONG_PHASE)


def _correct(settings: Settings, state: State, seat: Seat, total: int) -> Change[State]:
    state = replace(state, scores={**state.scores, seat: total})
    secret = rounds.totals_are_secret(settings, state)
    text = _("{player}'s score is corrected.", player=who(seat)) if secret else ""
    return corrected(state, seat, total, rounds.row(settings, state), text)
