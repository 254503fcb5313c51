"""Game clocks as a person with eight stopwatches would keep them. It shares no code with the game.

The game charges a turn when it ends. This instead moves every hand on by each tenth of a second,
and undoes a step by putting back a photograph.
"""

from copy import deepcopy
from dataclasses import dataclass, field

TENTHS = 10


@dataclass
class Watch:
    left: int | None
    used: int = 0
    turns: int = 0
    flag: bool = False
    out: bool = False


@dataclass
class Desk:
    watches: dict
    turn: int | None = None
    grace: int = 0
    way: int = 1
    film: list = field(default_factory=list)
    """The running watch as it stood before each tenth of this turn."""


class Timekeeper:
    def __init__(self, rules, seats):
        self.rules = rules
        self.paused = False
        self.alarms = 0
        self._past, self._future = [], []
        at_first = {"turn": self._allowance, "game": self._allowance, "save": lambda seat: 0}
        wind = at_first.get(rules["clock"], lambda seat: None)
        self.desk = Desk({seat: Watch(wind(seat)) for seat in seats})
        if rules["order"] != "buzzer":
            self._give(seats[0])

    def wait(self, tenths):
        desk = self.desk
        for _ in range(0 if self.paused or desk.turn is None else tenths):
            watch = desk.watches[desk.turn]
            desk.film.append((watch.left, watch.used, watch.flag, desk.grace))
            watch.used += 1
            if desk.grace:
                desk.grace -= 1
            elif watch.left is not None:
                watch.left -= 1
                self.alarms += watch.left == 0
                watch.flag = watch.left <= 0

    def press(self, seat):
        order, turn = self.rules["order"], self.desk.turn
        if seat == turn and order != "buzzer":
            self.glass()
        elif self.paused or self.desk.watches[seat].out:
            return
        elif order == "free" or (order == "buzzer" and turn is None):
            self._step()
            self._take_back()
            self._give(seat)

    def glass(self):
        if not self.paused and (self.desk.turn or self.rules["order"] == "buzzer"):
            self._step()
            self._pass_on()

    def score(self):
        if not self.paused:
            self._step()

    def reverse(self):
        if not self.paused and self.rules["order"] == "clockwise" and len(self.desk.watches) > 2:
            self._step()
            self.desk.way *= -1

    def drop_out(self, seat):
        still_in = [each for each, watch in self.desk.watches.items() if not watch.out]
        if not self.paused and seat in still_in and len(still_in) > 1:
            self._step()
            self.desk.watches[seat].out = True
            if seat == self.desk.turn:
                self._pass_on()

    def undo(self):
        if self._past:
            self._future.append((self._past[-1], self.desk))
            self.desk = deepcopy(self._past.pop())

    def redo(self):
        if self._future:
            before_the_step, self.desk = self._future.pop()
            self._past.append(before_the_step)

    def power_cut(self, tenths_given_back):
        assert 0 <= tenths_given_back <= (0 if self.paused else 10 * TENTHS)
        self.paused, desk = True, self.desk
        for _ in range(tenths_given_back):
            watch = desk.watches[desk.turn]
            watch.left, watch.used, watch.flag, desk.grace = desk.film.pop()

    def _allowance(self, seat):
        return (self.rules["seconds"] + self.rules["extra_seconds"].get(seat, 0)) * TENTHS

    def _give(self, seat):
        desk, watch, clock = self.desk, self.desk.watches[seat], self.rules["clock"]
        if clock == "turn" or (clock == "save" and watch.left < 0):
            watch.left = 0
        if clock in ("turn", "save"):
            watch.left += self._allowance(seat)
            watch.flag = False
        desk.turn, desk.grace = seat, self.rules["delay_seconds"] * TENTHS * (clock == "game")
        desk.film = []

    def _take_back(self):
        if watch := self.desk.watches.get(self.desk.turn):
            watch.turns += 1
            if self.rules["clock"] == "game" and not watch.flag:
                watch.left += self.rules["increment_seconds"] * TENTHS
        self.desk.turn = None

    def _pass_on(self):
        desk, chair = self.desk, self.desk.turn
        self._take_back()
        while self.rules["order"] == "clockwise" and desk.turn is None:
            chair = (chair - 1 + desk.way) % 8 + 1
            if chair in desk.watches and not desk.watches[chair].out:
                self._give(chair)

    def _step(self):
        self._past.append(deepcopy(self.desk))
        self._future.clear()
