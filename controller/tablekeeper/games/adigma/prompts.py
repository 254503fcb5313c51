"""What Adigma asks of each seat, and of the table as a whole."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablekeeper.api.gestures import Senses
from tablekeeper.api.places import TABLE_PAD, Seat, clockwise
from tablekeeper.api.questions import BIG, Action, Ask, Question
from tablekeeper.api.signals import Light
from tablekeeper.api.text import Message, Text, _, all_of, ngettext, sentences, who, whom
from tablekeeper.games.adigma import bank, counts, envelopes, path, rules
from tablekeeper.games.adigma.settings import Settings
from tablekeeper.games.adigma.solve import challenge_text, hand_over
from tablekeeper.games.adigma.state import ENVELOPES, Solving, State

_SHOUT = Action(BIG, _("Adigma!"), "shout", steady=True)
_DRAW = Action(
    "roll",
    _("Let the table draw it"),
    "roll",
    warning=_("The table picks one of the covered squares, and undo stops there."),
)
_SOLVE_ALL = _("Solve all five envelopes, then press your big button.").on_pages(
    _("Solve all five envelopes, then shout Adigma!")
)


def headline(settings: Settings, state: State, senses: Senses) -> Text:
    match state.phase:
        case "prepare":
            judge = who(state.judge)
            task = _("{judge}: put a new card in each envelope, then press {enter}.", judge=judge)
            return task.on_pages(_("{judge}: put a new card in each envelope.", judge=judge))
        case "solve" if settings.track_envelopes:
            return _solve_headline(state.solving)
        case "solve":
            return _light_task(state.solving)
        case "grade" | "advance":
            return _bank_headline(state)
    task, how = _turn_over(settings, state), _("Type the number on it, then {enter}.")
    if rules.has_pads(state, senses) or senses.on(TABLE_PAD) is not None:
        how = _("Tap it, or type the number on it and {enter}.")
    return sentences(task, how).on_pages(task)


def question(settings: Settings, state: State, seat: Seat) -> Question:
    match state.phase:
        case "prepare" if seat == state.judge:
            release = Action("#", _("Release the envelopes"), "release")
            prompt = _("Put a new card in each envelope, then release them.")
            return Question(prompt, (release,), light=Light.WAITED_FOR)
        case "prepare":
            judge = who(state.judge)
            return Question(
                ngettext(
                    "{judge} is filling the envelopes. Get a pencil ready.",
                    "{judge} are filling the envelopes. Get a pencil ready.",
                    judge=judge,
                )
            )
        case "solve" if settings.track_envelopes:
            task, light = _solve_prompt(state.solving, seat)
            steady = tuple(replace(each, steady=True) for each in _solve_actions(state, seat))
            return Question(task, steady, light=light)
        case "solve":
            label = _("Stop the glass") if state.solving.turned_by_hand else _("Turn the glass")
            actions = (_SHOUT, Action("#", label, "glass", steady=True))
            return Question(_light_task(state.solving), actions, light=Light.READY)
        case "grade":
            return _grade(state, seat)
        case "advance":
            return _advance(settings, state, seat)
    return _uncover(settings, state, seat)


def _bank_headline(state: State) -> Text:
    judge, waiting = who(state.judge), bank.waited_for(state)
    players = whom(waiting)
    if not waiting:
        task = _("{judge}: check the numbers, then press your big button.", judge=judge)
        return task.on_pages(_("{judge}: check the numbers, then confirm.", judge=judge))
    if state.phase == "advance":
        task = _("{players}: type how many squares you buy, then {enter}.", players=players)
        return task.on_pages(_("{players}: choose how many squares you buy.", players=players))
    if state.entries:
        task = _("{players}: type the points on your notepad, then {enter}.", players=players)
        return task.on_pages(_("{players}: enter the points on your notepad.", players=players))
    task = ngettext(
        "Pass notepads right. {judge} reads out the solutions.",
        "Pass notepads right. {judge} read out the solutions.",
        judge=judge,
    )
    return sentences(task, _("Type the points, then {enter}.").on_pages(_("Enter the points.")))


def _light_task(now: Solving) -> Text:
    if now.turned_by_hand:
        return _("The sand is running. Hand the envelope over before it runs out.")
    return _SOLVE_ALL


def _time_is_up(now: Solving, text: Text) -> Text:
    """The glass may have moved on to another challenge, and must not be taken for this one's."""
    served = now.challenge_of(now.glass_for)
    if served is None:
        return text
    rival, number = who(served.seat), served.envelope
    glass = _("The glass now runs for {rival}, on envelope {number}.", rival=rival, number=number)
    return sentences(text, glass)


def _solve_headline(now: Solving) -> Text:
    if late := next((each for each in now.challenges if each.overdue), None):
        return _time_is_up(now, hand_over(now, late))
    if served := now.challenge_of(now.glass_for):
        return challenge_text(now, served)
    if offered := next((each for each in now.challenges if each.envelope in now.free), None):
        player, number = who(offered.seat), offered.envelope
        return _("{player}: envelope {number} is free. Take it.", player=player, number=number)
    return _SOLVE_ALL


def _solve_prompt(now: Solving, seat: Seat) -> tuple[Text, Light]:
    envelope, own = now.holding.get(seat), now.challenge_of(seat)
    for each in (each for each in now.challenges if each.envelope == envelope):
        rival, number = who(each.seat), each.envelope
        if each.overdue:
            text = _("Time is up. Hand envelope {number} to {rival}.", number=number, rival=rival)
            return _time_is_up(now, text), Light.OVERDUE
        if each.seat == now.glass_for:
            text = ngettext(
                "{rival} challenges you for envelope {number}.",
                "{rival} challenge you for envelope {number}.",
                rival=rival,
                number=number,
            )
            return text, Light.CHALLENGED
    if own and (own.overdue or own.envelope in now.free):
        return _("Envelope {number} is yours. Take it.", number=own.envelope), Light.WAITED_FOR
    if own and now.glass_for == seat:
        return _("The sand is running for envelope {number}.", number=own.envelope), Light.OFF
    if own:
        return _("You are in the queue for envelope {number}.", number=own.envelope), Light.OFF
    if not (missing := envelopes.missing(now, seat)):
        return _("You have had all five. Shout when you are ready."), Light.READY
    to_come = _("Still to come: {numbers}.", numbers=all_of(missing))
    if envelope:
        return sentences(_("Solve challenge {number}.", number=envelope), to_come), Light.READY
    return sentences(_("Take an envelope."), to_come), Light.OFF


def _solve_actions(state: State, seat: Seat) -> Iterator[Action]:
    now = state.solving
    holding, own = now.holding.get(seat), now.challenge_of(seat)
    if not envelopes.missing(now, seat):
        yield _SHOUT
    if own and own.envelope not in now.free:
        yield Action("#", _("I have envelope {number} now", number=own.envelope), "take")
    for number in ENVELOPES:
        if number in now.free:
            yield Action(str(number), _("Take envelope {number}", number=number), "take")
        elif not holding and not (own and own.envelope == number):
            yield Action(str(number), _challenge_label(number, now.holder(number)), "challenge")
    if holding:
        yield Action("0", _("Let go of envelope {number}", number=holding), "let-go")
    elif own:
        yield Action("0", _("Withdraw the challenge"), "withdraw")
    if holding and seat in now.first_takes:
        yield Action("*", _("That was a slip"), "slip")
    if seat == state.judge and now.refused_shout:
        yield Action("9", _("Accept {player}'s shout", player=who(now.refused_shout)), "allow")


def _challenge_label(number: int, holder: Seat | None) -> Text:
    if holder:
        return _("Challenge {player} for envelope {number}", player=who(holder), number=number)
    return _("Challenge for envelope {number}", number=number)


def _grade(state: State, seat: Seat) -> Question:
    graded = clockwise(state.seats, seat)
    ask = Ask(_("{player}'s points", player=who(graded)), 0, bank.MOST_POINTS, steady=True)
    if graded not in state.entries:
        task = _("Mark {player}'s notepad, and enter the points.", player=who(graded))
        prompt = sentences(_("Read out the solutions."), task) if seat == state.judge else task
        return Question(prompt, number=ask, light=Light.WAITED_FOR)
    points = counts.points(state.entries[graded])
    done = _("You gave {player} {points}.", player=who(graded), points=points)
    return _entered(state, seat, done, ask)


def _advance(settings: Settings, state: State, seat: Seat) -> Question:
    coins = state.coins[seat]
    most = min(coins, settings.destination - state.squares[seat])
    ask = Ask(_("Squares to buy"), 0, most, steady=True)
    if seat in bank.waited_for(state):
        prompt = _(
            "You have {coins}. How many squares do you buy, at 1 each?", coins=counts.coins(coins)
        )
        return Question(prompt, number=ask, light=Light.WAITED_FOR)
    bought = _("You buy {squares}.", squares=counts.squares(state.entries.get(seat, 0)))
    return _entered(state, seat, bought if coins else _("You have no coins."), ask)


def _entered(state: State, seat: Seat, done: Text, ask: Ask) -> Question:
    waiting = bank.waited_for(state)
    if waiting or seat != state.judge:
        wait = _("Waiting for {players}.", players=whom(waiting or [state.judge]))
        return Question(sentences(done, wait), number=ask, light=Light.READY)
    label = _("Confirm the points") if state.phase == "grade" else _("Confirm the moves")
    prompt = sentences(done, _("Check everyone's numbers, then confirm."))
    return Question(prompt, (Action(BIG, label, "confirm"),), ask, Light.WAITED_FOR, _topic(state))


def _topic(state: State) -> str:
    """The Judge confirms the numbers that were shown, and no others."""
    return " ".join(str(state.entries.get(seat, 0)) for seat in state.seats)


def _turn_over(settings: Settings, state: State) -> Message:
    """It gives no position: a number here would be taken for the one printed on the square."""
    seats = path.standing_on(state, path.rearmost_covered(settings, state))
    return _("Turn over the square under {player}'s piece.", player=who(seats[0]))


def _uncover(settings: Settings, state: State, seat: Seat) -> Question:
    by_picture = Action(rules.BY_PICTURE, _("Choose the surprise"), takes_text=True)
    used = tuple(sorted(square.number for square in state.uncovered if not square.by_picture))
    stands_there = state.squares[seat] == path.rearmost_covered(settings, state)
    return Question(
        sentences(_turn_over(settings, state), _("What does it show?")),
        (_DRAW, by_picture),
        Ask(_("The number printed on it"), 1, len(settings.squares), used),
        Light.WAITED_FOR if stands_there else Light.OFF,
        topic=str(len(state.uncovered)),
    )
