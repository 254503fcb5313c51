"""Builds the view from the table's state, and changes nothing.

What comes out is a draft: it holds a message wherever the view has words, until a `Wording` is
applied to it for some reader.
"""

from collections.abc import Mapping, Sequence
from typing import cast

from msgspec.structs import replace

from tablekeeper.api.game import LOBBY, AnyGame, SeatClock, Standing
from tablekeeper.api.gestures import Moved
from tablekeeper.api.places import SEATS, TABLE, TABLE_PAD, TOKEN, Kind, Seat, split, spoken
from tablekeeper.api.text import Message, Text, _, message, verbatim, who
from tablekeeper.api.view import (
    ClockView,
    GameOffer,
    GlassView,
    MenuView,
    PresetOffer,
    SeatView,
    SheetRow,
    View,
)
from tablekeeper.engine.hourglass import Hourglass
from tablekeeper.engine.match import GamePart
from tablekeeper.engine.router import Router
from tablekeeper.engine.session import Session
from tablekeeper.engine.shelf import Shelf

LISTED_STEPS = 20
LISTED_PRESETS = 8


def build_view(session: Session, router: Router, language: str) -> View:
    """`language` is the settings', for a table that has chosen none."""
    game, match, sensing = session.game, session.match, session.sensing
    modes, keypads = router.modes, router.keypads
    standing = match.standing if match else Standing(LOBBY, 0, {})
    part = match.look() if match else GamePart()
    roster, preferences = session.roster, session.preferences
    history = match and match.undo_history
    correctables = match.correctables() if match else ()

    def seat_view(seat: Seat) -> SeatView:
        question, question_id = router.questions[seat]
        joined = seat in session.seats
        return SeatView(
            number=seat,
            name=_later(who(seat)),
            joined=joined,
            score=standing.scores.get(seat, 0) if joined and not standing.secret else None,
            question=question,
            question_id=question_id,
            typed=keypads.typed.get(seat, ""),
            phoned=seat in session.phone_seats,
            lent_to=keypads.loans.get(seat),
            named=seat in roster.names,
            clock=_clock(part.clocks, seat, session.hourglass),
            plays_as=roster.plays_as.get(seat),
        )

    return View(
        game=game.key,
        title=_later(game.title),
        score_label=_later(game.score_label),
        phase=standing.phase,
        round=standing.round or None,
        headline=_later(modes.headline()),
        seats=tuple(map(seat_view, SEATS)),
        starter=match.record.starter if match else None,
        winners=standing.winners,
        scene=part.scene,
        sheet=tuple(
            SheetRow(row.round, None if standing.secret else row.scores, row.detail)
            for row in part.sheet
        ),
        games=tuple(_offer(each, session.shelf) for each in session.games.values()),
        glass=_glass(session.hourglass),
        glass_seconds=preferences.glass_seconds,
        die=session.die.view,
        menu=_menu(session) if session.paused else None,
        steps=tuple(_later(step.label) for step in history.done[-LISTED_STEPS:]) if history else (),
        redo=_later(history.next_redo) if history and history.next_redo else None,
        notice=session.notices.notice,
        faults=session.faults.listed,
        poster=modes.poster(),
        muted=preferences.choices.muted,
        refused=router.refusal.code if router.refusal else None,
        touched=session.touched,
        fields=part.fields.game,
        seat_fields=dict(part.fields.seats),
        match=match.record.id if match else None,
        revision=match.revision if match else LOBBY,
        preset=_chosen_preset(session),
        presets=() if match else _nearby_presets(session),
        shelf_version=session.shelf.version,
        asking=match.asking() if match else None,
        turn=standing.turn,
        correctables=tuple(replace(c, label=c.name) for c in correctables if not c.rows),
        rulings=match.rulings() if match else (),
        undecided=bool(match and match.undecided),
        all_lost=standing.decided and not standing.winners,
        has_room=bool(match and match.has_room),
        can_call_off=bool(match and match.can_call_off),
        can_show_result=not match and session.last_match is not None,
        language=preferences.choices.language or language,
        enter_key=sensing.enter_key,
        shared_keypad=router.last_keypad == TABLE or not sensing.has_seat_keys,
    )


def _later(text: Text) -> str:
    """A message, in a field that will hold its words."""
    return cast(str, message(text))


def _offer(game: AnyGame, shelf: Shelf) -> GameOffer:
    return GameOffer(
        game.key,
        message(shelf[game.key, None].label),
        game.players[0],
        game.players[-1],
        message(game.starter),
        bool(shelf.stepped(game.key)),
    )


def _chosen_preset(session: Session) -> PresetOffer | None:
    """A match keeps its preset's name, even if the host has deleted the preset since."""
    if session.match:
        name, label = session.match.record.preset, session.match.record.preset_label
        return PresetOffer(name, name, label or verbatim(name), "") if name else None
    chosen = session.chosen
    if chosen.preset is None or chosen.name is None:
        return None
    about = session.shelf.problem(chosen) or session.shelf.about(chosen)
    return PresetOffer(chosen.preset, chosen.name, chosen.label, about)


def _nearby_presets(session: Session) -> tuple[Text, ...]:
    presets, chosen = session.shelf.stepped(session.lobby.game), session.chosen.id
    place = next((place for place, each in enumerate(presets) if each.id == chosen), 0)
    first = place - place % LISTED_PRESETS
    return tuple(message(each.label) for each in presets[first : first + LISTED_PRESETS])


def _glass(hourglass: Hourglass) -> GlassView | None:
    glass, since = hourglass.glass, hourglass.since
    if glass is None or not glass.seconds:
        return None
    delay = max(0.0, glass.delay - hourglass.banked)
    left = max(0.0, glass.lasts - hourglass.banked - delay)
    return GlassView(
        glass.seconds, left, since or 0.0, since is not None, glass.about, glass.seat, delay
    )


def _clock(clocks: Mapping[Seat, SeatClock], seat: Seat, hourglass: Hourglass) -> ClockView | None:
    glass, banked = hourglass.glass, hourglass.banked
    if (clock := clocks.get(seat)) is None:
        return None
    if glass is None or glass.seat != seat:
        return ClockView(clock.left, clock.used, clock.flagged)
    if clock.left is None:
        return ClockView(None, clock.used + banked, clock.flagged, hourglass.since)
    flagged = round(max(0.0, clock.left) + glass.delay - hourglass.elapsed, 6) <= 0
    left, delay = clock.left - max(0.0, banked - glass.delay), max(0.0, glass.delay - banked)
    return ClockView(left, clock.used + banked, clock.flagged or flagged, hourglass.since, delay)


def _menu(session: Session) -> MenuView:
    news, kinds = session.sensing.occupancy.news(), session.preferences.registry.kinds
    arrived = {moved.thing for moved in news if moved.arrived} - {TOKEN}
    told = (moved for moved in news if moved.arrived or moved.thing not in arrived)
    moves = tuple(_later(_move(moved, kinds)) for moved in told)
    return MenuView(session.menu_holder, moves, session.restarted)


def _move(moved: Moved, kinds: Sequence[Kind]) -> Message:
    (name, number), thing = split(moved.thing), _("A tag")
    if moved.thing == TOKEN:
        thing = _("A token")
    elif kind := next((kind for kind in kinds if kind.name == name), None):
        thing = kind.one(number).capitalised()
    if split(moved.place)[0] == "dock":
        if moved.arrived:
            return _("{thing} is back in its dock", thing=thing)
        return _("{thing} left its dock", thing=thing)
    board, space = split(moved.place)
    place = _("{board} {space}", board=message(spoken(board)), space=space)
    if moved.seat or moved.place == TABLE_PAD:
        place = _("{player}'s pad", player=who(moved.seat)) if moved.seat else _("the table's pad")
    if moved.arrived:
        return _("{thing} is now on {place}", thing=thing, place=place)
    return _("{thing} left {place}", thing=thing, place=place)
