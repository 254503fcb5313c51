"""From the release of the envelopes to the shout."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import who
from tablekeeper.errors import listed
from tablekeeper.games.adigma import envelopes
from tablekeeper.games.adigma.state import Challenge, Release, Solving, State


def check_judge(state: State, seat: Seat, task: str) -> None:
    if seat != state.judge:
        raise Refused(Code.NOT_JUDGE, f"Only the Judge, {who(state.judge)}, {task}.")


def release(state: State, command: Release) -> Change[State]:
    check_judge(state, command.seat, "releases the envelopes")
    solving = Solving(free=command.free)
    for seat, envelope in command.on_pads:
        solving = envelopes.take(solving, seat, envelope)
    pads = [seat for seat, _ in command.on_pads]
    events = (
        Event("released", f"{who(state.judge)} releases the envelopes.", cue=Cue.GO),
        *(crowded(seat) for seat in state.seats if pads.count(seat) > 1),
    )
    return Change(replace(state, phase="solve", solving=solving), events, step="the release")


def crowded(seat: Seat) -> Event:
    text = f"{who(seat)}: one envelope at a time. Put the other back."
    return Event("crowded", text, seat, Cue.WARNING, announce=True)


def move_on(state: State, solving: Solving, *also: Event) -> Change[State]:
    """The envelopes now lie as in `solving`: see to the glass, and tell whom it concerns."""
    solving = envelopes.turn_glass(solving)
    events = (*_hands(state.solving, solving), *_queue(state.solving, solving), *also)
    return Change(replace(state, solving=solving), events)


def shout(state: State, seat: Seat) -> Change[State]:
    if missing := envelopes.missing(state.solving, seat):
        plural = "s" if len(missing) > 1 else ""
        advice = f"{who(seat)} still needs envelope{plural} {listed(missing)}."
        noted = replace(state, solving=replace(state.solving, refused_shout=seat))
        raise Refused(Code.ENVELOPES_MISSING, advice, noted)
    return _pencils_down(state, seat)


def allow(state: State, seat: Seat) -> Change[State]:
    check_judge(state, seat, "can accept a refused shout")
    if state.solving.refused_shout is None:
        raise Refused(Code.WRONG_PHASE, "No shout has been refused this round.")
    return _pencils_down(state, state.solving.refused_shout)


def _pencils_down(state: State, shouter: Seat) -> Change[State]:
    event = Event("shout", f"{who(shouter)}: Adigma! Pencils down.", shouter, Cue.SHOUT, True)
    state = replace(state, phase="grade", solving=Solving(), shouter=shouter, entries={})
    return Change(state, (event,), step=f"{who(shouter)}'s shout")


def hand_over(solving: Solving, challenge: Challenge) -> str:
    holder = solving.holder(challenge.envelope)
    what = f"envelope {challenge.envelope} to {who(challenge.seat)}"
    return f"{who(holder)}: hand {what} now!" if holder else f"Hand {what} now!"


def _hands(before: Solving, after: Solving) -> Iterator[Event]:
    for envelope in after.free:
        if envelope not in before.free:
            yield Event("freed", f"Envelope {envelope} is free.", before.holder(envelope))
    for seat, envelope in after.holding.items():
        if before.holding.get(seat) != envelope:
            yield Event("took", f"{who(seat)} takes envelope {envelope}.", seat, Cue.ACCEPTED)


def _queue(before: Solving, after: Solving) -> Iterator[Event]:
    for challenge in after.challenges:
        seat, envelope = challenge.seat, challenge.envelope
        old, holder = before.challenge_of(seat), after.holder(envelope)
        if old is None or old.envelope != envelope:
            text = f"{who(seat)} challenges for envelope {envelope}."
            yield Event("challenge", text, seat, Cue.ACCEPTED)
        elif envelope in after.free and envelope not in before.free:
            yield Event("offered", seat=seat, cue=Cue.YOUR_TURN)
        elif challenge.overdue and not old.overdue:
            yield Event("overdue", hand_over(after, challenge), holder, Cue.TIME_UP)
        told = after.turns == before.turns and holder == before.holder(envelope)
        if seat == after.glass_for and not told:
            yield Event("glass", seat=holder, cue=Cue.CHALLENGED)
