"""What Any game asks of each seat, and of the table.

A page's answer to a question that has changed is refused. So no question names a score or a held
die, and quick taps on either all count.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from tablekeeper.api.places import Seat
from tablekeeper.api.questions import BIG, Action, Ask, Question
from tablekeeper.api.signals import Light
from tablekeeper.api.text import Message, _, ngettext, sentences, who, whom
from tablekeeper.games.any import keys, rolling, scores
from tablekeeper.games.any.settings import Settings
from tablekeeper.games.any.state import State

_POINTS = Ask(_("Points to add"), -scores.LARGEST_POINTS, scores.LARGEST_POINTS, signed=True)
_ADD = Action(keys.ADD, _("Add points"), takes_text=True)
_NO_POINTS = Action("#", _("No points"), "no-points")
_KEYED_DICE = 10


def headline(settings: Settings, state: State) -> Message:
    last_round = state.to_ask == () and scores.target_reached(settings, state)
    return sentences(_("Last round!") if last_round else "", _next_thing(settings, state))


def _next_thing(settings: Settings, state: State) -> Message:
    if asked := scores.asked(settings, state):
        players = who(asked[0]) if state.to_ask else whom(asked)
        typed = _("{players}: type your points, then {enter}.", players=players)
        return typed.on_pages(_("{players}: enter your points.", players=players))
    if state.turn is None and settings.order == "buzzer":
        pressed = _("The first big button gets the turn.")
        return pressed.on_pages(_("The first to buzz gets the turn."))
    if state.turn is None:
        pressed = _("Nobody has the turn. A big button takes it.")
        return pressed.on_pages(_("Nobody has the turn."))
    player = who(state.turn)
    if rolling.holding(settings, state):
        keyed = _("Hold: {player}'s digits hold dice. Roll again, or {enter} stops.", player=player)
        return keyed.on_pages(_("{player} holds dice, or rolls again.", player=player))
    if state.rolls and settings.rolls > 1:
        typed = _("Score: {player} types the points, then {enter}.", player=player)
        return typed.on_pages(_("{player} scores, and ends the turn.", player=player))
    if settings.order == "buzzer":
        pressed = _("{player} answers. The glass button clears the buzzers.", player=player)
        return pressed.on_pages(_("{player} answers.", player=player))
    return _("It is {player}'s turn.", player=player)


def question(settings: Settings, state: State, seat: Seat) -> Question:
    if state.to_ask:
        return _called_for_points(state, seat)
    actions = (*_turn_actions(settings, state, seat), _ADD, *_other_actions(settings, state, seat))
    waited_for = seat == state.turn or seat in scores.asked(settings, state)
    light = Light.WAITED_FOR if waited_for else Light.OFF
    # A second tap must not end the next turn too, or use up the next roll.
    topic = f"{state.glass} {state.rolls if seat == state.turn else 0}"
    if seat == state.turn and rolling.holding(settings, state):
        left = settings.rolls - state.rolls
        prompt = ngettext(
            "Hold the dice that you want to keep. You have {count} roll left.",
            "Hold the dice that you want to keep. You have {count} rolls left.",
            left,
        )
        return Question(prompt, (*_holds(settings), *actions), light=light, topic=topic)
    return Question(_prompt(settings, state, seat), actions, _POINTS, light, topic)


def _called_for_points(state: State, seat: Seat) -> Question:
    play_on = Action("glass", _("Play on"), "glass")
    if seat not in state.to_ask:
        return Question(_("Your points are in."), (_ADD, play_on), _POINTS)
    light = Light.WAITED_FOR if seat == state.to_ask[0] else Light.OFF
    actions = (_NO_POINTS, _ADD, play_on)
    return Question(_("Score: how many points?"), actions, _POINTS, light)


def _prompt(settings: Settings, state: State, seat: Seat) -> Message:
    if state.players[seat].out:
        return _("You have dropped out.")
    if settings.order == "together":
        return _("Your points are in.") if seat in state.points else _("Score: how many points?")
    if seat == state.turn and state.rolls and settings.rolls > 1:
        return _("Score: enter your points, and then end your turn.")
    if seat == state.turn:
        return (
            _("You buzzed first. Answer!") if settings.order == "buzzer" else _("It is your turn.")
        )
    if settings.order == "buzzer":
        return _("Wait for the next question.") if state.turn else _("Buzz when you know it.")
    return (
        _("Take the turn when you need it.")
        if settings.order == "free"
        else _("Wait for your turn.")
    )


def _turn_actions(settings: Settings, state: State, seat: Seat) -> Iterator[Action]:
    order, playing = settings.order, not state.players[seat].out
    if seat in scores.asked(settings, state):
        yield replace(_NO_POINTS, id=BIG)
        yield _NO_POINTS
    elif order == "buzzer" and state.turn:
        yield Action("glass", _("Next question"), "glass")
    elif order == "buzzer" and playing:
        yield Action(BIG, _("Buzz!"))
    elif seat == state.turn:
        yield Action(BIG, _("End my turn"))
    elif order == "free" and playing:
        yield Action(BIG, _("Take the turn"))
    elif order == "clockwise":
        yield Action("glass", _("End the current turn"), "glass")
    if state.turn in (seat, None) and rolling.can_roll(settings, state):
        yield Action("roll", _("Roll again") if state.rolls else _("Roll"), "roll")


def _holds(settings: Settings) -> Iterator[Action]:
    for number in range(1, min(rolling.own_dice(settings).count, _KEYED_DICE) + 1):
        yield Action(str(number % 10), _("Hold or release die {number}", number=number), "hold")
    yield Action(keys.HOLD, _("Hold or release a die"), takes_text=True)
    yield Action("#", _("Keep these dice"))


def _other_actions(settings: Settings, state: State, seat: Seat) -> Iterator[Action]:
    yield Action(keys.ROLL_OTHER, _("Roll other dice"), "roll", takes_text=True)
    if len(state.still_in) > 1:
        yield Action(keys.WHO_STARTS, _("Who starts?"), "who-starts")
    if settings.order == "clockwise" and len(state.players) > 2:
        yield Action(keys.REVERSE, _("Reverse the direction"), "reverse")
    if state.players[seat].out:
        yield Action(keys.COME_BACK, _("Come back in"), "join")
    elif len(state.still_in) > 1:
        yield Action(keys.DROP_OUT, _("Drop out"), "leave")
