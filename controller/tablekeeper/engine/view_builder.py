"""Builds the view, once for each change."""

import os
from collections.abc import Mapping, Sequence, Set

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.game import LOBBY, Fields, Standing
from tablekeeper.api.gestures import Moved
from tablekeeper.api.places import SEATS, TOKEN, Seat, split, spoken
from tablekeeper.api.questions import Question
from tablekeeper.api.text import name_of, named, who
from tablekeeper.api.view import (
    DieView,
    Fault,
    GameOffer,
    GlassView,
    MenuView,
    Notice,
    Poster,
    SeatView,
    SheetRow,
    View,
)
from tablekeeper.engine.router import Router
from tablekeeper.engine.session import Session

LISTED_STEPS = 20


class Surroundings(Struct):
    """What the view shows besides play."""

    phoned: Set[Seat]
    touched: float
    faults: tuple[Fault, ...] = ()
    refused: str | None = None
    poster: Poster | None = None


class ViewBuilder:
    def __init__(self, session: Session, router: Router) -> None:
        self._session = session
        self._router = router
        self._boot = os.urandom(4).hex()
        self._asked: dict[Seat, tuple[object, int]] = {}
        self._rolls_shown = 0
        self._rolled_at: float | None = None
        self._games = tuple(
            GameOffer(
                game.key, str(game.title), game.players[0], game.players[-1], str(game.starter)
            )
            for game in session.registry.games.values()
        )

    def ask(self, seat: Seat) -> tuple[Question, str]:
        """A seat's question as the rules word it, and its id."""
        question, match = self._router.question(seat), self._session.match
        stage = match and (match.record.id, match.standing.round, match.standing.phase)
        last, count = self._asked.get(seat, (None, 0))
        if last != (stage, question):
            count += 1
            self._asked[seat] = (stage, question), count
        return question, f"{self._boot}-{seat}-{count}"

    def build(
        self, around: Surroundings, notice: Notice | None, news: Sequence[Moved], now: float
    ) -> View:
        session, match, names = self._session, self._session.match, self._session.lobby.names
        standing = match.standing if match else Standing(LOBBY, 0, dict.fromkeys(SEATS, 0))
        sheet = match.undo_history.sheet if match else ()
        done, undone = (match.undo_history.done, match.undo_history.undone) if match else ([], [])
        fields = match.game.fields(match.state, sheet) if match else Fields({}, {})
        return View(
            game=session.game.key,
            title=str(session.game.title),
            score_name=session.game.score_name,
            phase=standing.phase,
            round=standing.round or None,
            headline=named(self._router.headline(), names),
            seats=tuple(self._seat(seat, standing, around) for seat in SEATS),
            starter=match.record.starter if match else None,
            winners=standing.winners,
            scene=match.game.scene(match.state, session.world.senses) if match else None,
            sheet=tuple(
                SheetRow(row.round, None if standing.secret else row.scores, row.detail)
                for row in sheet
            ),
            games=self._games,
            glass=self._glass(now),
            glass_seconds=session.glass_seconds,
            die=self._die(now),
            menu=self._menu(news) if session.paused else None,
            steps=tuple(named(step.label, names) for step in done[-LISTED_STEPS:]),
            redo=named(undone[-1].step.label, names) if undone else None,
            notice=notice and replace(notice, text=named(notice.text, names)),
            faults=around.faults,
            poster=around.poster,
            muted=session.choices.muted,
            refused=around.refused,
            touched=around.touched,
            fields=fields.game,
            seat_fields=dict(fields.seats),
        )

    def _seat(self, seat: Seat, standing: Standing, around: Surroundings) -> SeatView:
        lobby, keypads = self._session.lobby, self._router.keypads
        question, question_id = self.ask(seat)
        joined = seat in lobby.seats
        return SeatView(
            number=seat,
            name=name_of(seat, lobby.names),
            joined=joined,
            score=standing.scores[seat] if joined and not standing.secret else None,
            question=_with_names(question, lobby.names),
            question_id=question_id,
            typed=keypads.typed.get(seat, ""),
            phoned=seat in around.phoned,
            lent_to=keypads.loans.get(seat),
        )

    def _glass(self, now: float) -> GlassView | None:
        sand = self._session.sand
        glass = sand.glass
        if glass is None:
            return None
        return GlassView(glass.seconds, sand.left or 0.0, now, sand.running, glass.about)

    def _die(self, now: float) -> DieView | None:
        if self._rolls_shown != self._session.rolls:
            self._rolls_shown, self._rolled_at = self._session.rolls, now
        return DieView(self._session.die, self._rolled_at) if self._session.die else None

    def _menu(self, news: Sequence[Moved]) -> MenuView:
        arrived = {moved.thing for moved in news if moved.arrived} - {TOKEN}
        told = (_told(moved) for moved in news if moved.arrived or moved.thing not in arrived)
        moved = tuple(named(sentence, self._session.lobby.names) for sentence in told)
        return MenuView(self._router.menu.holder, moved, self._session.after_power_cut)


def _with_names(question: Question, names: Mapping[Seat, str]) -> Question:
    ask = question.number
    return replace(
        question,
        prompt=named(question.prompt, names),
        actions=tuple(replace(a, label=named(a.label, names)) for a in question.actions),
        number=ask and replace(ask, label=named(ask.label, names)),
    )


def _told(moved: Moved) -> str:
    thing = "A token" if moved.thing == TOKEN else spoken(moved.thing).capitalize()
    if split(moved.place)[0] == "dock":
        return f"{thing} is back in its dock" if moved.arrived else f"{thing} left its dock"
    place = f"{who(moved.seat)}'s pad" if moved.seat else spoken(moved.place)
    return f"{thing} is now on {place}" if moved.arrived else f"{thing} left {place}"
