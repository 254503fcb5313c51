"""What Adigma asks of each seat, and of the table as a whole."""

from collections.abc import Iterator

from tablekeeper.api.places import ENVELOPES, Seat, clockwise
from tablekeeper.api.questions import BIG, Action, Ask, Question
from tablekeeper.api.signals import Light
from tablekeeper.api.text import Text, _, all_of, sentences, who, whom
from tablekeeper.games.adigma import bank, counts, envelopes, path
from tablekeeper.games.adigma.settings import Settings
from tablekeeper.games.adigma.solve import challenge_text, hand_over
from tablekeeper.games.adigma.state import Solving, State


def headline(settings: Settings, state: State) -> Text:
    judge, waiting = who(state.judge), bank.waited_for(state)
    players = whom(waiting)
    match state.phase:
        case "prepare":
            return _(
                "{judge}: put a new card in each envelope, then press {enter}.", judge=judge
            ).on_pages(_("{judge}: put a new card in each envelope.", judge=judge))
        case "solve":
            return _solve_headline(state.solving)
        case "grade" if len(waiting) == len(state.seats):
            task = _("Pass notepads right. {judge} reads out the solutions.", judge=judge)
            return sentences(
                task, _("Type the points, then {enter}.").on_pages(_("Enter the points."))
            )
        case "grade" if waiting:
            return _(
                "{players}: type the points on the notepad you hold, then {enter}.", players=players
            ).on_pages(_("{players}: enter the points on the notepad you hold.", players=players))
        case "advance" if waiting:
            return _(
                "{players}: type how many squares you buy, then {enter}.", players=players
            ).on_pages(_("{players}: choose how many squares you buy.", players=players))
        case "grade" | "advance":
            return _(
                "{judge}: check the numbers, then press your big button.", judge=judge
            ).on_pages(_("{judge}: check the numbers, then confirm.", judge=judge))
    position = path.rearmost_covered(settings, state)
    task = _(
        "{players}: turn square {position} over.",
        players=whom(path.standing_on(state, position)),
        position=position or 0,
    )
    return sentences(task, _("Tap it, or type its number and {enter}.")).on_pages(task)


def question(settings: Settings, state: State, seat: Seat) -> Question:
    match state.phase:
        case "prepare" if seat == state.judge:
            release = Action("#", _("Release the envelopes"), "release")
            prompt = _("Put a new card in each envelope, then release them.")
            return Question(prompt, (release,), light=Light.WAITED_FOR)
        case "prepare":
            return Question(
                _("{judge} is filling the envelopes. Get a pencil ready.", judge=who(state.judge))
            )
        case "solve":
            task, light = _solve_prompt(state.solving, seat)
            return Question(task, tuple(_solve_actions(state, seat)), light=light)
        case "grade":
            return _grade(state, seat)
        case "advance":
            return _advance(settings, state, seat)
    return _uncover(settings, state, seat)


def _solve_headline(now: Solving) -> Text:
    if late := next((each for each in now.challenges if each.overdue), None):
        return sentences(_("Time is up."), hand_over(now, late))
    if served := now.challenge_of(now.glass_for):
        return challenge_text(now, served)
    if offered := next((each for each in now.challenges if each.envelope in now.free), None):
        player, number = who(offered.seat), offered.envelope
        return _("{player}: envelope {number} is free. Take it.", player=player, number=number)
    task = _("Solve all five envelopes, then press your big button.")
    return task.on_pages(_("Solve all five envelopes, then shout Adigma!"))


def _solve_prompt(now: Solving, seat: Seat) -> tuple[Text, Light]:
    envelope, own = now.holding.get(seat), now.challenge_of(seat)
    for each in (each for each in now.challenges if each.envelope == envelope):
        rival, number = who(each.seat), each.envelope
        if each.overdue:
            text = _("Time is up. Hand envelope {number} to {rival}.", number=number, rival=rival)
            return text, Light.OVERDUE
        if each.seat == now.glass_for:
            text = _("{rival} challenges you for envelope {number}.", rival=rival, number=number)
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
        yield Action(BIG, _("Adigma!"), "shout")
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
    if seat == state.judge and now.refused_shout:
        yield Action("9", _("Accept {player}'s shout", player=who(now.refused_shout)), "allow")


def _challenge_label(number: int, holder: Seat | None) -> Text:
    if holder:
        return _("Challenge {player} for envelope {number}", player=who(holder), number=number)
    return _("Challenge for envelope {number}", number=number)


def _grade(state: State, seat: Seat) -> Question:
    graded = clockwise(state.seats, seat)
    ask = Ask(_("{player}'s points", player=who(graded)), 0, bank.MOST_POINTS)
    if graded not in state.entries:
        task = _("Mark {player}'s notepad, and enter the points.", player=who(graded))
        prompt = sentences(_("Read out the solutions."), task) if seat == state.judge else task
        return Question(prompt, number=ask, light=Light.WAITED_FOR)
    points = counts.points(state.entries[graded])
    done = _("You gave {player} {points}.", player=who(graded), points=points)
    return _entered(state, seat, done, ask)


def _advance(settings: Settings, state: State, seat: Seat) -> Question:
    coins = state.coins[seat]
    ask = Ask(_("Squares to buy"), 0, min(coins, settings.destination - state.squares[seat]))
    if seat in bank.waited_for(state):
        prompt = _(
            "You have {coins}. How many squares do you buy, at 1 each?", coins=counts.coins(coins)
        )
        return Question(prompt, number=ask, light=Light.WAITED_FOR)
    bought = _("You buy {squares}.", squares=counts.squares(state.entries.get(seat, 0)))
    return _entered(state, seat, bought if coins else _("You have no coins."), ask)


def _entered(state: State, seat: Seat, done: Text, ask: Ask) -> Question:
    if seat != state.judge or bank.waited_for(state):
        return Question(done, number=ask, light=Light.READY)
    label = _("Confirm the points") if state.phase == "grade" else _("Confirm the moves")
    prompt = sentences(done, _("Check everyone's numbers, then confirm."))
    return Question(prompt, (Action(BIG, label, "confirm"),), ask, Light.WAITED_FOR, _topic(state))


def _topic(state: State) -> str:
    """The Judge confirms the numbers that were shown, and no others."""
    return " ".join(str(state.entries.get(seat, 0)) for seat in state.seats)


def _uncover(settings: Settings, state: State, seat: Seat) -> Question:
    position = path.rearmost_covered(settings, state)
    used = tuple(sorted(square.number for square in state.uncovered))
    return Question(
        _("Turn square {position} over. Enter the number printed on it.", position=position or 0),
        (Action("roll", _("Let the table draw it"), "roll"),),
        Ask(_("Printed number"), 1, len(settings.squares), used),
        Light.WAITED_FOR if state.squares[seat] == position else Light.OFF,
    )
