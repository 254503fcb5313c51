"""The Mediums on the virtual table: four boards with their tokens, and a deck that it deals."""

from collections.abc import Iterator, Sequence
from random import Random

from tablekeeper.api.places import Seat, pad, split
from tablekeeper.api.view import View
from tablekeeper.api.virtual_layout import Glance, Item, Layout, Top, hand
from tablekeeper.errors import counted
from tablekeeper.games.mediums.game import Mediums
from tablekeeper.games.mediums.scene import Scene
from tablekeeper.games.mediums.settings import CARDS, CENTRE
from tablekeeper.games.mediums.state import Card
from tablekeeper.games.mediums.web.top_cards import DECK, Cards
from tablekeeper.games.mediums.web.top_tokens import Tokens


class MediumsTop(Top[Mediums]):
    def __init__(self, game: Mediums, sensed: Mediums, random: Random) -> None:
        super().__init__(game, sensed, random)
        self._seed = random.random()
        self._deals: dict[int, Cards] = {}
        self._tokens = Tokens(None, frozenset(), ())
        self._looked = False
        self._round: int | None = None
        """The round for which the tokens were last set out."""

    def follow(self, glance: Glance) -> Sequence[str]:
        view = glance.view
        scene: Scene | None = view.scene
        if not self._looked:
            self._tokens = Tokens(scene, glance.tokens, self.sensed.spaces)
            self._looked, self._round = True, view.round
        if scene:
            self._cards(view).follow(scene.cards, scene.to_pass)
        if view.menu:  # what moves in a pause would be listed as moved
            return ()
        typed = self._tokens.note(scene)
        if scene and not scene.cards and self._round != view.round:
            typed = dict.fromkeys(self._tokens.spaces, CENTRE)
        self._round = view.round
        return () if glance.watching else self._tokens.tidy(typed)

    def notice(self, glance: Glance, words: Sequence[str]) -> None:
        if (scene := glance.view.scene) is None:
            return
        cards = self._cards(glance.view)
        cards.finish_pass()
        match words:
            case "token", colour, space, "on":
                self._tokens.arrive(scene, colour, int(space))
            case "token", colour, space, "off":
                self._tokens.leave(colour, int(space))
            case "put", thing, place if thing in DECK and cards.hands.get(split(place)[1]):
                cards.bring(split(place)[1], Card(*split(thing)))

    def lay(self, glance: Glance) -> Layout:
        view = glance.view
        cloth = [
            {
                "colour": board.colour,
                "cards": CARDS[board.colour],
                "spaces": [{"number": n, "bonus": board.bonus(n)} for n in board.spaces],
            }
            for board in self.game.settings.boards.values()
        ]
        if view.scene is None:
            return Layout(tuple(_face_down(slot, "deck") for slot in range(len(DECK))), cloth=cloth)
        passing = self._cards(view).passing
        items = (*self._lay_cards(glance), *self._lay_tokens(view))
        return Layout(items, _tip(view, passing), "Pass for everyone" if passing else "", cloth)

    def move(self, glance: Glance, item: Item, spot: str) -> Sequence[str]:
        if item.kind == "token":
            return self._tokens.move((item.look["colour"], item.look["seat"]), split(spot)[1])
        cards, slot = self._cards(glance.view), split(item.id)[1]
        if split(spot)[0] == "pad":
            return [f"tap {cards.faces[slot]} {spot}"]
        cards.give(split(item.at)[1], slot)
        return ()

    def do_chore(self, glance: Glance) -> Sequence[str]:
        self._cards(glance.view).finish_pass()
        return ()

    def _cards(self, view: View) -> Cards:
        number, seats = view.round or 0, [player.seat for player in view.scene.players]
        if number not in self._deals:
            first = seats.index(view.scene.first)
            order = seats[first:] + seats[:first]
            self._deals[number] = Cards(order, Random(self._seed + number))
        return self._deals[number]

    def _lay_cards(self, glance: Glance) -> Iterator[Item]:
        cards = self._cards(glance.view)
        holders = {slot: seat for seat, held in cards.hands.items() for slot in held}
        for slot in sorted(range(len(DECK)), key=lambda slot: DECK.index(cards.faces[slot])):
            face, seat = cards.faces[slot], holders.get(slot)
            if face in glance.places:
                yield _face_up(slot, face, glance.places[face])
            elif slot in cards.played:
                yield _face_up(slot, face, f"played-{split(face)[0]}")
            elif seat and slot not in cards.given.get(seat, ()) and not glance.watching:
                yield _held(glance.view, cards, seat, slot)
            else:
                given = seat and slot in cards.given.get(seat, ())
                owner = cards.receiver(seat) if seat and given else seat
                yield _face_down(slot, hand(owner) if owner else "deck")

    def _lay_tokens(self, view: View) -> Iterator[Item]:
        move, boards = view.scene.move, self.game.settings.boards
        for (colour, seat), space in self._tokens.spaces.items():
            free = [n for n in boards[colour].spaces if not self._tokens.on(colour, n)]
            goes = tuple(f"space-{colour}-{n}" for n in (*free, CENTRE) if n != space)
            mover = move and (move.colour, move.seat) == (colour, seat) and not move.reading.space
            label = f"{view.seat(seat).name}'s {colour} token"
            at, look = f"space-{colour}-{space}", {"colour": colour, "seat": seat, "space": space}
            yield Item(f"token-{colour}-{seat}", "token", label, at, goes, bool(mover), look)


def _held(view: View, cards: Cards, seat: Seat, slot: int) -> Item:
    goes: tuple[str, ...]
    if cards.owed(seat):
        goes, wanted = (pad(seat), hand(cards.receiver(seat))), False
    else:
        offers = view.seat(seat).question.actions
        goes, wanted = (pad(seat),), any(offer.icon.startswith("card") for offer in offers)
    return _face_up(slot, cards.faces[slot], hand(seat), goes, wanted)


def _face_up(
    slot: int, face: str, at: str, goes: tuple[str, ...] = (), wanted: bool = False
) -> Item:
    colour = split(face)[0]
    label = f"{colour.capitalize()} card"
    return Item(f"card-{slot}", "card", label, at, goes, wanted, {"colour": colour})


def _face_down(slot: int, at: str) -> Item:
    return Item(f"card-{slot}", "card", "A card, face down", at)


def _tip(view: View, passing: int) -> str:
    scene: Scene = view.scene
    if view.phase != "play":
        return "Any big button clears the boards and deals again." if view.phase != "over" else ""
    if scene.move and scene.move.reading.status not in ("unmoved", "moved"):
        return ""  # the headline says what to put where
    if scene.move and not scene.move.reading.space:
        name, colour = view.seat(scene.move.seat).name, scene.move.colour
        return f"Drag {name}'s token to the number of {colour} cards that they expect."
    if passing:
        return f"Drag {counted(passing, 'card')} from each hand to the player on its right."
    if scene.next_to_play:
        return f"Drag a card from {view.seat(scene.next_to_play).name}'s hand to their pad."
    return ""


TOP = MediumsTop
