"""Who holds which envelope, the queue of challenges, and the one hourglass."""

from collections.abc import Callable

from msgspec.structs import replace

from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import _
from tablekeeper.games.adigma.state import ENVELOPES, Challenge, Reason, Solving


def take(now: Solving, seat: Seat, envelope: int) -> Solving:
    """From whoever had it. That lets go of the seat's last, and ends its own challenge."""
    if now.holding.get(seat) == envelope:
        return now
    if seat in now.holding:
        now = let_go(now, now.holding[seat])
    now = withdraw(now, seat)
    if now.holder(envelope) is not None:  # from out to held is no change of hands
        now = _out_of_hand(now, envelope)
    is_new = envelope in missing(now, seat)
    now = replace(
        now,
        free=_without(now.free, envelope),
        first_takes=_without(now.first_takes, seat) + ((seat,) if is_new else ()),
        holding={**now.holding, seat: envelope},
        held={**now.held, seat: tuple(sorted({*now.held.get(seat, ()), envelope}))},
    )
    return _deny_second_glass(now, seat, envelope)


def let_go(now: Solving, envelope: int) -> Solving:
    if envelope in now.free:
        return now
    holder = now.holder(envelope)
    now = _out_of_hand(now, envelope)
    if holder is not None:
        now = _for_challenges(now, envelope, lambda each: replace(each, let_go_by=holder))
    return replace(now, free=tuple(sorted({*now.free, envelope})))


def reach_dock(now: Solving, envelope: int, on_pad: bool) -> Solving:
    """A magnet sensor can blip, so a pad that still reads the envelope is believed first."""
    if on_pad:
        return replace(now, docking=tuple(sorted({*now.docking, envelope})))
    return let_go(replace(now, docking=_without(now.docking, envelope)), envelope)


def leave_dock(now: Solving, envelope: int) -> Solving:
    if envelope in now.docking:
        return replace(now, docking=_without(now.docking, envelope))
    return replace(now, free=_without(now.free, envelope))


def want(now: Solving, seat: Seat, envelope: int) -> Solving:
    """Take a free envelope, and challenge for any other."""
    if envelope in now.free or now.holding.get(seat) == envelope:
        return take(now, seat, envelope)
    if seat in now.holding:
        held = now.holding[seat]
        advice = _("Let go of envelope {number} first: dock it, or press 0.", number=held)
        on_pages = _("Let go of envelope {number} first.", number=held)
        raise Refused(Reason.STILL_HOLDING, advice.on_pages(on_pages))
    own = now.challenge_of(seat)
    if own and own.envelope == envelope:
        return now
    now = withdraw(now, seat)
    return replace(now, challenges=(*now.challenges, Challenge(seat, envelope)))


def receive(now: Solving, seat: Seat) -> Solving:
    challenge = now.challenge_of(seat)
    if challenge is None:
        advice = _("Press the number of the envelope that you want.")
        raise Refused(Reason.NO_CHALLENGE, advice.on_pages(_("Choose an envelope first.")))
    return take(now, seat, challenge.envelope)


def drop(now: Solving, seat: Seat) -> Solving:
    return let_go(now, now.holding[seat]) if seat in now.holding else withdraw(now, seat)


def slip(now: Solving, seat: Seat) -> Solving:
    """Let go. An envelope that the seat had not held before no longer counts as held."""
    if (envelope := now.holding.get(seat)) is None:
        raise Refused(Code.WRONG_PHASE, _("There is no envelope to take back."))
    if seat in now.first_takes:
        now = replace(now, held={**now.held, seat: _without(now.held[seat], envelope)})
    return let_go(now, envelope)


def withdraw(now: Solving, seat: Seat) -> Solving:
    return replace(
        now,
        challenges=tuple(each for each in now.challenges if each.seat != seat),
        glass_for=None if now.glass_for == seat else now.glass_for,
    )


def run_out(now: Solving) -> Solving:
    challenge = now.challenge_of(now.glass_for)
    return _make_overdue(now, challenge) if challenge else now


def turn_glass(now: Solving) -> Solving:
    """An idle glass turns for the oldest challenge whose envelope is neither free nor overdue."""
    if now.glass_for is not None:
        return now
    for challenge in now.challenges:
        if challenge.envelope not in now.free + now.overdue:
            return replace(now, glass_for=challenge.seat, turns=now.turns + 1)
    return now


def missing(now: Solving, seat: Seat) -> tuple[int, ...]:
    return tuple(envelope for envelope in ENVELOPES if envelope not in now.held.get(seat, ()))


def _without(numbers: tuple[int, ...], number: int) -> tuple[int, ...]:
    return tuple(other for other in numbers if other != number)


def _out_of_hand(now: Solving, envelope: int) -> Solving:
    """It was let go or changed hands, so it is not overdue and no sand runs for it."""
    now = _for_challenges(now, envelope, lambda each: replace(each, overdue=False))
    holding = {seat: its for seat, its in now.holding.items() if its != envelope}
    return _stop_glass(replace(now, holding=holding), envelope)


def _deny_second_glass(now: Solving, taker: Seat, envelope: int) -> Solving:
    dodged = [c.seat for c in now.challenges if c.envelope == envelope and c.let_go_by == taker]
    now = _for_challenges(now, envelope, lambda each: replace(each, let_go_by=None))
    oldest = now.challenge_of(dodged[0]) if dodged else None
    return _make_overdue(now, oldest) if oldest else now


def _make_overdue(now: Solving, challenge: Challenge) -> Solving:
    def mark(each: Challenge) -> Challenge:
        return replace(each, overdue=each.seat == challenge.seat)

    return _stop_glass(_for_challenges(now, challenge.envelope, mark), challenge.envelope)


def _stop_glass(now: Solving, envelope: int) -> Solving:
    served = now.challenge_of(now.glass_for)
    return replace(now, glass_for=None) if served and served.envelope == envelope else now


def _for_challenges(
    now: Solving, envelope: int, change: Callable[[Challenge], Challenge]
) -> Solving:
    challenges = (change(each) if each.envelope == envelope else each for each in now.challenges)
    return replace(now, challenges=tuple(challenges))
