"""Reads a move from a board's sensors, which know that a space is covered but not by whom."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from tablekeeper.api.gestures import Senses
from tablekeeper.api.places import TOKEN, Seat
from tablekeeper.api.refusals import Refused
from tablekeeper.api.text import (
    Message,
    Text,
    _,
    all_of,
    message,
    sentences,
    who,
)
from tablekeeper.games.mediums.settings import CENTRE, COLOUR_NAMES, Board, Settings
from tablekeeper.games.mediums.state import Reason, Sight, Spot, State, Stray


class Fix(Struct, frozen=True):
    """A token that is not where the game has it, or may not be."""

    seat: Seat
    space: int
    """Where it belongs."""


class SensedMove(Struct, frozen=True):
    """What the board says of the move that is being made."""

    status: Literal["unsensed", "unmoved", "lifted", "moved", "differs"]
    """`lifted`: the mover's token is in the hand, in the centre, or beside its sensor."""
    space: int | None = None
    """Where it has `moved` to."""
    fixes: tuple[Fix, ...] = ()
    left_over: tuple[int, ...] = ()
    """Spaces still covered from before the round."""
    rivals: tuple[int, ...] = ()
    """Covered spaces of which only one can hold the mover's token."""
    strays: tuple[Stray, ...] = ()


def look(board: Board, state: State, senses: Senses) -> Sight:
    """A resting token may flicker, but the one that is being moved counts only where it is now."""
    colour, recorded = board.colour, state.occupants(board.colour)
    in_play = colour == state.moving
    resting = {space for space, seat in recorded.items() if not (in_play and seat == state.turn)}
    sensed = {
        space: (senses.on if space in resting else senses.seen)(board.place(space))
        for space in board.spaces
    }
    arrivals = {space: things[TOKEN] for space, things in sensed.items() if things}

    def is_stray(space: int, arrival: int) -> bool:
        is_move = (in_play and arrival > state.card_at) or Spot(colour, space) in state.early
        return arrival > state.began and space not in recorded and not is_move

    return Sight(
        covered=tuple(arrivals),
        left_over=tuple(space for space, arrival in arrivals.items() if arrival <= state.began),
        unknown=tuple(space for space, things in sensed.items() if things is None),
        strays=tuple(space for space, arrival in arrivals.items() if is_stray(space, arrival)),
    )


def all_strays(settings: Settings, state: State, senses: Senses) -> tuple[Stray, ...]:
    if state.phase != "play" or not settings.track_turns:
        return ()
    sights = ((colour, look(board, state, senses)) for colour, board in settings.boards.items())
    return tuple(stray for colour, sight in sights for stray in _strays(state, colour, sight))


def _strays(state: State, colour: str, sight: Sight) -> tuple[Stray, ...]:
    recorded = state.occupants(colour)
    landed = set(sight.covered) - {*recorded, *sight.strays, *sight.left_over}
    missing = (
        seat
        for space, seat in recorded.items()
        if space not in (*sight.covered, *sight.unknown) and not (landed and seat == state.turn)
    )
    return tuple(Stray(colour, space, next(missing, None)) for space in sight.strays)


def misplaced(settings: Settings, state: State, senses: Senses) -> Text:
    """What to put back after an undo. The board in play may hold two moves, and no stray."""
    if strays := all_strays(settings, state, senses):
        return put_back(state, strays)
    if state.phase == "play" and (colour := state.moving):
        reading = read(state, colour, look(settings.boards[colour], state, senses))
        return advice(state, colour, reading) if reading.rivals else ""
    return ""


def put_back(state: State, strays: Iterable[Stray]) -> Text:
    """Empty if there are none."""
    each = [_put_stray_back(state, stray) for stray in strays]
    return sentences(*each) if each else ""


def _put_stray_back(state: State, stray: Stray) -> Message:
    colour = COLOUR_NAMES[stray.colour]
    if stray.owner:
        return _put_back(Fix(stray.owner, state.tokens[stray.colour][stray.owner]), colour)
    return _(
        "Put the token on {colour} {space} back in the centre.", colour=colour, space=stray.space
    )


def read(state: State, colour: str, sight: Sight) -> SensedMove:
    """A space with no sensor is taken to be as it should be."""
    if sight.strays:
        return SensedMove("differs", strays=_strays(state, colour, sight))
    recorded, old = state.occupants(colour), state.tokens[colour][state.turn]
    gone = [space for space in recorded if space not in (*sight.covered, *sight.unknown)]
    new = [space for space in sight.covered if space not in recorded]
    if not gone and not new:
        return SensedMove("unsensed" if sight.unknown else "unmoved")
    fixes = [Fix(recorded[space], space) for space in gone if space != old]
    left_over = tuple(space for space in new if space in sight.left_over)
    own = tuple(space for space in sight.covered if space in (old, *new) and space not in left_over)
    rivals = own if len(own) > 1 else ()
    if len(own) > len(fixes) + 1:
        centre = (seat for seat, space in state.tokens[colour].items() if space == CENTRE)
        fixes += [Fix(seat, CENTRE) for seat in centre if seat != state.turn]
    if fixes or left_over or rivals:
        return SensedMove("differs", None, tuple(fixes), left_over, rivals)
    return SensedMove("moved", new[0]) if new else SensedMove("lifted")


def landing(state: State, colour: str, sight: Sight) -> int:
    """The space that the mover's token went to, or a refusal."""
    reading = read(state, colour, sight)
    if reading.space is not None:
        return reading.space
    unchanged = reading.status in ("unsensed", "unmoved")
    code = Reason.MUST_MOVE if unchanged else Reason.BOARD_DIFFERS
    raise Refused(code, advice(state, colour, reading))


def advice(state: State, colour: str, reading: SensedMove) -> Message:
    """What to do so that the move can count."""
    player, name = who(state.turn), COLOUR_NAMES[colour]
    move = _("{player}: move your {colour} token to another space.", player=player, colour=name)
    match reading.status:
        case "unsensed":
            return _(
                "{player}: move your {colour} token, then type its space and {enter}.",
                player=player,
                colour=name,
            ).on_pages(move)
        case "unmoved":
            return move
        case "lifted":
            return _(
                "{player}: put your {colour} token on a space. For the centre: 0, then {enter}.",
                player=player,
                colour=name,
            ).on_pages(move)
    fixes = message(put_back(state, reading.strays) or _what_to_put_where(player, name, reading))
    return sentences(fixes, _("Or type the move.")).on_pages(fixes)


def _what_to_put_where(mover: Message, colour: Message, reading: SensedMove) -> Message:
    if reading.left_over:
        spaces = all_of(reading.left_over)
        return _(
            "Clear {colour} {spaces}: old tokens go to the centre.", colour=colour, spaces=spaces
        )
    if not reading.fixes:
        spaces = all_of(reading.rivals)
        return _(
            "{player}: you have tokens on {colour} {spaces}. Leave one.",
            player=mover,
            colour=colour,
            spaces=spaces,
        )
    return sentences(*(_put_back(fix, colour) for fix in reading.fixes))


def _put_back(fix: Fix, colour: Message) -> Message:
    player = who(fix.seat)
    if fix.space == CENTRE:
        return _("Put {player}'s {colour} token in the centre.", player=player, colour=colour)
    return _(
        "Put {player}'s {colour} token on {space}.", player=player, colour=colour, space=fix.space
    )
