"""A turn: play a card, then move one's token on that card's board."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import who
from tablekeeper.games.mediums import rounds, sensed
from tablekeeper.games.mediums.settings import CARDS, CENTRE, Board, Settings
from tablekeeper.games.mediums.state import Card, Play, State


def play(settings: Settings, state: State, command: Play) -> Change[State]:
    """A card and the sensed move that it settles are one step: both count, or neither."""
    seat, card = command.seat, command.card
    _check_card(state, seat, card)
    events: list[Event] = []
    if colour := state.moving:
        space = sensed.landing(state, colour, command.sight)
        events.append(_move_event(state, colour, space))
        state = _moved(state, colour, space)
    state = replace(state, cards=(*state.cards, card))
    events.append(Event("card", f"{who(seat)} plays a {card.colour} card.", seat, Cue.ACCEPTED))
    events += rounds.pass_call(settings, state)
    return Change(state, tuple(events), step=f"{who(seat)}'s {card.colour} card")


def move(settings: Settings, state: State, colour: str, space: int) -> Change[State]:
    _check_space(settings.boards[colour], state, space)
    event = replace(_move_event(state, colour, space), cue=Cue.ACCEPTED)
    after, step = _moved(state, colour, space), f"{who(state.turn)}'s move on {colour}"
    if after.round_is_done:
        return rounds.finish(settings, Change(after, (event,), step))
    return Change(after, (event, Event("turn", seat=after.turn, cue=Cue.YOUR_TURN)), step)


def playable(state: State) -> tuple[str, ...]:
    return tuple(colour for colour, played in state.played.items() if played < CARDS[colour])


def open_spaces(board: Board, state: State) -> tuple[int, ...]:
    """Where the seat whose turn it is could move its token."""
    taken, own = state.occupants(board.colour), state.tokens[board.colour][state.turn]
    return tuple(space for space in (CENTRE, *board.spaces) if space != own and space not in taken)


def _check_card(state: State, seat: Seat, card: Card) -> None:
    if seat not in (state.turn, state.next_to_play):
        raise Refused(Code.NOT_YOUR_TURN, f"It is {who(state.turn)}'s turn.")
    second = seat != state.next_to_play
    instead = f"Move your {state.moving} token." if second else "Play another."
    if card.number is not None and card in state.cards:
        raise Refused(Code.CARD_PLAYED, f"That card has been counted already. {instead}")
    if card.colour not in playable(state):
        advice = f"All {CARDS[card.colour]} {card.colour} cards have been played. {instead}"
        raise Refused(Code.COLOUR_EXHAUSTED, advice)
    if second:
        raise Refused(Code.MUST_MOVE, f"One card a turn. {instead}")


def _check_space(board: Board, state: State, space: int) -> None:
    colour = board.colour.capitalize()
    if space != CENTRE and space not in board.spaces:
        advice = f"{colour} has spaces {board.lowest} to {board.highest}. The centre is 0."
        raise Refused(Code.NO_SUCH_SPACE, advice)
    if space == state.tokens[board.colour][state.turn]:
        raise Refused(Code.MUST_MOVE, "Your token cannot stay where it is. Choose another space.")
    if owner := state.occupants(board.colour).get(space):
        raise Refused(Code.SPACE_TAKEN, f"{colour} {space} is {who(owner)}'s. Choose a free space.")


def _moved(state: State, colour: str, space: int) -> State:
    tokens = {**state.tokens, colour: {**state.tokens[colour], state.turn: space}}
    return replace(state, tokens=tokens, moves=state.moves + 1)


def _move_event(state: State, colour: str, space: int) -> Event:
    place = f"the centre of {colour}" if space == CENTRE else f"{colour} {space}"
    return Event("move", f"{who(state.turn)} moves to {place}.", state.turn)
