"""Where everything lies on the virtual table, for whichever game is out."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from tablekeeper.api.game import LOBBY, OVER, AnyGame
from tablekeeper.api.places import PADS, PIECE
from tablekeeper.api.view import View
from tablekeeper.api.virtual_layout import Glance, Item, Layout, Top, hand
from tablekeeper.errors import BadInput, quoted
from tablekeeper.virtual.reset_scripts import putting_away
from tablekeeper.virtual.table import VirtualTable


def _top_type(game: AnyGame) -> type[Top[Any]]:
    """A game without one is still played, by keys and buttons."""
    part = game.part("web.top")
    found: type[Top[Any]] = part.TOP if part else Top
    return found


class Tabletop:
    def __init__(self, virtual: VirtualTable) -> None:
        self.watching = False
        self._virtual = virtual
        self._laid_for = self._game_and_match()
        self._top = self._new_top()

    @property
    def game(self) -> str:
        return self._laid_for[0]

    def turn_to_view(self) -> Sequence[str]:
        """Call this as a view is shown: at other times the match may be ahead of it."""
        before, self._laid_for = self._laid_for, self._game_and_match()
        if before != self._laid_for:
            self._top = self._new_top()
        swapped = before[0] != self.game and not self.watching
        return putting_away(self._virtual) if swapped else ()

    def follow(self) -> Sequence[str]:
        """Returns the lines that keep the things in step with the game."""
        return self._top.follow(self._glance())

    def notice(self, words: Sequence[str]) -> None:
        self._top.notice(self._glance(), words)

    def lay(self) -> Layout:
        view, layout = self._virtual.table.view, self._top.lay(self._glance())
        items = {item.id: item for item in layout.items}
        if view.phase == LOBBY:
            for piece in self._pieces(view):
                if piece.id not in items or piece.at in PADS:
                    items[piece.id] = piece
        return replace(layout, items=tuple(items.values()), tip=_tip(view) or layout.tip)

    def move(self, name: str, spot: str) -> Sequence[str]:
        item = next((item for item in self.lay().items if item.id == name), None)
        if item is None:
            raise BadInput(f"There is no {quoted(name)} on the table now.")
        if spot not in item.goes:
            raise BadInput(f"{item.label} cannot go to {quoted(spot)} now.")
        if name in PIECE.things and spot in PADS:
            return [f"tap {name} {spot}"]
        return self._top.move(self._glance(), item, spot)

    def do_chore(self) -> Sequence[str]:
        return self._top.do_chore(self._glance()) if self.lay().chore else ()

    def _pieces(self, view: View) -> list[Item]:
        return [
            Item(
                thing,
                "piece",
                f"{seat.name}'s piece",
                self._virtual.places.get(thing, hand(seat.number)),
                goes=() if thing in self._virtual.places else PADS,
                look={"seat": seat.number},
            )
            for thing, seat in zip(PIECE.things, view.seats, strict=True)
        ]

    def _game_and_match(self) -> tuple[str, str | None]:
        view = self._virtual.table.view
        return view.game, view.match

    def _new_top(self) -> Top[Any]:
        """A match is shuffled from its id, so its things lie the same after a restart."""
        key, match = self._laid_for
        game = self._virtual.table.game
        return _top_type(game)(game, self._virtual.registry.games[key], Random(match))

    def _glance(self) -> Glance:
        virtual = self._virtual
        return Glance(virtual.table.view, virtual.places, virtual.tokens, self.watching)


def _tip(view: View) -> str:
    if view.menu:
        if view.menu.holder:
            return "Choose from the menu at that seat, or press MENU to play on."
        return "Press * on a keypad to undo or correct, or press MENU to play on."
    if view.phase == OVER:
        return f"{view.seats[0].question.prompt} Press * on a keypad to play again."
    if view.phase != LOBBY:
        return ""
    if any(seat.question.offers("#") for seat in view.seats):
        return "More can join. When all are in, press # on a player's keypad to start."
    if view.joined:
        return view.headline
    return "You play every seat. Press a big round button to join, or watch the demo first."
