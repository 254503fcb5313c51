"""What Any game's screens and pages draw. The clocks themselves are in the view's seats."""

from collections.abc import Sequence

from msgspec import Struct

from tablekeeper.api.game import WonBy
from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text, _, verbatim
from tablekeeper.games.any import ending, order, prompts, rolling, scores, sheet
from tablekeeper.games.any.dice import Dice, Face
from tablekeeper.games.any.notation import parse
from tablekeeper.games.any.odds import Chart
from tablekeeper.games.any.rows import SheetRow
from tablekeeper.games.any.settings import ClockKind, Order, Settings
from tablekeeper.games.any.state import State, Throw


class PlayerScene(Struct, frozen=True):
    seat: Seat
    turns: int
    longest: float
    """The seconds of its longest turn."""
    out: bool
    cells: tuple[int | None, ...]
    """Its column of the sheet, from the scene's `first_row`."""
    other_points: int
    row: int | None
    """Where its next number goes. None if it has none to type."""

    def cell(self, row: int | None, first_row: int) -> int | None:
        at = (row or 0) - first_row
        return self.cells[at] if 0 <= at < len(self.cells) else None


class RowScene(Struct, frozen=True):
    """A named row of the sheet."""

    name: Text
    note: Text
    """How it counts, unless each point is one."""
    entered: bool
    """Every seat must fill it."""
    bonus: bool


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
    expected: tuple[float, ...]
    rolls: int


class Scene(Struct, frozen=True):
    clock: ClockKind
    order: Order
    wins: WonBy
    target: int
    players: tuple[PlayerScene, ...]
    ranking: tuple[Seat, ...]
    """From the best score to the worst."""
    scored: bool
    scoreless: bool
    """The table only waits to hear who won."""
    asked: tuple[Seat, ...]
    """The seats whose points the table waits for."""
    rows: tuple[RowScene, ...]
    """Empty where the rows are rounds."""
    first_row: int
    scores_dice: bool
    offers: dict[int, int]
    """What the turn's dice would give in each open row."""
    in_order: tuple[Seat, ...]
    sitting_out: tuple[Seat, ...]
    lined_up: tuple[Seat, ...] | None
    """None but between two rounds of passing."""
    just_begun: bool
    last_round: bool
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
    return Scene(
        clock=settings.clock,
        order=settings.order,
        wins=settings.wins,
        target=settings.target,
        players=tuple(_player(settings, state, seat) for seat in state.players),
        ranking=_ranking(settings, state),
        scored=sheet.has_scores(state),
        scoreless=prompts.needs_no_scores(settings, state),
        asked=scores.asked(settings, state),
        rows=tuple(RowScene(r.label, _note(r), r.is_entered, bool(r.bonus)) for r in settings.rows),
        first_row=state.first_row,
        scores_dice=settings.scores_dice,
        offers=_offers(settings, state),
        in_order=state.in_order,
        sitting_out=state.sitting_out,
        lined_up=state.lined_up if order.between_rounds(settings, state) else None,
        just_begun=order.has_just_begun(settings, state),
        last_round=ending.target_reached(settings, state),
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


def _player(settings: Settings, state: State, seat: Seat) -> PlayerScene:
    player, cells = state.players[seat], sheet.column(settings, state, seat)
    row = scores.row_for(settings, state, seat)
    return PlayerScene(
        seat, player.turns, player.longest, player.out, cells, player.other_points, row
    )


def _ranking(settings: Settings, state: State) -> tuple[Seat, ...]:
    sign, points = 1 if settings.wins == "lowest" else -1, sheet.scores(settings, state)
    winners = ending.winners(settings, state)

    def place(seat: Seat) -> tuple[bool, bool, int]:
        return seat not in winners, state.players[seat].out, sign * points[seat]

    return tuple(sorted(state.players, key=place))


def _note(row: SheetRow) -> Text:
    if row.bonus:
        return _("{bonus} from {needs}", bonus=row.bonus, needs=row.needs)
    if row.tiebreak:
        return _("tie-break")
    times, per = f"×{row.times}".replace("-", "−"), f"÷{row.per}"
    return verbatim((per if row.per != 1 else "") + (times if row.times != 1 else ""))


def _offers(settings: Settings, state: State) -> dict[int, int]:
    faces = rolling.numbers_lying(settings, state)
    if faces is None or state.running is None:
        return {}
    rows = sheet.open_dice_rows(settings, state, state.running)
    return {row: settings.rows[row - 1].gives(faces) for row in rows}


def _roll(dice: Dice, throw: Throw, held: tuple[int, ...]) -> RollScene:
    dropped = dice.dropped(throw.faces)
    shown = tuple(
        DieScene(die.face, _sides(die.group.faces), die.origin in held, at in dropped)
        for at, die in enumerate(dice.laid_out(throw.faces))
    )
    total, text = dice.total(throw.faces), rolling.told(dice, throw)
    return RollScene(throw.number, throw.seat, dice.notation, shown, total, text)


def _sides(faces: Sequence[Face]) -> int:
    return len(faces) if isinstance(faces, range) else 0


def _chart(chart: Chart, state: State) -> ChartScene:
    expected = tuple(round(share * state.counted, 2) for share in chart.expected or ())
    counts = state.counts or (0,) * len(chart.labels)
    return ChartScene(chart.labels, counts, expected, state.counted)
