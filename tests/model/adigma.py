"""Adigma, phase by phase."""

from .envelopes import ENVELOPES, FREE, OUT, Envelopes
from .game import Game, Glass, Refused


class Adigma(Game):
    players = range(2, 6)

    def __init__(self, seats, judge, house, _world):
        super().__init__(seats, judge)
        self.judge = judge
        self.house = house
        self.destination = len(house.squares) + 1
        self.square = dict.fromkeys(self.seats, 0)
        self.uncovered = {}
        self._begin("prepare")

    def _begin(self, phase):
        self.phase = phase
        self.envelopes = Envelopes(self.seats, self.house)
        self.hand_glass = None
        self.entries = {}
        self.refused_shout = None

    @property
    def glass(self):
        return self.hand_glass or self.envelopes.glass

    @property
    def asking(self):
        return None if self.phase == "solve" else next(iter(self._unanswered()), self.judge)

    def _unanswered(self):
        asked = {"grade": self.seats, "advance": [s for s in self.seats if self.score[s]]}
        return [seat for seat in asked.get(self.phase, []) if seat not in self.entries]

    def confirms_by_table_key(self):
        return self.phase in ("grade", "advance") and not self._unanswered()

    def run_out(self):
        if self.house.light:
            self.hand_glass = None
        else:
            self.envelopes.run_out()

    def glass_button(self):
        if not (self.house.light and self.phase == "solve"):
            raise Refused("wrong-phase")
        if not (glass := self.hand_glass):
            self.hand_glass = Glass(self.house.seconds)
        elif glass.full - glass.left >= 2:
            self.hand_glass = None

    def end(self):
        self._begin("over")

    def asks_number(self, _seat):
        return self.phase in ("grade", "advance", "uncover")

    def key(self, seat, key, world):
        if self.phase == "prepare" and key == "#":
            return self._release(seat, world)
        if self.house.light and key == "#":
            return self.glass_button()
        if self.phase != "solve" or key in "678" or self.house.light:
            raise Refused("wrong-phase")
        if key == "9":
            return self._accept_shout(seat)
        self._envelope_key(seat, key)
        self.envelopes.turn_idle_glass()
        return None

    def number(self, seat, number):
        if self.phase == "uncover":
            return self._uncover(number)
        if self.phase == "grade" and number > 99:
            raise Refused("out-of-range")
        if self.phase == "advance" and number > self.score[seat]:
            raise Refused("too-few-coins")
        if self.phase == "advance" and self.square[seat] + number > self.destination:
            raise Refused("past-destination")
        self.entries[seat] = number
        return self.STEP

    def press(self, seat, _world):
        if self.phase == "solve":
            if len(self.envelopes.held[seat]) < len(ENVELOPES) and not self.house.light:
                self.refused_shout = seat
                raise Refused("envelopes-missing")
            return self._shout(seat)
        if self.phase not in ("grade", "advance"):
            raise Refused("wrong-phase")
        self._only_judge(seat)
        if self._unanswered():
            raise Refused("entries-missing")
        return self._collect() if self.phase == "grade" else self._pay_and_move()

    def roll(self, world):
        if self.phase != "uncover":
            raise Refused("wrong-phase")
        unused = [n for n in range(1, self.destination) if n not in self.uncovered.values()]
        self._uncover(unused[world.chance(len(unused))])
        return self.FINAL

    def wants(self, thing):
        wanted = {"uncover": "square", "solve": None if self.house.light else "envelope"}
        return thing.split("-")[0] == wanted.get(self.phase)

    def arrive(self, seat, thing, _world):
        number = int(thing.split("-")[1])
        if self.phase == "uncover":
            return self._uncover(number)
        self.envelopes.take(seat, number)
        self.envelopes.turn_idle_glass()
        return None

    def docked(self, envelope, inside, world):
        if self.phase != "solve" or self.house.light:
            return
        if inside:
            self.envelopes.let_go(envelope)
        elif self.envelopes.where[envelope] == FREE and set(self.seats) - world.dead_pads:
            self.envelopes.where[envelope] = OUT
        self.envelopes.turn_idle_glass()

    def _only_judge(self, seat):
        if seat != self.judge:
            raise Refused("not-judge")

    def _release(self, seat, world):
        self._only_judge(seat)
        self._begin("solve")
        if self.house.light or not set(self.seats) - world.dead_pads:
            return self.STEP
        self.envelopes.where = dict.fromkeys(ENVELOPES, OUT)
        for thing, place in world.lying:
            if place == "dock":
                self.envelopes.let_go(int(thing[-1]))
            elif self.wants(thing) and place in set(self.seats) - world.dead_pads:
                self.envelopes.take(place, int(thing[-1]))
        return self.STEP

    def _envelope_key(self, seat, key):
        envelopes = self.envelopes
        if key == "#":
            if not (own := envelopes.challenge_of(seat)):
                raise Refused("no-challenge")
            envelopes.take(seat, own.envelope)
        elif key == "*":
            envelopes.slip(seat)
        elif key != "0":
            envelopes.ask_for(seat, int(key))
        elif envelope := envelopes.holding(seat):
            envelopes.let_go(envelope)
        else:
            envelopes.withdraw(seat)

    def _accept_shout(self, seat):
        self._only_judge(seat)
        if not self.refused_shout:
            raise Refused("wrong-phase")
        return self._shout(self.refused_shout)

    def _shout(self, seat):
        self.shouter = seat
        self._begin("grade")
        return self.STEP

    def _collect(self):
        points = {seat: self.entries[self.seats[i - 1]] for i, seat in enumerate(self.seats)}
        others = [points[seat] for seat in self.seats if seat != self.shouter]
        most, fewest = points[self.shouter] > max(others), points[self.shouter] < min(others)
        for seat in self.seats:
            self.score[seat] += points[seat] + (most if seat == self.shouter else fewest)
        self._begin("advance")
        return self.STEP

    def _pay_and_move(self):
        for seat, bought in self.entries.items():
            self.score[seat] -= bought
            self.square[seat] += bought
        self._look_from_the_back()
        return self.STEP

    def _rearmost_covered(self):
        stood_on = set(self.square.values()) - {0, self.destination}
        return min(stood_on - set(self.uncovered), default=None)

    def _look_from_the_back(self):
        arrived = [seat for seat in self.seats if self.square[seat] == self.destination]
        if self._rearmost_covered():
            self._begin("uncover")
        elif arrived:
            self.end()
            self.winners = self.best_of(arrived)
        else:
            self.round += 1
            self._begin("prepare")

    def _uncover(self, printed):
        if not 1 <= printed < self.destination:
            raise Refused("no-such-square")
        if printed in self.uncovered.values():
            raise Refused("square-used")
        position = self._rearmost_covered()
        self.uncovered[position] = printed
        for seat in self.seats:
            if self.square[seat] == position:
                self._surprise(seat, *self.house.squares[printed - 1].split(" ", 1))
        self._look_from_the_back()
        return self.STEP

    def _surprise(self, seat, kind, rest=""):
        coins, square = self.score[seat], self.square[seat]
        n = int(rest) if rest.isdigit() else 0
        purses = {"double": coins * 2, "halve": coins // 2, "gain": coins + n, "lose": coins - n}
        moves = {"back": square - n, "forward": square + n, "origin": 0}
        self.score[seat] = max(0, purses.get(kind, coins))
        self.square[seat] = min(max(0, moves.get(kind, square)), self.destination)

    def fields(self):
        return {
            "challenges": [{"seat": c.seat, "envelope": c.envelope} for c in self.envelopes.queue],
            "overdue": sorted(self.envelopes.overdue),
            "uncovering": self._rearmost_covered() if self.phase == "uncover" else None,
        }

    def seat_fields(self, seat):
        return {
            "square": self.square[seat],
            "holding": self.envelopes.holding(seat),
            "held": sorted(self.envelopes.held[seat]),
        }
