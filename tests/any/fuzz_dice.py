"""Dice notation, as a settings file or a phone may send it."""

from tablekeeper.games.any.dice import MOST_DICE, MOST_EXPLOSIONS
from tablekeeper.games.any.notation import BadDice, parse
from tablekeeper.games.any.odds import MOST_BARS, Chart, totals

SEEDS = [
    b"d20",
    b"2d6+1",
    b"d8 + D6 - 2",
    b"4d6kh3-2d20kl1",
    b"d%+4dF",
    b"3d[sword,shield,blank]",
    b"2d[-1, 0, two words]k",
    b"100d1000",
    b"4W6dl1 - 2d20dh1",
    b"(3d6!+6)*5",
    b"8d10>=7x2",
]
WORDS = [b"!", b"dl", b"dh", b"*", b"x", b"(", b")", b">=", b"<", b"W"]
WORDS += [b"d", b"kh", b"kl", b"%", b"[", b"]", b",", b"+", b"-", b"100", b"99999", "−".encode()]


def fuzz(data):
    try:
        dice = parse(data.decode(errors="surrogateescape"))
    except BadDice as error:
        assert str(error).isprintable()  # noqa: PT017
        return
    assert 1 <= dice.count <= MOST_DICE
    assert parse(dice.notation) == dice
    faces = dice.roll(lambda sides: len(data) % sides)
    assert dice.count <= len(faces) <= dice.count + MOST_EXPLOSIONS
    assert len(dice.dropped(faces)) < len(faces)
    if dice.explodes:
        assert isinstance(dice.total(faces), int)
        return
    assert not dice.has_total or dice.total(faces) in totals(dice)
    chart = Chart(dice)
    assert len(chart.counted((), faces)) == len(chart.labels) <= MOST_BARS
    assert not (dice.has_total and chart.expected) or abs(sum(chart.expected) - 1) < 1e-9
