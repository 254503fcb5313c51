"""Where everything lies on the virtual table, for whichever game is out."""

import logging
from collections.abc import Callable, Sequence, Set
from random import Random
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.game import LOBBY, OVER
from tablekeeper.api.places import PADS, PIECE, TABLE_PAD, Seat, pad, seat_role
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Light
from tablekeeper.api.text import Text, _, sentences, who
from tablekeeper.api.view import View
from tablekeeper.api.virtual_layout import Glance, Item, Layout, Top, hand
from tablekeeper.engine.commands.daemon import Keep
from tablekeeper.sensing.enrolment import TABLE_ROLE
from tablekeeper.virtual.reset_scripts import putting_away
from tablekeeper.virtual.table import VirtualTable

log = logging.getLogger(__name__)

T = TypeVar("T")

_KEPT_AS = "virtual-top"
_ALL_PADS = (*PADS, TABLE_PAD)


class _StoredTop(Struct, frozen=True):
    match: str
    memory: Any


class Tabletop:
    """Holds the `Top` of the present game, and adds the pieces and tips that all games share."""

    def __init__(self, virtual: VirtualTable) -> None:
        self.watching = False
        """A demo is playing."""
        self._virtual = virtual
        self._laid_for = self._game_and_match()
        self._top = self._plain_top()
        self._bring_out()

    @property
    def game(self) -> str:
        return self._laid_for[0]

    def turn_to_view(self) -> Sequence[str]:
        """Change tops if the game has changed, and return the lines that put the old one away."""
        before, self._laid_for = self._laid_for, self._game_and_match()
        if before != self._laid_for:
            self._bring_out()
        swapped = before[0] != self.game and not self.watching
        return putting_away(self._virtual) if swapped else ()

    def follow(self) -> Sequence[str]:
        """Returns the lines that keep the things in step with the game."""
        lines = self._ask(lambda top: top.follow(self._glance()))
        match, memory = self._laid_for[1], self._ask(lambda top: top.memory())
        if match and memory is not None:
            self._virtual.table.submit(Keep(_KEPT_AS, _StoredTop(match, memory)))
        return lines

    def notice(self, words: Sequence[str]) -> None:
        self._ask(lambda top: top.notice(self._glance(), words))

    def lay(self) -> Layout:
        view, layout = self._virtual.table.view, self._ask(lambda top: top.lay(self._glance()))
        items = {item.id: item for item in layout.items}
        if view.phase == LOBBY:
            for piece in self._pieces(view):
                if piece.id not in items or piece.at in _ALL_PADS:
                    items[piece.id] = piece
        return replace(layout, items=tuple(items.values()), tip=self._tip(view, layout))

    def move(self, name: str, spot: str) -> Sequence[str]:
        item = next((item for item in self.lay().items if item.id == name), None)
        if item is None or spot not in item.goes:
            raise Refused(Code.WRONG_PHASE, _("That cannot go there now."))
        if name in PIECE.things and spot in _ALL_PADS:
            return [f"tap {name} {spot}"]
        return self._ask(lambda top: top.move(self._glance(), item, spot))

    def do_chore(self) -> Sequence[str]:
        return self._ask(lambda top: top.do_chore(self._glance())) if self.lay().chore else ()

    def _ask(self, question: Callable[[Top[Any]], T]) -> T:
        """A plug-in's top that raises costs only its things: the game goes on by keys."""
        try:
            return question(self._top)
        except Exception:
            log.exception("The virtual table cannot show the things of %s.", self.game)
            self._top = self._plain_top()
            return question(self._top)

    def _plain_top(self) -> Top[Any]:
        return Top(self._virtual.table.game, self._virtual.registry.games[self.game], Random())

    def _bring_out(self) -> None:
        """A match is shuffled from its id, so its things lie the same after a restart."""
        table, match = self._virtual.table, self._laid_for[1]
        self._top = plain = self._plain_top()

        def own_top(present: Top[Any]) -> Top[Any]:
            part = table.game.part("web.top") if present is plain else None
            top: Top[Any] = part.TOP(plain.game, plain.sensed, Random(match)) if part else present
            if (stored := table.recall(_KEPT_AS, _StoredTop)) and stored.match == match:
                top.restore(stored.memory)
            return top

        self._top = self._ask(own_top)

    def _pieces(self, view: View) -> list[Item]:
        places = self._virtual.places
        return [
            Item(
                thing,
                "piece",
                _("{player}'s piece", player=who(seat.number)),
                places.get(thing, hand(seat.number)),
                goes=() if thing in places else _ALL_PADS,
                look={"seat": seat.number},
            )
            for thing, seat in zip(PIECE.things, view.seats, strict=True)
        ]

    def _tip(self, view: View, layout: Layout) -> Text:
        """With none, the page shows the headline."""
        if unplugged := _unplugged_tip(view, self._virtual.unplugged, layout.pad_of):
            return unplugged
        if view.menu and view.menu.holder:
            return _("Choose from the menu at that seat, or press MENU to play on.")
        if view.menu:
            return _("Press * on a keypad to undo or correct, or press MENU to play on.")
        if view.phase == OVER:
            return (
                "" if view.undecided else _("The game is over. Press * on a keypad to play again.")
            )
        return _lobby_tip(view, layout.tip) if view.phase == LOBBY else layout.tip

    def _game_and_match(self) -> tuple[str, str | None]:
        view = self._virtual.table.view
        return view.game, view.match

    def _glance(self) -> Glance:
        virtual = self._virtual
        return Glance(virtual.table.view, virtual.places, virtual.tokens, self.watching)


def _unplugged_tip(view: View, unplugged: Set[str], pad_of: Seat | None) -> Text:
    """What to do if the keypad or the pad that is needed next is unplugged."""
    if view.menu:
        asked, pad_of = view.menu.holder, None
        needed = [asked]
    else:
        asked = view.asking
        waited_for = [
            seat.number for seat in view.joined if seat.question.light == Light.WAITED_FOR
        ]
        needed = [asked, view.turn, *waited_for, pad_of]
    for seat in filter(None, needed):
        if seat_role(seat) in unplugged and not view.seat(seat).phoned:
            if seat == asked and TABLE_ROLE not in unplugged:
                return _(
                    "{player}'s keypad is unplugged. Plug it in, or use the keypad in the middle.",
                    player=who(seat),
                )
            return _("{player}'s keypad and pad are unplugged. Plug them in.", player=who(seat))
    if pad_of and unplugged & {pad(pad_of), seat_role(pad_of)}:
        return _("{player}'s pad is unplugged. Plug it in, or use their keys.", player=who(pad_of))
    return ""


def _lobby_tip(view: View, games_own: Text) -> Text:
    if not view.joined:
        return _("You play every seat. Press a big round button to join, or watch the demo first.")
    if any(seat.question.offers("#") for seat in view.seats):
        start = _("More can join. When all are in, press # on a player's keypad to start.")
        return sentences(games_own, start)
    return ""
