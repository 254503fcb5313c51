"""Rolling and holding the dice, or dealing their faces from a deck."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event
from tablekeeper.api.gestures import Chance
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import Message, _, all_of, ngettext, who
from tablekeeper.games.any.dice import Dice, Face
from tablekeeper.games.any.notation import BadDice, parse
from tablekeeper.games.any.odds import Chart
from tablekeeper.games.any.settings import Settings
from tablekeeper.games.any.state import Refusal, State, Throw

_MOST_FACES_SAID = 10


def can_roll(settings: Settings, state: State) -> bool:
    used_up = state.stopped or 0 < settings.rolls <= state.rolls
    return settings.dice is not None and not used_up


def holding(settings: Settings, state: State) -> bool:
    """The digits of the seat whose turn it is now hold dice, and enter no score."""
    return settings.rolls > 1 and state.rolls > 0 and can_roll(settings, state) and not state.to_ask


def own_dice(settings: Settings) -> Dice:
    if settings.dice is None:
        raise Refused(Code.WRONG_PHASE, _("This game is played without dice."))
    return settings.dice


def other_dice(notation: str) -> Dice:
    try:
        return parse(notation)
    except BadDice as error:
        raise Refused(Refusal.BAD_DICE, error.advice) from None


def draw(settings: Settings, state: State, chance: Chance) -> tuple[int, ...]:
    """Which side of each free die comes up. A roll that is refused uses up no chance."""
    dice = own_dice(settings)
    if not can_roll(settings, state):
        raise Refused(Refusal.NO_ROLLS_LEFT, _("There are no rolls left in this turn."))
    if len(state.held) == dice.count:
        advice = _("Every die is held. Release one, or press {enter} to keep them all.")
        raise Refused(Code.WRONG_PHASE, advice.on_pages(_("Every die is held. Release one first.")))
    sides = sides_of(dice, chance, state.throw.faces if state.throw else (), state.held)
    dealt = _dealt(dice, state)
    if settings.balanced and dealt >> _card(dice, sides) & 1:
        # Drawing again from the rest leaves every card of the deck equally likely.
        deck = [card for card in range(dice.combinations) if not dealt >> card & 1]
        return _sides(dice, deck[chance(len(deck))])
    return sides


def sides_of(
    dice: Dice, chance: Chance, lying: Sequence[Face] = (), held: Sequence[int] = ()
) -> tuple[int, ...]:
    """All that a roll takes from chance. With exploding dice, only rolling tells how much."""
    sides: list[int] = []

    def noted(outcomes: int) -> int:
        sides.append(chance(outcomes))
        return sides[-1]

    dice.roll(noted, lying, held)
    return tuple(sides)


def roll(
    settings: Settings, chart: Chart | None, state: State, sides: Sequence[int]
) -> Change[State]:
    dice, fallen = own_dice(settings), iter(sides)
    faces = dice.roll(
        lambda _sides: next(fallen), state.throw.faces if state.throw else (), state.held
    )
    if settings.balanced:
        state = replace(state, dealt=f"{_dealt(dice, state) | 1 << _card(dice, sides):x}")
    if chart:
        state = replace(state, counts=chart.counted(state.counts, faces), counted=state.counted + 1)
    if state.turn:
        state = replace(state, rolls=state.rolls + 1, begun=True)
    throw = Throw(state.throws + 1, state.turn, faces)
    return _thrown(replace(state, throw=throw, other_throw=None), dice, throw)


def roll_other(state: State, seat: Seat, notation: str, sides: Sequence[int]) -> Change[State]:
    """It is no roll of the turn, and leaves the game's own dice as they lie."""
    dice, fallen = other_dice(notation), iter(sides)
    faces = dice.roll(lambda _sides: next(fallen))
    throw = Throw(state.throws + 1, seat, faces, dice.notation)
    return _thrown(replace(state, other_throw=throw), dice, throw)


def _thrown(state: State, dice: Dice, throw: Throw) -> Change[State]:
    detail = {
        "notation": dice.notation,
        "dice": list(throw.faces),
        "total": dice.total(throw.faces),
        "held": [] if throw.notation else [at + 1 for at in state.held],
        "dropped": [at + 1 for at in dice.dropped(throw.faces)],
    }
    event = Event("roll", told(dice, throw), throw.seat, Cue.ROLL, detail=detail)
    step = _("{player}'s roll", player=who(throw.seat)) if throw.seat else _("the roll")
    return Change(replace(state, fresh=True), (event,), step, final=True, rolled=throw.faces)


def told(dice: Dice, throw: Throw) -> Message:
    """A roll in one sentence, for the history, the voice and screen readers."""
    total = dice.total(throw.faces)
    if total is None:
        result = _listed(throw.faces)
    elif throw.faces == (total,) or len(throw.faces) > _MOST_FACES_SAID:
        result = all_of([total])
    else:
        result = _("{faces}, which makes {total}", faces=all_of(throw.faces), total=total)
    if throw.seat is None:
        return _("The dice show {result}.", result=result)
    return ngettext(
        "{player} rolls {result}.", "{player} roll {result}.", player=who(throw.seat), result=result
    )


def _listed(faces: Sequence[Face]) -> Message:
    commonest = Counter(faces).most_common(_MOST_FACES_SAID)
    return all_of(f"{count} × {face}" if count > 1 else face for face, count in commonest)


def numbers_lying(settings: Settings, state: State) -> list[int] | None:
    """The dice that a row of the sheet would be scored from. None before the turn's first roll."""
    if not (state.rolls and state.throw and settings.dice):
        return None
    return [die.face for die in settings.dice.kept(state.throw.faces) if isinstance(die.face, int)]


def hold(settings: Settings, state: State, place: int) -> Change[State]:
    """A die is held together with those that its explosions added."""
    lying = own_dice(settings).laid_out(state.throw.faces) if state.throw else []
    if not 0 <= place < len(lying):
        raise Refused(Code.OUT_OF_RANGE, _("Hold a die from 1 to {count}.", count=len(lying)))
    held = tuple(sorted(set(state.held) ^ {lying[place].origin}))
    return Change(replace(state, held=held))


def stop(state: State, seat: Seat) -> Change[State]:
    step = _("the end of {player}'s rolls", player=who(seat))
    return Change(replace(state, stopped=True), step=step)


def cards_left(dice: Dice, state: State) -> int:
    """In the deck of balanced dice. With none, the next roll shuffles it."""
    return dice.combinations - int(state.dealt, 16).bit_count()


def _dealt(dice: Dice, state: State) -> int:
    return int(state.dealt, 16) if cards_left(dice, state) else 0


def _card(dice: Dice, sides: Sequence[int]) -> int:
    card = 0
    for faces, side in zip(dice.each, sides, strict=True):
        card = card * len(faces) + side
    return card


def _sides(dice: Dice, card: int) -> tuple[int, ...]:
    sides = []
    for faces in reversed(dice.each):
        card, side = divmod(card, len(faces))
        sides.append(side)
    return tuple(reversed(sides))
