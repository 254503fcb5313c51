"""One round's cards on the virtual table: the deal, the hands, the passes and the played ones.

Cards are followed by their slot in the shuffled deck. When the game hears of a card that its
player does not hold, from a keypad or a demo, faces change slots so that the player did hold it.
"""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from tablekeeper.api.places import Seat, split
from tablekeeper.games.mediums.settings import CARDS, DEALT
from tablekeeper.games.mediums.state import Card

DECK = tuple(f"{colour}-{n}" for colour, count in CARDS.items() for n in range(1, count + 1))

Hands = dict[Seat, list[int]]


class _Undone(Struct):
    """A card that was taken back, and all that had followed from it."""

    slot: int
    hands: Hands
    given: Hands
    passed_at: list[int]


class Cards(Struct):
    """Where each card of a round is. It is stored, since the game never knows the hands."""

    order: list[Seat]
    """That of play, from the round's first player."""
    faces: list[str]
    history: list[Hands]
    """The hands before each card that has been played, and then as they are now."""
    played: list[int] = []
    given: Hands = {}
    """What each seat has put forward for the pass that is being made."""
    passing: int = 0
    passed_at: list[int] = []
    """How many cards had been played at each pass that is done."""
    undone: list[_Undone] = []
    """The next card to be redone is last."""

    @classmethod
    def deal(cls, order: list[Seat], random: Random) -> "Cards":
        hands = {seat: list(range(n, DEALT, len(order))) for n, seat in enumerate(order)}
        return cls(order, random.sample(DECK, len(DECK)), [hands])

    @property
    def hands(self) -> Hands:
        return self.history[-1]

    @property
    def next_to_play(self) -> Seat | None:
        return self.order[len(self.played) % len(self.order)] if len(self.played) < DEALT else None

    def receiver(self, seat: Seat) -> Seat:
        return self.order[self.order.index(seat) - 1]

    def count_played(self, colour: str) -> int:
        return sum(split(self.faces[slot])[0] == colour for slot in self.played)

    def follow(self, cards: Sequence[Card]) -> None:
        """Play or take back cards, until these are the ones that have been played."""
        while len(self.played) > len(cards):
            slot, hands = self.played.pop(), self.history.pop()
            self.undone.append(_Undone(slot, hands, self.given, self.passed_at))
            self.passed_at = [count for count in self.passed_at if count <= len(self.played)]
            self.given, self.passing = {}, 0
        for card in cards[len(self.played) :]:
            if self.undone and self._shows(self.undone[-1].slot, card):
                self._redo(self.undone.pop())
            else:
                self.undone = []
                self.play(self.bring(self.order[len(self.played) % len(self.order)], card))

    def call_pass(self, passes: Sequence[tuple[int, int]]) -> None:
        """Each of `passes` is a size of hand, and the cards that all then give."""
        hand, uneven = divmod(DEALT - len(self.played), len(self.order))
        is_due = not uneven and len(self.played) not in self.passed_at
        self.passing = dict(passes).get(hand, 0) if is_due else 0

    def play(self, slot: int) -> None:
        self.finish_pass(keeping=slot)
        self.played.append(slot)
        self.history.append({s: [n for n in held if n != slot] for s, held in self.hands.items()})

    def give(self, seat: Seat, slot: int) -> None:
        self.given.setdefault(seat, []).append(slot)
        if not any(map(self.owed, self.order)):
            self.finish_pass()

    def owed(self, seat: Seat) -> int:
        return self.passing - len(self.given.get(seat, ()))

    def finish_pass(self, keeping: int | None = None) -> None:
        """Choose for those who have not chosen, and hand the cards over."""
        if not self.passing:
            return
        gifts = {}
        for seat, held in self.hands.items():
            given = [slot for slot in self.given.get(seat, ()) if slot != keeping]
            rest = [slot for slot in held if slot not in (*given, keeping)]
            gifts[seat] = [*given, *rest][: self.passing]  # the faces are shuffled already
        for seat, gift in gifts.items():
            self.hands[seat] = [slot for slot in self.hands[seat] if slot not in gift]
            self.hands[self.receiver(seat)] += gift
        self.passed_at.append(len(self.played))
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

    def _shows(self, slot: int, card: Card) -> bool:
        colour, number = split(self.faces[slot])
        return card.colour == colour and (card.number or number) == number

    def _redo(self, undone: _Undone) -> None:
        self.played.append(undone.slot)
        self.history.append(undone.hands)
        self.given, self.passed_at, self.passing = undone.given, undone.passed_at, 0

    def _swap(self, slot: int, into: int) -> int:
        self.faces[slot], self.faces[into] = self.faces[into], self.faces[slot]
        return into
