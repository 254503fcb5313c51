"""What Any game's screens and pages draw. The clocks themselves are in the view's seats."""

from msgspec import Struct

from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text
from tablekeeper.games.any import rolling, scores, turns
from tablekeeper.games.any.dice import Dice, Face, parse
from tablekeeper.games.any.odds import Chart
from tablekeeper.games.any.settings import ClockKind, Order, Settings
from tablekeeper.games.any.state import State, Throw


class PlayerScene(Struct, frozen=True):
    seat: Seat
    turns: int
    longest: float
    """The seconds of its longest turn."""
    out: bool
    points: int | None
    """What it has scored in this round, if anything."""


class DieScene(Struct, frozen=True):
    face: Face
    sides: int
    """0 for a die with faces of its own."""
    held: bool
    dropped: bool


class RollScene(Struct, frozen=True):
    number: int
    """Counts all the game's rolls."""
    seat: Seat | None
    notation: str
    dice: tuple[DieScene, ...]
    total: int | None
    text: Text


class ChartScene(Struct, frozen=True):
    labels: tuple[str, ...]
    counts: tuple[int, ...]
    expected: tuple[float, ...] | None
    rolls: int


class Scene(Struct, frozen=True):
    clock: ClockKind
    order: Order
    target: int
    players: tuple[PlayerScene, ...]
    ranking: tuple[Seat, ...]
    """From the best score to the worst."""
    scored: bool
    asked: tuple[Seat, ...]
    """The seats whose points the table waits for."""
    reversed: bool
    just_begun: bool
    last_round: bool
    spent: float
    """The seconds of this turn before its clock last started."""
    dice: str | None
    """The notation of the game's own."""
    roll: RollScene | None
    """The last of the game's own dice."""
    other_roll: RollScene | None
    """A later one of other dice."""
    fresh: bool
    """The later of those two still matters."""
    rolls: int
    most_rolls: int
    holding: bool
    cards_left: int | None
    chart: ChartScene | None


def scene_of(settings: Settings, chart: Chart | None, state: State) -> Scene:
    dice, other = settings.dice, state.other_throw
    sign = 1 if settings.wins == "lowest" else -1
    return Scene(
        clock=settings.clock,
        order=settings.order,
        target=settings.target,
        players=tuple(
            PlayerScene(seat, player.turns, player.longest, player.out, state.points.get(seat))
            for seat, player in state.players.items()
        ),
        ranking=tuple(sorted(state.players, key=lambda seat: sign * state.players[seat].score)),
        scored=state.scored,
        asked=scores.asked(settings, state) if state.phase == "play" else (),
        reversed=state.reversed,
        just_begun=turns.has_just_begun(settings, state),
        last_round=scores.target_reached(settings, state),
        spent=state.spent,
        dice=dice.notation if dice else None,
        roll=_roll(dice, state.throw, state.held) if dice and state.throw else None,
        other_roll=_roll(parse(other.notation), other, ()) if other else None,
        fresh=state.fresh,
        rolls=state.rolls,
        most_rolls=settings.rolls,
        holding=state.turn is not None and rolling.holding(settings, state),
        cards_left=rolling.cards_left(dice, state) if dice and settings.balanced else None,
        chart=_chart(chart, state) if chart else None,
    )


def _roll(dice: Dice, throw: Throw, held: tuple[int, ...]) -> RollScene:
    dropped = dice.dropped(throw.faces)
    shown = tuple(
        DieScene(face, len(faces) if isinstance(faces, range) else 0, at in held, at in dropped)
        for at, (face, faces) in enumerate(zip(throw.faces, dice.each, strict=True))
    )
    total, text = dice.total(throw.faces), rolling.told(dice, throw)
    return RollScene(throw.number, throw.seat, dice.notation, shown, total, text)


def _chart(chart: Chart, state: State) -> ChartScene:
    expected = chart.expected and tuple(round(share * state.counted, 2) for share in chart.expected)
    counts = state.counts or (0,) * len(chart.labels)
    return ChartScene(chart.labels, counts, expected, state.counted)
