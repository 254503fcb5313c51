"""The Mediums."""

from .game import Game, Refused

CARDS = {"red": 6, "blue": 8, "green": 10, "yellow": 12}
DEALT = 24


class Mediums(Game):
    players = range(2, 5)

    def __init__(self, seats, first, house, world):
        super().__init__(seats, first)
        self.house = house
        self._deal(first, world)

    def _deal(self, first, world):
        self.phase = "play"
        self.first = self.turn = first
        self.began = world.landings
        self.played = dict.fromkeys(CARDS, 0)
        self.tagged = set()
        self.moving = None
        #: A token may be this turn's move if it landed since the card, or ahead of it.
        self.card_came, self.ahead = 0, set()
        self.unanswered = []
        self.tokens = {colour: dict.fromkeys(self.seats, 0) for colour in CARDS}

    def after(self, seat):
        return self.seats[(self.seats.index(seat) + 1) % len(self.seats)]

    @property
    def asking(self):
        if self.phase == "tally":
            return self.unanswered[0][0] or self.first
        return self.turn if self.phase == "play" else self.first

    def confirms_by_table_key(self):
        return self.phase == "scored"

    def asks_number(self, seat):
        mover = self.phase == "play" and bool(self.moving) and seat == self.turn
        return mover or self.phase == "tally"

    def token_landed(self, colour, space, _world):
        playing = self.phase == "play" and not self.house.light
        if playing and not self.moving and space not in self.tokens[colour].values():
            self.ahead.add((colour, space))

    def key(self, seat, key, world):
        if self.house.light and (self.phase, key) == ("play", "#"):
            self.phase = "tally"
            self.unanswered = [(0, colour) for colour in ("red", "blue", "green")]
            self.unanswered += [(seat, colour) for seat in self.seats for colour in CARDS]
            self.answered = {}
            return self.STEP
        if self.phase != "play" or key not in "1234" or self.house.light:
            raise Refused("wrong-phase")
        return self._card(seat, list(CARDS)[int(key) - 1], None, world)

    def nothing_typed(self, seat, world):
        if self.phase == "tally":
            raise Refused("nothing-typed")
        return self.number(seat, self._sensed(world))

    def nothing_to_clear(self, typist):
        """In the tally, `*` takes back the typist's own latest answer."""
        if self.phase != "tally":
            return None
        if not self.answered.get(typist):
            raise Refused("wrong-phase")
        seat, colour = question = self.answered[typist].pop()
        self.unanswered.append(question)
        self.unanswered.sort(key=lambda each: (each[0], list(CARDS).index(each[1])))
        if seat:
            self.tokens[colour][seat] = 0
        else:
            self.played[colour] = self.played["yellow"] = 0
        return self.STEP

    def _answer(self, typist, number):
        own = [each for each in self.unanswered if each[0] in (0, typist)]
        seat, colour = question = (own or self.unanswered)[0]
        if seat:
            self._put(seat, colour, number)
        else:
            self._count(colour, number)
        self.unanswered.remove(question)
        self.answered.setdefault(typist, []).append(question)
        if not self.unanswered:
            self._score()
        return self.STEP

    def _count(self, colour, number):
        later = list(CARDS)[list(CARDS).index(colour) + 1 :]
        rest = DEALT - sum(self.played.values()) - number
        if number > CARDS[colour] or not 0 <= rest <= sum(CARDS[each] for each in later):
            raise Refused("out-of-range")
        self.played[colour] = number
        if colour == "green":
            self.played["yellow"] = rest

    def _put(self, seat, colour, space):
        if space and space not in self.house.spaces(colour):
            raise Refused("no-such-space")
        if space and space in self.tokens[colour].values():
            raise Refused("space-taken")
        self.tokens[colour][seat] = space

    def number(self, seat, space):
        if self.phase == "tally":
            return self._answer(seat, space)
        if space == self.tokens[self.moving][self.turn]:
            raise Refused("must-move")
        self._put(self.turn, self.moving, space)
        self.turn, self.moving, self.ahead = self.after(self.turn), None, set()
        if sum(self.played.values()) == DEALT:
            self._score()
        return self.STEP

    def press(self, _seat, world):
        if self.phase != "scored":
            raise Refused("wrong-phase")
        self.round += 1
        self._deal(self.after(self.first), world)
        return self.STEP

    def wants(self, thing):
        return self.phase == "play" and not self.house.light and thing.split("-")[0] in CARDS

    def arrive(self, seat, thing, world):
        return self._card(seat, thing.split("-")[0], thing, world)

    def _card(self, seat, colour, tag, world):
        follows = self.moving and sum(self.played.values()) < DEALT and self.after(self.turn)
        if seat not in (self.turn, follows):
            raise Refused("not-your-turn")
        if tag and tag in self.tagged:
            raise Refused("card-played")
        if self.played[colour] == CARDS[colour]:
            raise Refused("colour-exhausted")
        if self.moving and seat == self.turn:
            raise Refused("must-move")
        if self.moving:
            self.number(self.turn, self._sensed(world))
        self.played[colour] += 1
        self.tagged.add(tag)
        self.moving, self.card_came = colour, world.landings
        return self.STEP

    def _sensed(self, world):
        tokens = self.tokens[self.moving]
        covered = {n: at for (colour, n), at in world.covered.items() if colour == self.moving}
        recorded = set(tokens.values()) - {0}
        if not world.boards_answer or set(covered) == recorded:
            raise Refused("must-move")
        new = set(covered) - recorded
        others_only = set(covered) - new == recorded - {tokens[self.turn]}
        if not others_only or len(new) != 1 or covered[min(new)] <= self.began:
            raise Refused("board-differs")
        if covered[min(new)] <= self.card_came and (self.moving, min(new)) not in self.ahead:
            raise Refused("board-differs")
        return min(new)

    def _score(self):
        for colour, cards in self.played.items():
            board = self.house.boards[colour]
            for seat, space in self.tokens[colour].items():
                if space and cards in self.house.spaces(colour):
                    row = {0: (3, 4, 5), 1: (1, 2, 3)}.get(abs(space - cards), (-1, -2, -3))
                    self.score[seat] += row[
                        (space in board["single"]) + 2 * (space in board["double"])
                    ]
        self.phase = "scored"
        if self.round == len(self.seats):
            self.end()
            self.winners = self.best_of(self.seats)

    def fields(self):
        playing, players = self.phase == "play", len(self.seats)
        hand = (DEALT - sum(self.played.values())) / players
        passing = playing and hand in self.house.passes[players]
        return {
            "turn": self.turn if playing and not self.house.light else None,
            "played": self.played,
            "pass": hand // 2 if passing else None,
        }

    def seat_fields(self, seat):
        return {"tokens": {colour: self.tokens[colour][seat] for colour in CARDS}}
