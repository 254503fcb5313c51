"""Whose turn it is: ending, taking and passing it, and the seats that it passes by."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import _, who
from tablekeeper.games.any import clocks, scores
from tablekeeper.games.any.settings import Settings
from tablekeeper.games.any.state import Player, State, followed


def start(settings: Settings, seats: tuple[Seat, ...], starter: Seat) -> State:
    state = State({seat: Player(clocks.time_at_first(settings, seat)) for seat in seats}, starter)
    if settings.order in ("buzzer", "together"):
        return state
    return clocks.start_turn(settings, state, starter)


def end_turn(settings: Settings, state: State, seat: Seat, elapsed: float) -> Change[State]:
    """`seat` has the turn."""
    change = _stop(settings, state, seat, elapsed)
    if settings.order == "buzzer":
        cleared = Event("cleared", _("The buzzers are ready."), cue=Cue.GO)
        return scores.close_round(settings, followed(change, change.state, cleared))
    if settings.order == "free":
        return change
    following, round_over = _next_seat(change.state, seat)
    if round_over:
        change = scores.close_round(settings, change)
    return change if change.state.phase == "over" else _begin(settings, change, following)


def take_turn(settings: Settings, state: State, seat: Seat, elapsed: float) -> Change[State]:
    if settings.order == "buzzer":
        buzz = Event("buzz", _("{player} buzzes first.", player=who(seat)), seat, Cue.SHOUT)
        step = _("{player}'s buzz", player=who(seat))
        return Change(clocks.start_turn(settings, replace(state, fresh=False), seat), (buzz,), step)
    change = Change(state) if state.turn is None else _stop(settings, state, state.turn, elapsed)
    step = _("the start of {player}'s turn", player=who(seat))
    return _begin(settings, replace(change, step=step), seat)


def _stop(settings: Settings, state: State, seat: Seat, elapsed: float) -> Change[State]:
    state = clocks.charge(settings, state, elapsed)
    player = clocks.end_turn(settings, state.players[seat])
    detail = {"seconds": state.spent, "seconds_left": player.left, "flagged": player.flagged}
    text = _("{player}'s turn is over.", player=who(seat))
    ended = Event("turn-ended", text, seat, detail=detail)
    state = replace(state.having(seat, player), turn=None, spent=0.0)
    state = replace(state, rolls=0, held=(), stopped=False, fresh=False)
    return Change(state, (ended,), _("the end of {player}'s turn", player=who(seat)))


def _begin(settings: Settings, change: Change[State], seat: Seat) -> Change[State]:
    state = clocks.start_turn(settings, replace(change.state, fresh=False), seat)
    text = _("It is {player}'s turn.", player=who(seat))
    detail = {"seconds_left": state.players[seat].left}
    return followed(change, state, Event("turn", text, seat, Cue.YOUR_TURN, detail=detail))


def _next_seat(state: State, seat: Seat) -> tuple[Seat, bool]:
    """The next seat that is still in, and whether the way there reaches the starter's place."""
    seats = sorted(state.players, reverse=state.reversed)
    after = seats.index(seat) + 1
    way = seats[after:] + seats[:after]
    following = next(other for other in way if other in state.still_in)
    return following, way.index(state.starter) <= way.index(following)


def reverse(state: State) -> Change[State]:
    text = _("Play now goes clockwise.") if state.reversed else _("Play now goes anticlockwise.")
    event = Event("reversed", text, announce=True, detail={"clockwise": state.reversed})
    return Change(
        replace(state, reversed=not state.reversed), (event,), _("the change of direction")
    )


def drop_out(settings: Settings, state: State, seat: Seat, elapsed: float) -> Change[State]:
    if state.still_in == (seat,):
        raise Refused(Code.WRONG_PHASE, _("You are the last one in. The menu ends the game."))
    state = state.having(seat, replace(state.players[seat], out=True))
    rest = Change(state)
    if state.turn == seat:
        rest = end_turn(settings, state, seat, elapsed)
    elif scores.round_is_scored(settings, state):
        rest = scores.close_round(settings, rest)
    event = Event("dropped-out", _("{player} drops out.", player=who(seat)), seat, announce=True)
    step = _("{player}'s dropping out", player=who(seat))
    return replace(rest, events=(event, *rest.events), step=step)


def come_back(state: State, seat: Seat) -> Change[State]:
    state = state.having(seat, replace(state.players[seat], out=False))
    event = Event("came-back", _("{player} is back in.", player=who(seat)), seat, announce=True)
    return Change(state, (event,), _("{player}'s return", player=who(seat)))


def has_just_begun(settings: Settings, state: State) -> bool:
    """Nothing has been played, so the first turn can still go to somebody else."""
    no_turn_ended = not any(player.turns for player in state.players.values())
    return settings.order in ("clockwise", "free") and no_turn_ended and not state.rolls


def draw_starter(settings: Settings, state: State, seat: Seat) -> Change[State]:
    """Later in a game the draw only names somebody, such as the next dealer."""
    text = _("The table picks {player}!", player=who(seat))
    if has_just_begun(settings, state):
        text = _("{player} starts!", player=who(seat))
        players = {
            each: Player(clocks.time_at_first(settings, each), score=player.score, out=player.out)
            for each, player in state.players.items()
        }
        state = clocks.start_turn(settings, replace(state, players=players, starter=seat), seat)
    event = Event("drawn", text, seat, Cue.SURPRISE, announce=True)
    return Change(state, (event,), _("the draw for a player"), final=True)
