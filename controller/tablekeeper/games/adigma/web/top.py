"""Adigma on the virtual table: five envelopes, a shuffled path, and the pieces on it."""

from collections.abc import Iterator, Sequence
from random import Random

from tablekeeper.api.places import PADS, SEATS, TABLE_PAD, Seat, dock, pad, split
from tablekeeper.api.questions import BIG
from tablekeeper.api.text import Text, _, who
from tablekeeper.api.view import View
from tablekeeper.api.virtual_layout import Glance, Item, Layout, Top, hand
from tablekeeper.games.adigma import path
from tablekeeper.games.adigma.game import Adigma
from tablekeeper.games.adigma.scene import PlayerScene, Scene
from tablekeeper.games.adigma.state import ENVELOPE

_DOCK = "dock"
_TIPS = {
    "prepare": _("The cards are only pretend here. Press # on the Judge's keypad to begin."),
    "solve": _(
        "Drag each envelope to a player's pad, then back to its dock."
        " To challenge for a taken one, press its number."
    ),
    "grade": _(
        "Make up each player's points: type a number and #. The Judge's big button confirms."
    ),
    "advance": _(
        "Drag each piece along the path, or type the squares and #."
        " The Judge's big button confirms."
    ),
    "uncover": _("Drag the glowing square to any pad to find its surprise."),
}
_LIGHT_TIP = _("Nobody tracks the envelopes. GLASS turns the hourglass, and a big button shouts.")


class AdigmaTop(Top[Adigma]):
    """Knows the shuffled path, and who has an envelope in hand."""

    def __init__(self, game: Adigma, sensed: Adigma, random: Random) -> None:
        super().__init__(game, sensed, random)
        count = len(game.settings.squares)
        self._numbers = dict(enumerate(random.sample(range(1, count + 1), count), start=1))
        """The printed number of the square at each position."""
        self._turned: int | None = None
        self._readers: dict[str, Seat] = {}
        """Who last had each envelope, and so has it in hand when no sensor does."""
        self._holders: dict[str, Seat | None] = {}
        self._taken_by_key: set[str] = set()
        """Shown in their holders' hands, though their docks still sense them.

        Really lifting them would leave them out at the next release, for players on phones.
        """

    def follow(self, glance: Glance) -> Sequence[str]:
        scene: Scene | None = glance.view.scene
        if scene is None:
            return ()
        for square in scene.uncovered:  # a number may have been typed or drawn
            self._swap_in(square.number, square.position)
        if self._turned != scene.uncovering:
            self._turned = None
        return list(self._follow_holders(glance, scene))

    def notice(self, glance: Glance, words: Sequence[str]) -> None:
        if words[0] in ("put", "lift") and words[1] in ENVELOPE.things:
            self._taken_by_key.discard(words[1])
            if words[0] == "put":
                self._readers[words[1]] = split(words[2])[1]

    def lay(self, glance: Glance) -> Layout:
        view = glance.view
        items = (*self._squares(glance), *self._pieces(view), *self._envelopes(glance))
        untidy = view.phase in ("lobby", "prepare") and self.do_chore(glance)
        chore = _("Put the envelopes back") if untidy else ""
        cloth = {"destination": self.game.settings.destination}
        challenges = view.scene.challenges if view.scene else ()
        return Layout(
            items, _tip(view), chore, cloth, pad_of=challenges[0].seat if challenges else None
        )

    def move(self, glance: Glance, item: Item, spot: str) -> Sequence[str]:
        number, (where, there) = split(item.id)[1], split(spot)
        if item.kind == "envelope":
            self._readers[item.id] = 0 if where == _DOCK else there
            self._taken_by_key.discard(item.id)
            place = _DOCK if where == _DOCK else spot
            lift = where == "hand" or glance.places.get(item.id) == place
            return [f"lift {item.id}"] * lift + [f"put {item.id} {place}"] * (where != "hand")
        if item.kind == "piece":
            start = next(p.square for p in glance.view.scene.players if p.seat == number)
            return [_typing(glance.view, number, there - start)]
        self._turned, printed = number, self._numbers[number]
        if where == "path":
            return ()
        if printed > len(self.sensed.settings.squares):
            return [_typing(glance.view, there or glance.view.joined[0].number, printed)]
        return [f"tap square-{printed} {spot}"]

    def do_chore(self, glance: Glance) -> Sequence[str]:
        return [f"put {each} dock" for each in ENVELOPE.things if glance.places.get(each) != _DOCK]

    def _follow_holders(self, glance: Glance, scene: Scene) -> Iterator[str]:
        """An envelope that is taken by a key goes to the hand of whoever took it."""
        holders = {ENVELOPE.things[each.number - 1]: each.holder for each in scene.envelopes}
        self._taken_by_key &= {thing for thing, holder in holders.items() if holder}
        for thing, holder in holders.items():
            place = glance.places.get(thing)
            if holder and holder != self._holders.get(thing) and place != pad(holder):
                self._readers[thing] = holder
                if place == _DOCK:
                    self._taken_by_key.add(thing)
                elif place and not (glance.watching or glance.view.menu):
                    yield f"lift {thing}"
        self._holders = holders

    def _swap_in(self, number: int, position: int) -> None:
        other = next(at for at, its in self._numbers.items() if its == number)
        self._numbers[other], self._numbers[position] = self._numbers[position], number

    def _envelopes(self, glance: Glance) -> Iterator[Item]:
        scene: Scene | None = glance.view.scene
        states = {each.number: each for each in scene.envelopes} if scene else {}
        for number, thing in enumerate(ENVELOPE.things, start=1):
            reader, state = self._readers.get(thing), states.get(number)
            sensed = None if thing in self._taken_by_key else glance.places.get(thing)
            place = sensed or (hand(reader) if reader else f"loose-{number}")
            at = dock(number) if place == _DOCK else place
            goes = tuple(spot for spot in (*PADS, dock(number), *map(hand, SEATS)) if spot != at)
            look = {"number": number, "holder": state and state.holder}
            free = bool(state and state.free and not glance.view.menu)
            label = _("Envelope {number}", number=number)
            yield Item(thing, "envelope", label, at, goes, free, look)

    def _squares(self, glance: Glance) -> Iterator[Item]:
        scene: Scene | None = glance.view.scene
        bare = {square.position for square in scene.uncovered} if scene else set()
        asked = scene.uncovering if scene else None
        for position, number in self._numbers.items():
            home, on_pad = f"path-{position}", glance.places.get(f"square-{number}")
            face_up = position in bare or position == self._turned
            label, look = self._face(number) if face_up else (_("A square, face down"), {})
            wanted = position == asked and not on_pad
            goes = (*PADS, TABLE_PAD, *(() if face_up else (home,))) if wanted else ()
            yield Item(f"square-at-{position}", "square", label, on_pad or home, goes, wanted, look)

    def _face(self, number: int) -> tuple[Text, dict[str, object]]:
        surprise = self.game.settings.squares[number - 1]
        label = _("Number {number}: {surprise}", number=number, surprise=path.caption(surprise))
        return label, {"number": number, "surprise": surprise}

    def _pieces(self, view: View) -> Iterator[Item]:
        if view.scene is None:
            yield from (_piece(seat.number, 0) for seat in view.joined)
            return
        for player in view.scene.players:
            buying = view.phase == "advance"
            yield _buyer(view, player) if buying else _piece(player.seat, player.square)


def _tip(view: View) -> Text:
    if view.phase != "solve":
        return _TIPS.get(view.phase, "")
    if view.scene.light:
        return _LIGHT_TIP
    if view.scene.challenges:
        oldest = view.scene.challenges[0]
        number, player = oldest.envelope, who(oldest.seat)
        if oldest.status == "running":
            return _(
                "Drag envelope {number} to {player}'s pad, or let the sand run out.",
                number=number,
                player=player,
            )
        return _("Drag envelope {number} to {player}'s pad.", number=number, player=player)
    if any(seat.question.offers(BIG) for seat in view.joined):
        return _("Somebody has had all five. Their big button shouts, and ends the race.")
    return _TIPS["solve"]


def _buyer(view: View, player: PlayerScene) -> Item:
    """It stands where its entry would take it."""
    ask = None if view.menu else view.seat(player.seat).question.number
    reach = range(ask.low, ask.high + 1) if ask else ()
    goes = tuple(f"path-{player.square + steps}" for steps in reach if steps != (player.entry or 0))
    return _piece(player.seat, player.square + (player.entry or 0), goes, player.waited_for)


def _piece(seat: Seat, square: int, goes: tuple[str, ...] = (), wanted: bool = False) -> Item:
    label = _("{player}'s piece", player=who(seat))
    return Item(f"piece-{seat}", "piece", label, f"path-{square}", goes, wanted, {"seat": seat})


def _typing(view: View, seat: Seat, number: int) -> str:
    return f"keys {seat} {'*' if view.seat(seat).typed else ''}{number}#"


TOP = AdigmaTop
