"""Adigma on the virtual table: five envelopes, a shuffled path, and the pieces on it."""

from collections.abc import Iterator, Sequence
from random import Random

from tablekeeper.api.places import ENVELOPE, PADS, SEATS, Seat, dock, split
from tablekeeper.api.questions import BIG
from tablekeeper.api.text import named
from tablekeeper.api.view import View
from tablekeeper.api.virtual_layout import Glance, Item, Layout, Top, hand
from tablekeeper.games.adigma import path
from tablekeeper.games.adigma.game import Adigma
from tablekeeper.games.adigma.scene import PlayerScene, Scene

_TIPS = {
    "prepare": "The cards are only pretend here. Press # on the Judge's keypad to begin the round.",
    "solve": "Drag each envelope to a player's pad, then back to its dock. "
    "To challenge for a taken one, press its number.",
    "grade": "Make up each player's points: type a number and #. The Judge's big button confirms.",
    "advance": "Drag each piece along the path, or type the squares and #. "
    "The Judge's big button confirms.",
    "uncover": "Drag the glowing square to any player's pad to find its surprise.",
}


class AdigmaTop(Top[Adigma]):
    def __init__(self, game: Adigma, sensed: Adigma, random: Random) -> None:
        super().__init__(game, sensed, random)
        count = len(game.settings.squares)
        self._numbers = dict(enumerate(random.sample(range(1, count + 1), count), start=1))
        """The printed number of the square at each position."""
        self._turned: int | None = None
        self._readers: dict[str, Seat] = {}
        """Who last had each envelope, and so has it in hand when no sensor does."""

    def follow(self, glance: Glance) -> Sequence[str]:
        scene: Scene | None = glance.view.scene
        if scene:
            for square in scene.uncovered:  # a number may have been typed or drawn
                self._swap_in(square.number, square.position)
            if self._turned != scene.uncovering:
                self._turned = None
        return ()

    def notice(self, glance: Glance, words: Sequence[str]) -> None:
        if words[0] == "put" and words[1] in ENVELOPE.things:
            self._readers[words[1]] = split(words[2])[1]

    def lay(self, glance: Glance) -> Layout:
        view = glance.view
        items = (*self._squares(glance), *self._pieces(view), *self._envelopes(glance))
        untidy = view.phase in ("lobby", "prepare") and self.do_chore(glance)
        chore = "Put the envelopes back" if untidy else ""
        cloth = {"destination": self.game.settings.destination}
        return Layout(items, _tip(view), chore, cloth)

    def move(self, glance: Glance, item: Item, spot: str) -> Sequence[str]:
        number, (where, there) = split(item.id)[1], split(spot)
        if item.kind == "envelope":
            self._readers[item.id] = 0 if where == "dock" else there
            place = "dock" if where == "dock" else spot
            return [f"lift {item.id}" if where == "hand" else f"put {item.id} {place}"]
        if item.kind == "piece":
            start = next(p.square for p in glance.view.scene.players if p.seat == number)
            return [_typing(glance.view, number, there - start)]
        self._turned, printed = number, self._numbers[number]
        if where != "pad":
            return ()
        if printed > len(self.sensed.settings.squares):
            return [_typing(glance.view, there, printed)]
        return [f"tap square-{printed} {spot}"]

    def do_chore(self, glance: Glance) -> Sequence[str]:
        return [f"put {each} dock" for each in ENVELOPE.things if glance.places.get(each) != "dock"]

    def _swap_in(self, number: int, position: int) -> None:
        other = next(at for at, its in self._numbers.items() if its == number)
        self._numbers[other], self._numbers[position] = self._numbers[position], number

    def _envelopes(self, glance: Glance) -> Iterator[Item]:
        scene: Scene | None = glance.view.scene
        states = {each.number: each for each in scene.envelopes} if scene else {}
        for number, thing in enumerate(ENVELOPE.things, start=1):
            reader, state = self._readers.get(thing), states.get(number)
            place = glance.places.get(thing) or (hand(reader) if reader else f"loose-{number}")
            at = dock(number) if place == "dock" else place
            goes = tuple(spot for spot in (*PADS, dock(number), *map(hand, SEATS)) if spot != at)
            look = {"number": number, "holder": state and state.holder}
            free = bool(state and state.free and not glance.view.menu)
            yield Item(thing, "envelope", f"Envelope {number}", at, goes, free, look)

    def _squares(self, glance: Glance) -> Iterator[Item]:
        scene: Scene | None = glance.view.scene
        bare = {square.position for square in scene.uncovered} if scene else set()
        asked = scene.uncovering if scene else None
        for position, number in self._numbers.items():
            home, on_pad = f"path-{position}", glance.places.get(f"square-{number}")
            label = f"Square {position}"
            look: dict[str, object] = {"position": position}
            face_up = position in bare or position == self._turned
            if face_up:
                label, look = self._face(label, number, position)
            wanted = position == asked and not on_pad
            goes = (*PADS, *(() if face_up else (home,))) if wanted else ()
            yield Item(f"square-at-{position}", "square", label, on_pad or home, goes, wanted, look)

    def _face(self, label: str, number: int, position: int) -> tuple[str, dict[str, object]]:
        surprise = self.game.settings.squares[number - 1]
        look = {"position": position, "number": number, "surprise": surprise}
        return f"{label}, number {number}: {named(path.caption(surprise), {})}", look

    def _pieces(self, view: View) -> Iterator[Item]:
        if view.scene is None:
            yield from (_piece(view, seat.number, 0) for seat in view.joined)
            return
        for player in view.scene.players:
            buying = view.phase == "advance"
            yield _buyer(view, player) if buying else _piece(view, player.seat, player.square)


def _tip(view: View) -> str:
    if view.phase == "solve" and view.scene.challenges:
        oldest = view.scene.challenges[0]
        name = view.seat(oldest.seat).name
        if oldest.status == "running":
            return f"Drag envelope {oldest.envelope} to {name}'s pad, or let the sand run out."
        return f"{view.headline} Drag it to {name}'s pad."
    if view.phase == "solve" and any(seat.question.offers(BIG) for seat in view.joined):
        return "Somebody has had all five. Their big button shouts, and ends the race."
    return _TIPS.get(view.phase, "")


def _buyer(view: View, player: PlayerScene) -> Item:
    """It stands where its entry would take it."""
    ask = None if view.menu else view.seat(player.seat).question.number
    reach = range(ask.low, ask.high + 1) if ask else ()
    goes = tuple(f"path-{player.square + steps}" for steps in reach if steps != (player.entry or 0))
    return _piece(view, player.seat, player.square + (player.entry or 0), goes, player.waited_for)


def _piece(
    view: View, seat: Seat, square: int, goes: tuple[str, ...] = (), wanted: bool = False
) -> Item:
    label = f"{view.seat(seat).name}'s piece"
    return Item(f"piece-{seat}", "piece", label, f"path-{square}", goes, wanted, {"seat": seat})


def _typing(view: View, seat: Seat, number: int) -> str:
    return f"keys {seat} {'*' if view.seat(seat).typed else ''}{number}#"


TOP = AdigmaTop
