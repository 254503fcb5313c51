"""From the release of the envelopes to the shout."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import Text, _, all_of, ngettext, who
from tablekeeper.games.adigma import envelopes
from tablekeeper.games.adigma.settings import Settings
from tablekeeper.games.adigma.state import Challenge, Reason, Release, Solving, State


def check_judge(state: State, seat: Seat) -> None:
    if seat != state.judge:
        advice = _("Only the Judge, {player}, can do that.", player=who(state.judge))
        raise Refused(Reason.NOT_JUDGE, advice)


def release(state: State, command: Release) -> Change[State]:
    check_judge(state, command.seat)
    solving = Solving(free=command.free)
    for seat, envelope in command.on_pads:
        solving = envelopes.take(solving, seat, envelope)
    pads = [seat for seat, _ in command.on_pads]
    judge = who(state.judge)
    text = ngettext(
        "{player} releases the envelopes.", "{player} release the envelopes.", player=judge
    )
    warnings = (crowded(seat) for seat in state.seats if pads.count(seat) > 1)
    events = (Event("released", text, cue=Cue.GO), *warnings)
    return Change(replace(state, phase="solve", solving=solving), events, _("the release"))


def crowded(seat: Seat) -> Event:
    text = _("{player}: one envelope at a time. Put the other back.", player=who(seat))
    return Event("crowded", text, seat, Cue.WARNING, announce=True)


def move_on(state: State, solving: Solving, *also: Event) -> Change[State]:
    """The envelopes now lie as in `solving`: see to the glass, and tell whom it concerns."""
    solving = envelopes.turn_glass(solving)
    events = (*_hands(state.solving, solving), *_queue(state.solving, solving), *also)
    return Change(replace(state, solving=solving), events)


def turn_by_hand(state: State, seat: Seat | None) -> Change[State]:
    if (now := state.solving).turned_by_hand:
        return Change(state)
    solving = replace(now, turned_by_hand=True, turns=now.turns + 1)
    text = _("The glass is turned.")
    if seat:
        text = ngettext("{player} turns the glass.", "{player} turn the glass.", player=who(seat))
    event = Event(
        "challenge", text, seat, Cue.CHALLENGED, detail={"envelope": None, "holder": None}
    )
    return Change(replace(state, solving=solving), (event,))


def stop_by_hand(state: State, event: Event) -> Change[State]:
    return Change(replace(state, solving=replace(state.solving, turned_by_hand=False)), (event,))


def shout(settings: Settings, state: State, seat: Seat) -> Change[State]:
    if settings.track_envelopes and (missing := envelopes.missing(state.solving, seat)):
        told = {"player": who(seat), "numbers": all_of(missing)}
        one = ngettext(
            "{player} still needs envelope {numbers}.",
            "{player} still need envelope {numbers}.",
            **told,
        )
        several = ngettext(
            "{player} still needs envelopes {numbers}.",
            "{player} still need envelopes {numbers}.",
            **told,
        )
        noted = replace(state, solving=replace(state.solving, refused_shout=seat))
        raise Refused(Reason.ENVELOPES_MISSING, several if missing[1:] else one, noted)
    return _pencils_down(state, seat, allowed=False)


def allow(state: State, seat: Seat) -> Change[State]:
    check_judge(state, seat)
    if state.solving.refused_shout is None:
        raise Refused(Code.WRONG_PHASE, _("No shout has been refused this round."))
    return _pencils_down(state, state.solving.refused_shout, allowed=True)


def _pencils_down(state: State, shouter: Seat, allowed: bool) -> Change[State]:
    text = _("{player}: Adigma! Pencils down.", player=who(shouter))
    detail = {"round": state.round, "accepted_by_judge": allowed}
    event = Event("shout", text, shouter, Cue.SHOUT, announce=True, detail=detail)
    state = replace(state, phase="grade", solving=Solving(), shouter=shouter, entries={})
    return Change(state, (event,), _("{player}'s shout", player=who(shouter)))


def hand_over(solving: Solving, challenge: Challenge) -> Text:
    number, rival = challenge.envelope, who(challenge.seat)
    if holder := solving.holder(number):
        return _(
            "Time is up. {player}: hand envelope {number} to {rival} now!",
            player=who(holder),
            number=number,
            rival=rival,
        )
    return _("Time is up. Hand envelope {number} to {rival} now!", number=number, rival=rival)


def challenge_text(solving: Solving, challenge: Challenge) -> Text:
    number, rival = challenge.envelope, who(challenge.seat)
    if holder := solving.holder(number):
        return ngettext(
            "{rival} challenges {player} for envelope {number}.",
            "{rival} challenge {player} for envelope {number}.",
            rival=rival,
            player=who(holder),
            number=number,
        )
    return ngettext(
        "{rival} challenges for envelope {number}.",
        "{rival} challenge for envelope {number}.",
        rival=rival,
        number=number,
    )


def _hands(before: Solving, after: Solving) -> Iterator[Event]:
    for envelope in after.free:
        if envelope not in before.free:
            text = _("Envelope {number} is free.", number=envelope)
            yield Event("freed", text, before.holder(envelope))
    for seat, envelope in after.holding.items():
        if before.holding.get(seat) != envelope:
            text = ngettext(
                "{player} takes envelope {number}.",
                "{player} take envelope {number}.",
                player=who(seat),
                number=envelope,
            )
            yield Event("took", text, seat, Cue.ACCEPTED)


def _queue(before: Solving, after: Solving) -> Iterator[Event]:
    for challenge in after.challenges:
        seat, envelope = challenge.seat, challenge.envelope
        old, holder = before.challenge_of(seat), after.holder(envelope)
        if old is None or old.envelope != envelope:
            text = challenge_text(after, challenge)
            detail = {"envelope": envelope, "holder": holder}
            yield Event("challenge", text, seat, Cue.ACCEPTED, detail=detail)
        elif envelope in after.free and envelope not in before.free:
            yield Event("offered", seat=seat, cue=Cue.YOUR_TURN)
        elif challenge.overdue and not old.overdue:
            detail = {"envelope": envelope, "challenger": seat}
            yield Event("time-up", hand_over(after, challenge), holder, Cue.TIME_UP, detail=detail)
        told = after.turns == before.turns and holder == before.holder(envelope)
        if seat == after.glass_for and not told:
            yield Event("glass", seat=holder, cue=Cue.CHALLENGED)
