"""A player who knows no game, and does only what the table offers, by keypad and buttons."""

from tablekeeper.api.gestures import KEYS
from tablekeeper.api.questions import BIG
from tablekeeper.api.signals import Light


def offered(view):
    """Every offered move, as (seat, script line)."""
    for seat in view.seats:
        question, clear = seat.question, "*" if seat.typed else ""
        for action in question.actions:
            if action.id in (BIG, "roll", "glass"):
                yield seat, f"press {seat.number if action.id == BIG else action.id}"
            elif action.id in KEYS:
                yield seat, f"keys {seat.number} {clear}{action.id}"
        if ask := question.number:
            low = max(0, ask.low)
            for number in range(low, min(ask.high, low + 30) + 1):
                if number not in ask.barred:
                    yield seat, f"keys {seat.number} {clear}{number}#"


def next_line(view, rng):
    """Mostly a move of a seat that the table is waiting for."""
    moves = list(offered(view))
    assert moves, f"nobody can do anything: {view.headline}"
    awaited = [move for move in moves if move[0].question.light == Light.WAITED_FOR]
    if awaited and rng.random() < 0.9:
        moves = awaited
    presses = [move for move in moves if move[1].startswith("press")]
    return rng.choice(presses if presses and rng.random() < 0.7 else moves)[1]
