"""What Adigma asks of each seat, and of the table as a whole."""

from collections.abc import Iterator

from tablekeeper.api.places import ENVELOPES, Seat, clockwise
from tablekeeper.api.questions import BIG, Action, Ask, Question
from tablekeeper.api.signals import Light
from tablekeeper.api.text import who, whom
from tablekeeper.errors import counted, listed
from tablekeeper.games.adigma import bank, envelopes, path
from tablekeeper.games.adigma.settings import Settings
from tablekeeper.games.adigma.solve import hand_over
from tablekeeper.games.adigma.state import Solving, State


def headline(settings: Settings, state: State) -> str:
    judge, waiting = who(state.judge), bank.waited_for(state)
    match state.phase:
        case "prepare":
            return f"{judge}: put a new card in each envelope, then press #."
        case "solve":
            return _solve_headline(state.solving)
        case "grade" if len(waiting) == len(state.seats):
            return f"Pass notepads right. {judge} reads out the solutions. Type the points, then #."
        case "grade" if waiting:
            return f"{whom(waiting)}: type the points on the notepad you hold, then #."
        case "advance" if waiting:
            return f"{whom(waiting)}: type how many squares you buy, then #."
        case "grade" | "advance":
            return f"{judge}: check the numbers, then press your big button."
    position = path.rearmost_covered(settings, state)
    seats = whom(path.standing_on(state, position))
    return f"{seats}: turn square {position} over. Tap it, or type its number and #."


def question(settings: Settings, state: State, seat: Seat) -> Question:
    match state.phase:
        case "prepare" if seat == state.judge:
            release = Action("#", "Release the envelopes", "release")
            prompt = "Put a new card in each envelope, then release them."
            return Question(prompt, (release,), light=Light.WAITED_FOR)
        case "prepare":
            return Question(f"{who(state.judge)} is filling the envelopes. Get a pencil ready.")
        case "solve":
            prompt, light = _solve_prompt(state.solving, seat)
            return Question(prompt, tuple(_solve_actions(state, seat)), light=light)
        case "grade":
            return _grade(state, seat)
        case "advance":
            return _advance(settings, state, seat)
    return _uncover(settings, state, seat)


def _solve_headline(now: Solving) -> str:
    if late := next((each for each in now.challenges if each.overdue), None):
        return f"Time is up. {hand_over(now, late)}"
    if served := now.challenge_of(now.glass_for):
        holder = now.holder(served.envelope)
        against = f" {who(holder)}" if holder else ""
        return f"{who(served.seat)} challenges{against} for envelope {served.envelope}."
    if offered := next((each for each in now.challenges if each.envelope in now.free), None):
        return f"{who(offered.seat)}: envelope {offered.envelope} is free. Take it."
    return "Solve all five envelopes, then press your big button."


def _solve_prompt(now: Solving, seat: Seat) -> tuple[str, Light]:
    envelope, own = now.holding.get(seat), now.challenge_of(seat)
    for rival in (each for each in now.challenges if each.envelope == envelope):
        if rival.overdue:
            return f"Time is up. Hand envelope {envelope} to {who(rival.seat)}.", Light.OVERDUE
        if rival.seat == now.glass_for:
            return f"{who(rival.seat)} challenges you for envelope {envelope}.", Light.CHALLENGED
    if own and (own.overdue or own.envelope in now.free):
        return f"Envelope {own.envelope} is yours. Take it.", Light.WAITED_FOR
    if own:
        wait = "The sand is running" if now.glass_for == seat else "You are in the queue"
        return f"{wait} for envelope {own.envelope}.", Light.OFF
    if not (missing := envelopes.missing(now, seat)):
        return "You have had all five. Shout when you are ready.", Light.READY
    if envelope:
        return f"Solve challenge {envelope}. Still to come: {listed(missing)}.", Light.READY
    return f"Take an envelope. You still need {listed(missing)}.", Light.OFF


def _solve_actions(state: State, seat: Seat) -> Iterator[Action]:
    now = state.solving
    holding, own = now.holding.get(seat), now.challenge_of(seat)
    if not envelopes.missing(now, seat):
        yield Action(BIG, "Adigma!", "shout")
    if own and own.envelope not in now.free:
        yield Action("#", f"I have envelope {own.envelope} now", "take")
    for envelope in ENVELOPES:
        if envelope in now.free:
            yield Action(str(envelope), f"Take envelope {envelope}", "take")
        elif not holding and not (own and own.envelope == envelope):
            holder = now.holder(envelope)
            against = f" {who(holder)}" if holder else ""
            yield Action(str(envelope), f"Challenge{against} for envelope {envelope}", "challenge")
    if holding:
        yield Action("0", f"Let go of envelope {holding}", "let-go")
    elif own:
        yield Action("0", "Withdraw the challenge", "withdraw")
    if seat == state.judge and now.refused_shout:
        yield Action("9", f"Accept {who(now.refused_shout)}'s shout", "allow")


def _grade(state: State, seat: Seat) -> Question:
    graded = clockwise(state.seats, seat)
    ask = Ask(f"{who(graded)}'s points", 0, bank.MOST_POINTS)
    if graded not in state.entries:
        task = "Read out the solutions. " if seat == state.judge else ""
        prompt = f"{task}Mark {who(graded)}'s notepad, and enter the points."
        return Question(prompt, number=ask, light=Light.WAITED_FOR)
    points = counted(state.entries[graded], "point")
    return _entered(state, seat, f"You gave {who(graded)} {points}.", ask)


def _advance(settings: Settings, state: State, seat: Seat) -> Question:
    coins = state.coins[seat]
    ask = Ask("Squares to buy", 0, min(coins, settings.destination - state.squares[seat]))
    if seat in bank.waited_for(state):
        prompt = f"You have {counted(coins, 'coin')}. How many squares do you buy, at 1 each?"
        return Question(prompt, number=ask, light=Light.WAITED_FOR)
    bought = counted(state.entries.get(seat, 0), "square")
    return _entered(state, seat, f"You buy {bought}." if coins else "You have no coins.", ask)


def _entered(state: State, seat: Seat, done: str, ask: Ask) -> Question:
    if seat != state.judge or bank.waited_for(state):
        return Question(done, number=ask, light=Light.READY)
    label = "Confirm the points" if state.phase == "grade" else "Confirm the moves"
    prompt = f"{done} Check everyone's numbers, then confirm."
    return Question(prompt, (Action(BIG, label, "confirm"),), ask, Light.WAITED_FOR, _topic(state))


def _topic(state: State) -> str:
    """The Judge confirms the numbers that were shown, and no others."""
    return " ".join(str(state.entries.get(seat, 0)) for seat in state.seats)


def _uncover(settings: Settings, state: State, seat: Seat) -> Question:
    position = path.rearmost_covered(settings, state)
    used = tuple(sorted(square.number for square in state.uncovered))
    return Question(
        f"Turn square {position} over. Tap it, or enter the number printed on it.",
        (Action("roll", "Let the table draw it", "roll"),),
        Ask("Printed number", 1, len(settings.squares), used),
        Light.WAITED_FOR if state.squares[seat] == position else Light.OFF,
    )
