"""Grading and advancing: seats type their numbers, and the Judge confirms them."""

from collections.abc import Mapping

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event
from tablekeeper.api.places import Seat, clockwise
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import Text, _, ngettext, who, whom
from tablekeeper.games.adigma import counts, path
from tablekeeper.games.adigma.settings import Settings
from tablekeeper.games.adigma.solve import check_judge
from tablekeeper.games.adigma.state import Reason, State

MOST_POINTS = 99


def waited_for(state: State) -> tuple[Seat, ...]:
    """The seats that have yet to type."""
    if state.phase == "grade":
        return tuple(s for s in state.seats if clockwise(state.seats, s) not in state.entries)
    if state.phase == "advance":
        return tuple(s for s in state.seats if s not in state.entries and state.coins[s])
    return ()


def grade(state: State, seat: Seat, points: int) -> Change[State]:
    if points > MOST_POINTS:
        raise Refused(Code.OUT_OF_RANGE, _("Give 0 to {most} points.", most=MOST_POINTS))
    graded = clockwise(state.seats, seat)
    text = ngettext(
        "{player} gives {other} {points}.",
        "{player} give {other} {points}.",
        player=who(seat),
        other=who(graded),
        points=counts.points(points),
    )
    step = _("the points for {player}", player=who(graded))
    return _enter(state, graded, points, Event("grade", text, seat, Cue.ACCEPTED), step)


def advance(settings: Settings, state: State, seat: Seat, squares: int) -> Change[State]:
    if squares > (coins := state.coins[seat]):
        advice = ngettext(
            "{player} has only {coins}.",
            "{player} have only {coins}.",
            player=who(seat),
            coins=counts.coins(coins),
        )
        raise Refused(Reason.TOO_FEW_COINS, advice)
    if squares > (left := settings.destination - state.squares[seat]):
        advice = _("The Destination is only {squares} away.", squares=counts.squares(left))
        raise Refused(Reason.PAST_DESTINATION, advice)
    text = ngettext(
        "{player} buys {squares}.",
        "{player} buy {squares}.",
        player=who(seat),
        squares=counts.squares(squares),
    )
    step = _("{player}'s advance", player=who(seat))
    return _enter(state, seat, squares, Event("advance", text, seat, Cue.ACCEPTED), step)


def confirm(settings: Settings, state: State, seat: Seat) -> Change[State]:
    check_judge(state, seat)
    if waiting := waited_for(state):
        advice = _("Wait for {players} to enter a number.", players=whom(waiting))
        raise Refused(Reason.ENTRIES_MISSING, advice)
    return _collect(state) if state.phase == "grade" else _pay_and_move(settings, state)


def shout_bonus(points: Mapping[Seat, int], shouter: Seat) -> tuple[Seat, ...]:
    """Who earns one more coin: a shouter alone at the top, or all but one alone at the bottom."""
    rivals = sorted(set(points) - {shouter})
    if all(points[shouter] > points[rival] for rival in rivals):
        return (shouter,)
    if all(points[shouter] < points[rival] for rival in rivals):
        return tuple(rivals)
    return ()


def _enter(state: State, seat: Seat, number: int, event: Event, step: Text) -> Change[State]:
    after = replace(state, entries={**state.entries, seat: number})
    last = waited_for(state) and not waited_for(after)
    call = (Event("entries-in", seat=state.judge, cue=Cue.YOUR_TURN),) if last else ()
    return Change(after, (event, *call), step)


def _collect(state: State) -> Change[State]:
    shouter = state.shouter or state.judge
    bonus = shout_bonus(state.entries, shouter)
    earned = {seat: state.entries[seat] + (seat in bonus) for seat in state.seats}
    events = [_collected(seat, coins) for seat, coins in earned.items()]
    if bonus:
        best = ngettext(
            "{player} shouted and was best: 1 extra coin.",
            "{player} shouted and were best: 1 extra coin.",
            player=who(shouter),
        )
        last = ngettext(
            "{player} shouted and was last: 1 extra coin for the others.",
            "{player} shouted and were last: 1 extra coin for the others.",
            player=who(shouter),
        )
        events.append(Event("bonus", best if shouter in bonus else last, announce=True))
    coins = {seat: min(path.MOST_COINS, state.coins[seat] + earned[seat]) for seat in state.seats}
    state = replace(state, phase="advance", coins=coins, entries={})
    return Change(state, tuple(events), _("the Judge's payout"))


def _pay_and_move(settings: Settings, state: State) -> Change[State]:
    bought = {seat: state.entries.get(seat, 0) for seat in state.seats}
    squares = {seat: state.squares[seat] + bought[seat] for seat in state.seats}
    coins = {seat: state.coins[seat] - bought[seat] for seat in state.seats}
    events = tuple(_moved(seat, bought[seat]) for seat in state.seats if bought[seat])
    state = replace(state, phase="uncover", squares=squares, coins=coins, entries={})
    return path.look_again(settings, Change(state, events, _("the moving of the pieces")))


def _collected(seat: Seat, number: int) -> Event:
    told = {"player": who(seat), "coins": counts.coins(number)}
    text = ngettext("{player} collects {coins}.", "{player} collect {coins}.", **told)
    return Event("collect", text, seat)


def _moved(seat: Seat, number: int) -> Event:
    told = {"player": who(seat), "squares": counts.squares(number)}
    text = ngettext("{player} moves {squares} forward.", "{player} move {squares} forward.", **told)
    return Event("moved", text, seat)
