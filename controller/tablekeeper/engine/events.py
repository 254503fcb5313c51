"""The events that every game has, which the engine adds where a game does not give its own."""

from collections.abc import Iterator, Sequence

from tablekeeper.api.game import Event, Standing
from tablekeeper.api.text import Message, _, all_of, ngettext, who, whom


def completed(own: Sequence[Event], added: Sequence[Event]) -> list[Event]:
    kinds = {event.kind for event in own}
    return [*own, *(event for event in added if event.kind not in kinds)]


def between(before: Standing, after: Standing) -> Iterator[Event]:
    """What changed in the standing. A secret score stays so."""
    for seat, score in {} if after.secret else after.scores.items():
        if before.secret or score != before.scores.get(seat):
            text = ngettext(
                "{player} has {score}.", "{player} have {score}.", player=who(seat), score=score
            )
            yield Event("score", text, seat, detail={"score": score})
    if after.turn and after.turn != before.turn:
        yield Event("turn", _("It is {player}'s turn.", player=who(after.turn)), after.turn)
    if after.winners and after.winners != before.winners:
        detail = {"winners": list(after.winners)}
        yield Event("winner", winners_text(after), after.winners[0], detail=detail)


def roll(faces: Sequence[int | str]) -> Event:
    text = ngettext(
        "The die shows {faces}.", "The dice show {faces}.", len(faces), faces=all_of(faces)
    )
    return Event("roll", text, detail={"dice": list(faces)})


def winners_text(standing: Standing) -> Message:
    if not standing.winners:
        return _("Nobody wins.") if standing.decided else _("The game was ended.")
    return ngettext("{players} wins!", "{players} win!", players=whom(standing.winners))


TIME_UP = Event("time-up", _("Time is up!"))
PAUSE = Event("pause", _("Paused."))
RESUME = Event("resume", _("Play goes on."))
