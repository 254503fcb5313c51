"""A turn: play a card, then move one's token on that card's board."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import _, ngettext, sentences, who
from tablekeeper.games.mediums import rounds, sensed
from tablekeeper.games.mediums.settings import (
    CARDS,
    CENTRE,
    COLOUR_NAMES,
    COLOUR_TITLES,
    Board,
    Settings,
)
from tablekeeper.games.mediums.state import Card, Play, Reason, State, Stray


def play(settings: Settings, state: State, command: Play) -> Change[State]:
    """A card and the sensed move that it settles are one step: both count, or neither."""
    seat, card = command.seat, command.card
    _check_card(state, seat, card)
    events: list[Event] = []
    if colour := state.moving:
        space = sensed.landing(state, colour, command.sight)
        events.append(_move_event(state, colour, space))
        state = _moved(state, colour, space)
    state = replace(with_card(state, card), card_at=command.arrivals)
    player, name = who(seat), COLOUR_NAMES[card.colour]
    text = ngettext(
        "{player} plays a {colour} card.",
        "{player} play a {colour} card.",
        player=player,
        colour=name,
    )
    events.append(Event("card", text, seat, Cue.ACCEPTED))
    events += rounds.pass_call(settings, state) + warn_of(state, command.strays)
    return Change(state, tuple(events), _("{player}'s {colour} card", player=player, colour=name))


def move(settings: Settings, state: State, colour: str, space: int) -> Change[State]:
    if space == state.tokens[colour][state.turn]:
        advice = _("Your token cannot stay where it is. Choose another space.")
        raise Refused(Reason.MUST_MOVE, advice)
    check_space(settings.boards[colour], state, state.turn, space)
    event = replace(_move_event(state, colour, space), cue=Cue.ACCEPTED)
    after = _moved(state, colour, space)
    step = _("{player}'s move on {colour}", player=who(state.turn), colour=COLOUR_NAMES[colour])
    if after.round_is_done:
        return rounds.finish(settings, Change(after, (event,), step))
    return Change(after, (event, Event("next", seat=after.turn, cue=Cue.YOUR_TURN)), step)


def whose(settings: Settings, state: State) -> Seat | None:
    """Whose turn it is, if the table knows."""
    return state.turn if state.phase == "play" and settings.track_turns else None


def with_card(state: State, card: Card) -> State:
    """A token that was moved early counts only if it is on this card's board."""
    early = tuple(spot for spot in state.early if spot.colour == card.colour)
    return replace(state, cards=(*state.cards, card), early=early)


def warn_of(state: State, strays: tuple[Stray, ...]) -> tuple[Event, ...]:
    text = sentences(_("That is the wrong board."), sensed.put_back(state, strays))
    return (Event("stray", text, state.turn, Cue.WARNING, announce=True),) if strays else ()


def playable(state: State) -> tuple[str, ...]:
    return tuple(colour for colour, played in state.played.items() if played < CARDS[colour])


def open_spaces(board: Board, state: State) -> tuple[int, ...]:
    """Where the seat whose turn it is could move its token."""
    taken, own = state.occupants(board.colour), state.tokens[board.colour][state.turn]
    return tuple(space for space in (CENTRE, *board.spaces) if space != own and space not in taken)


def _check_card(state: State, seat: Seat, card: Card) -> None:
    if seat not in (state.turn, state.next_to_play):
        raise Refused(Reason.NOT_YOUR_TURN, _("It is {player}'s turn.", player=who(state.turn)))
    second = seat != state.next_to_play
    instead = _("Play another.")
    if second and state.moving:
        instead = _("Move your {colour} token.", colour=COLOUR_NAMES[state.moving])
    if card.number is not None and card in state.cards:
        why = _("That card has been counted already.")
        raise Refused(Reason.CARD_PLAYED, sentences(why, instead))
    if card.colour not in playable(state):
        why = _("Every {colour} card has been played.", colour=COLOUR_NAMES[card.colour])
        raise Refused(Reason.COLOUR_EXHAUSTED, sentences(why, instead))
    if second:
        raise Refused(Reason.MUST_MOVE, sentences(_("One card a turn."), instead))


def check_space(board: Board, state: State, seat: Seat, space: int) -> None:
    colour = COLOUR_TITLES[board.colour]
    if space != CENTRE and space not in board.spaces:
        advice = _(
            "{colour} has spaces {lowest} to {highest}. The centre is 0.",
            colour=colour,
            lowest=board.lowest,
            highest=board.highest,
        )
        raise Refused(Reason.NO_SUCH_SPACE, advice)
    if (owner := state.occupants(board.colour).get(space, seat)) != seat:
        advice = _(
            "{colour} {space} is {player}'s. Choose a free space.",
            colour=colour,
            space=space,
            player=who(owner),
        )
        raise Refused(Reason.SPACE_TAKEN, advice)


def _moved(state: State, colour: str, space: int) -> State:
    tokens = {**state.tokens, colour: {**state.tokens[colour], state.turn: space}}
    return replace(state, tokens=tokens, moves=state.moves + 1, early=())


def _move_event(state: State, colour: str, space: int) -> Event:
    told = {"player": who(state.turn), "colour": COLOUR_NAMES[colour]}
    text = ngettext(
        "{player} moves to {colour} {space}.",
        "{player} move to {colour} {space}.",
        **told,
        space=space,
    )
    if space == CENTRE:
        text = ngettext(
            "{player} moves to the centre of {colour}.",
            "{player} move to the centre of {colour}.",
            **told,
        )
    return Event("move", text, state.turn)
