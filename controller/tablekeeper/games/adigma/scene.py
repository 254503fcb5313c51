"""What Adigma's screens and pages draw, and its part of the report."""

from msgspec import Struct

from tablekeeper.api.game import Fields
from tablekeeper.api.gestures import Senses
from tablekeeper.api.places import Seat, clockwise
from tablekeeper.api.text import Text
from tablekeeper.games.adigma import bank, path, rules
from tablekeeper.games.adigma.settings import Settings, Surprise
from tablekeeper.games.adigma.state import ENVELOPES, Solving, State, Uncovered


class EnvelopeScene(Struct, frozen=True):
    number: int
    free: bool
    holder: Seat | None


class ChallengeScene(Struct, frozen=True):
    seat: Seat
    envelope: int
    holder: Seat | None
    status: str
    """`running`, `overdue`, `free` (the seat may take it) or `waiting`."""


class SquareScene(Struct, frozen=True):
    position: int
    number: int
    surprise: Surprise
    caption: Text
    seats: tuple[Seat, ...]
    round: int


class SurpriseScene(Struct, frozen=True):
    """A surprise that is still face down somewhere."""

    number: int
    """Printed on one of the squares that have it."""
    surprise: Surprise
    caption: Text
    left: int


class PlayerScene(Struct, frozen=True):
    seat: Seat
    coins: int
    square: int
    holding: int | None
    held: tuple[int, ...]
    entry: int | None
    """The points that it was given, or the squares that it buys."""
    grades: Seat
    """Whose notepad it marks."""
    waited_for: bool


class Scene(Struct, frozen=True):
    judge: Seat
    shouter: Seat | None
    destination: int
    players: tuple[PlayerScene, ...]
    envelopes: tuple[EnvelopeScene, ...]
    """Empty outside the solve phase."""
    challenges: tuple[ChallengeScene, ...]
    uncovered: tuple[SquareScene, ...]
    """In the order of their uncovering."""
    uncovering: int | None
    """A position on the path. Never show it as a number: it would be taken for a printed one."""
    surprises: tuple[SurpriseScene, ...]
    """Empty outside the uncover phase."""
    ranking: tuple[Seat, ...]
    light: bool
    """Envelopes are not tracked."""
    glass_running: bool
    """Somebody has turned the glass, in a light game."""
    has_pads: bool


def scene_of(settings: Settings, state: State, senses: Senses) -> Scene:
    now = state.solving
    envelopes = ENVELOPES if state.phase == "solve" and settings.track_envelopes else ()
    return Scene(
        judge=state.judge,
        shouter=state.shouter,
        destination=settings.destination,
        players=_players(state),
        envelopes=tuple(EnvelopeScene(n, n in now.free, now.holder(n)) for n in envelopes),
        challenges=_challenges(now),
        uncovered=tuple(_square(settings, square) for square in state.uncovered),
        uncovering=_uncovering(settings, state),
        surprises=_surprises(settings, state) if state.phase == "uncover" else (),
        ranking=path.ranking(state),
        light=not settings.track_envelopes,
        glass_running=now.turned_by_hand,
        has_pads=rules.has_pads(state, senses),
    )


def fields_of(settings: Settings, state: State) -> Fields:
    now = state.solving
    return Fields(
        game={
            "challenges": [{"seat": c.seat, "envelope": c.envelope} for c in now.challenges],
            "overdue": list(now.overdue),
            "uncovering": _uncovering(settings, state),
        },
        seats={
            seat: {
                "square": state.squares[seat],
                "holding": now.holding.get(seat),
                "held": list(now.held.get(seat, ())),
            }
            for seat in state.seats
        },
    )


def _uncovering(settings: Settings, state: State) -> int | None:
    return path.rearmost_covered(settings, state) if state.phase == "uncover" else None


def _surprises(settings: Settings, state: State) -> tuple[SurpriseScene, ...]:
    numbers: dict[Surprise, list[int]] = {}
    for number in path.unused(settings, state):
        numbers.setdefault(settings.squares[number - 1], []).append(number)
    return tuple(
        SurpriseScene(its[0], surprise, path.caption(surprise), len(its))
        for surprise, its in numbers.items()
    )


def _players(state: State) -> tuple[PlayerScene, ...]:
    waiting = bank.waited_for(state)
    return tuple(
        PlayerScene(
            seat=seat,
            coins=state.coins[seat],
            square=state.squares[seat],
            holding=state.solving.holding.get(seat),
            held=state.solving.held.get(seat, ()),
            entry=state.entries.get(seat),
            grades=clockwise(state.seats, seat),
            waited_for=seat in waiting,
        )
        for seat in state.seats
    )


def _challenges(now: Solving) -> tuple[ChallengeScene, ...]:
    def status(seat: Seat, envelope: int, overdue: bool) -> str:
        if overdue or seat == now.glass_for:
            return "overdue" if overdue else "running"
        return "free" if envelope in now.free else "waiting"

    return tuple(
        ChallengeScene(
            c.seat, c.envelope, now.holder(c.envelope), status(c.seat, c.envelope, c.overdue)
        )
        for c in now.challenges
    )


def _square(settings: Settings, square: Uncovered) -> SquareScene:
    surprise = settings.squares[square.number - 1]
    caption = path.caption(surprise)
    return SquareScene(
        square.position, square.number, surprise, caption, square.seats, square.round
    )
