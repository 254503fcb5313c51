"""One round's cards on the virtual table: the deal, the hands, the passes and the played ones.

Cards are followed by their slot in the shuffled deck. When the game hears of a card that its
player does not hold, from a keypad or a demo, faces change slots so that the player did hold it.
"""

from collections.abc import Sequence
from random import Random

from tablekeeper.api.places import Seat, split
from tablekeeper.games.mediums.settings import CARDS, DEALT
from tablekeeper.games.mediums.state import Card

DECK = tuple(f"{colour}-{n}" for colour, count in CARDS.items() for n in range(1, count + 1))

Hands = dict[Seat, list[int]]


class Cards:
    def __init__(self, order: Sequence[Seat], random: Random) -> None:
        """`order` is that of play, from the round's first player."""
        self.faces = random.sample(DECK, len(DECK))
        self.played: list[int] = []
        self.given: Hands = {}
        """What each seat has put forward for the pass that is being made."""
        self.passing = 0
        self._order = order
        self._random = random
        self._passed: set[int] = set()
        self._history = [{s: list(range(i, DEALT, len(order))) for i, s in enumerate(order)}]

    @property
    def hands(self) -> Hands:
        return self._history[-1]

    def receiver(self, seat: Seat) -> Seat:
        return self._order[self._order.index(seat) - 1]

    def follow(self, cards: Sequence[Card], to_pass: int | None) -> None:
        while len(self.played) > len(cards):  # undone
            self._passed.discard(len(self.played))
            self.played.pop()
            self._history.pop()
            self.given, self.passing = {}, 0
        for card in cards[len(self.played) :]:
            self._play(card)
        self.passing = 0 if len(cards) in self._passed else to_pass or 0

    def give(self, seat: Seat, slot: int) -> None:
        self.given.setdefault(seat, []).append(slot)
        if not any(map(self.owed, self._order)):
            self.finish_pass()

    def owed(self, seat: Seat) -> int:
        return self.passing - len(self.given.get(seat, ()))

    def finish_pass(self, keeping: int | None = None) -> None:
        """Choose at random for those who have not chosen, and hand the cards over."""
        if not self.passing:
            return
        gifts = {}
        for seat, held in self.hands.items():
            given = [slot for slot in self.given.get(seat, ()) if slot != keeping]
            rest = [slot for slot in held if slot not in (*given, keeping)]
            gifts[seat] = given + self._random.sample(rest, self.passing - len(given))
        for seat, gift in gifts.items():
            self.hands[seat] = [slot for slot in self.hands[seat] if slot not in gift]
            self.hands[self.receiver(seat)] += gift
        self._passed.add(len(self.played))
        self.given, self.passing = {}, 0

    def bring(self, seat: Seat, card: Card) -> int:
        """The slot of that card, which is now in the seat's hand."""
        held = self.hands[seat]
        unplayed = [slot for slot in (*held, *range(len(DECK))) if slot not in self.played]
        slot = next(each for each in unplayed if split(self.faces[each])[0] == card.colour)
        if card.number:
            named = self.faces.index(f"{card.colour}-{card.number}")
            slot = named if named in held else self._swap(named, slot)
        return slot if slot in held else self._swap(slot, held[0])

    def _swap(self, slot: int, into: int) -> int:
        self.faces[slot], self.faces[into] = self.faces[into], self.faces[slot]
        return into

    def _play(self, card: Card) -> None:
        seat = self._order[len(self.played) % len(self._order)]
        slot = self.bring(seat, card)
        self.finish_pass(keeping=slot)
        self.played.append(slot)
        self._history.append({s: [n for n in held if n != slot] for s, held in self.hands.items()})
