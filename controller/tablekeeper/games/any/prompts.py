"""What Any game asks of each seat, and of the table.

A page's answer to a question that has changed is refused. So no question names a score or a held
die, and quick taps on either all count.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from tablekeeper.api.places import Seat
from tablekeeper.api.questions import BIG, Action, Ask, Question
from tablekeeper.api.signals import Light
from tablekeeper.api.text import Message, Text, _, ngettext, sentences, who, whom
from tablekeeper.games.any import ending, keys, order, rolling, scores, sheet, turns
from tablekeeper.games.any.rows import LARGEST_POINTS
from tablekeeper.games.any.settings import Settings
from tablekeeper.games.any.state import State

_POINTS = Ask(_("Points to add"), -LARGEST_POINTS, LARGEST_POINTS, signed=True)
_ADD = Action(keys.ADD, _("Add points"), takes_text=True)
_CELL = Action(keys.CELL, _("Change a cell"), takes_text=True, steady=True)
_NO_POINTS = Action("#", _("No points"), "no-points")
_NEXT_QUESTION = _("Next question")
_KEYED_DICE = 10


def needs_no_scores(settings: Settings, state: State) -> bool:
    """The table only waits to hear who won, although it would take a score."""
    bare = settings.order == "together" and not (settings.wins_by_score or settings.rows)
    return bare and not sheet.has_scores(state)


def headline(settings: Settings, state: State) -> Message:
    last_round = state.to_ask == () and ending.target_reached(settings, state)
    return sentences(_("Last round!") if last_round else "", _next_thing(settings, state))


def _next_thing(settings: Settings, state: State) -> Message:
    if needs_no_scores(settings, state):
        pressed = _("Play. Then end the game in the menu, and say who won.")
        return pressed.on_pages(_("Play, and then say who won."))
    if asked := scores.asked(settings, state):
        return _call_for_points(settings, state, asked)
    if state.turn is None:
        return _call_for_a_press(settings, state)
    player = who(state.turn)
    if rolling.holding(settings, state):
        keyed = _("Hold: {player}'s digits hold dice. Roll again, or {enter} stops.", player=player)
        return keyed.on_pages(_("{player}: hold dice, or roll again.", player=player))
    if state.rolls and settings.scores_dice:
        typed = _("Score: {player}, type a row's number, then {enter}.", player=player)
        return typed.on_pages(_("{player}: choose a row.", player=player))
    if state.rolls and settings.rolls > 1:
        typed = _("Score: {player}, type the points, then {enter}.", player=player)
        return typed.on_pages(_("{player}: score, and end the turn.", player=player))
    if settings.order == "buzzer":
        pressed = _("{player}: answer! The glass button clears the buzzers.", player=player)
        return pressed.on_pages(_("{player}: answer!", player=player))
    return _("It is {player}'s turn.", player=player)


def _call_for_points(settings: Settings, state: State, asked: tuple[Seat, ...]) -> Message:
    row = scores.row_for(settings, state, asked[0])
    in_that_row = [seat for seat in asked if scores.row_for(settings, state, seat) == row]
    players = who(asked[0]) if state.to_ask else whom(in_that_row)
    typed = _("{players}: type your points, then {enter}.", players=players)
    call = typed.on_pages(_("{players}: enter your points.", players=players))
    if settings.rows and row:
        return _("{row}. {call}", row=sheet.label(settings, row), call=call)
    return call


def _call_for_a_press(settings: Settings, state: State) -> Message:
    if order.between_rounds(settings, state):
        pressed = _("All have passed. Press your big buttons in the next round's order.")
        return pressed.on_pages(_("All have passed. Press in the next round's order."))
    if settings.order != "buzzer":
        pressed = _("Nobody has the turn. A big button takes it.")
        return pressed.on_pages(_("Nobody has the turn."))
    if not turns.in_this_round(settings, state):
        pressed = _("Nobody knew it. The glass button goes to the next question.")
        return pressed.on_pages(_("Nobody knew it."))
    pressed = _("The first big button gets the turn.")
    return pressed.on_pages(_("The first to buzz gets the turn."))


def question(settings: Settings, state: State, seat: Seat) -> Question:
    if state.to_ask:
        return _called_for_points(settings, state, seat)
    ask = _ask(settings, state, seat)
    actions = (
        *_turn_actions(settings, state, seat),
        *_other_actions(settings, state, seat),
    )
    waited_for = seat == state.turn or seat in scores.asked(settings, state)
    light = Light.WAITED_FOR if waited_for and not needs_no_scores(settings, state) else Light.OFF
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
    return Question(_prompt(settings, state, seat), actions, ask, light, topic)


def _ask(settings: Settings, state: State, seat: Seat) -> Ask | None:
    if settings.scores_dice and seat == state.running:
        return Ask(_("Row"), 1, len(settings.rows), optional=settings.order == "passing")
    if (row := scores.row_for(settings, state, seat)) is None:
        return None
    ask = replace(_POINTS, optional=settings.order == "passing" and state.running is not None)
    return replace(ask, label=sheet.label(settings, row)) if settings.rows else ask


def _called_for_points(settings: Settings, state: State, seat: Seat) -> Question:
    ask, play_on = _ask(settings, state, seat), Action("glass", _("Play on"), "glass")
    actions = (*([_ADD] if ask else []), _CELL, play_on)
    if seat not in state.to_ask:
        return Question(_("Your points are in."), actions, ask)
    light = Light.WAITED_FOR if seat == state.to_ask[0] else Light.OFF
    return Question(_how_many(settings, state, seat), (_NO_POINTS, *actions), ask, light)


def _how_many(settings: Settings, state: State, seat: Seat) -> Message:
    if settings.rows and (row := scores.row_for(settings, state, seat)):
        return _("{row}: how many?", row=sheet.label(settings, row))
    return _("Score: how many points?")


def _prompt(settings: Settings, state: State, seat: Seat) -> Message:
    if state.players[seat].out:
        return _("You have dropped out.")
    if needs_no_scores(settings, state):
        return _next_thing(settings, state)
    if seat in scores.asked(settings, state):
        return _how_many(settings, state, seat)
    if settings.order == "together" or seat not in turns.with_turns_left(settings, state):
        return _("Your points are in.")
    if seat == state.turn:
        return _in_turn(settings, state)
    if order.between_rounds(settings, state):
        if seat in state.lined_up:
            return _("You have place {number}.", number=state.lined_up.index(seat) + 1)
        return _("Press in the next round's order.")
    if settings.order == "buzzer":
        waits = state.turn or seat in state.sitting_out
        return _("Wait for the next question.") if waits else _("Buzz when you know it.")
    if seat in state.sitting_out:
        return _("You have passed.")
    return _("Wait for your turn.") if settings.in_order else _("Take the turn when you need it.")


def _in_turn(settings: Settings, state: State) -> Message:
    if settings.scores_dice and state.rolls:
        return _("Score: choose a row.")
    if settings.scores_dice and not settings.dice:
        return _("Roll your dice, and fill a cell on a phone.")
    if state.rolls and settings.rolls > 1:
        return _("Score: enter your points, and then end your turn.")
    return _("You buzzed first. Answer!") if settings.order == "buzzer" else _("It is your turn.")


def _turn_actions(settings: Settings, state: State, seat: Seat) -> Iterator[Action]:
    if seat in scores.asked(settings, state):
        yield replace(_NO_POINTS, id=BIG)
        yield _NO_POINTS
    elif settings.order == "buzzer":
        if not state.turn and seat in turns.in_this_round(settings, state):
            yield Action(BIG, _("Buzz!"))
        yield Action("glass", _NEXT_QUESTION, "glass", keypad_only=True)
    elif seat == state.turn:
        yield from _own_turn_actions(settings, state)
    elif order.between_rounds(settings, state):
        if seat in turns.with_turns_left(settings, state) and seat not in state.lined_up:
            yield Action(BIG, _("I am next") if state.lined_up else _("I go first"))
        yield Action("glass", _("Start the round"), "glass")
    elif settings.in_order and state.turn:
        if not settings.scores_dice:
            yield Action("glass", _("End the current turn"), "glass")
    elif settings.order != "together" and seat in turns.with_turns_left(settings, state):
        yield Action(BIG, _("Take the turn"))


def _own_turn_actions(settings: Settings, state: State) -> Iterator[Action]:
    if not settings.scores_dice:
        yield Action(BIG, _("End my turn"))
    elif state.rolls:
        yield Action(keys.TAKE_ROW, _("Choose a row"), takes_text=True)
    if settings.order == "passing" and not rolling.holding(settings, state):
        yield Action("#", _("Pass for this round"), "pass")


def _holds(settings: Settings) -> Iterator[Action]:
    for number in range(1, min(rolling.own_dice(settings).count, _KEYED_DICE) + 1):
        yield Action(str(number % 10), _("Hold or release die {number}", number=number), "hold")
    yield Action(keys.HOLD, _("Hold or release a die"), takes_text=True)
    yield Action("#", _("Keep these dice"))


def _other_actions(settings: Settings, state: State, seat: Seat) -> Iterator[Action]:
    if state.turn in (seat, None) and rolling.can_roll(settings, state):
        yield Action("roll", _("Roll again") if state.rolls else _("Roll"), "roll")
    if scores.row_for(settings, state, seat):
        yield replace(_ADD, steady=not settings.rows)
    yield _CELL
    yield Action(keys.ROLL_OTHER, _("Roll other dice"), "roll", takes_text=True, steady=True)
    if len(state.still_in) > 1:
        yield Action(
            keys.WHO_STARTS, _("Who starts?"), "who-starts", warning=_draw(settings, state)
        )
    if settings.order == "clockwise" and len(state.players) > 2:
        yield Action(keys.REVERSE, _("Reverse the direction"), "reverse")
    if state.players[seat].out:
        yield Action(keys.COME_BACK, _("Come back in"), "join")
    elif len(state.still_in) > 1:
        yield Action(keys.DROP_OUT, _("Drop out"), "leave", steady=True)


def _draw(settings: Settings, state: State) -> Text:
    """The warning for a draw, once there is play that it would put out of undo's reach."""
    return "" if order.has_just_begun(settings, state) else _("Undo stops at a draw.")


def rulings(settings: Settings, state: State) -> Iterator[Action]:
    yield _CELL
    yield Action(keys.WINNERS, _("Who won?"), takes_text=True)
    if state.phase == "over" or state.to_ask:
        return
    if settings.wins_by_score and sheet.has_scores(state):
        yield Action(keys.END, _("End the game"), "end")
    if settings.order == "buzzer":
        if state.turn:
            yield Action(keys.RIGHT, _("Right answer"), "confirm")
            yield Action(keys.WRONG, _("Wrong answer"), "wrong")
        yield Action(keys.NEXT_QUESTION, _NEXT_QUESTION, "glass")
    if settings.in_order and len(turns.with_turns_left(settings, state)) > 1:
        yield Action(keys.SET_ORDER, _("Set the order"), takes_text=True)
        yield Action(
            keys.ROLL_ORDER, _("Roll for the order"), "roll", warning=_draw(settings, state)
        )
