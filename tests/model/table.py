"""The lobby, the menu, undo and power cuts: the table as keys and settled sensors reach it."""

from copy import deepcopy

from .adigma import Adigma
from .die import Die
from .game import Game, Glass, Refused, World
from .mediums import Mediums

GAMES = {"adigma": Adigma, "die": Die, "mediums": Mediums}
CHOICES = {"1": "adigma", "2": "die", "3": "mediums"}


class Table:
    def __init__(self, house, chance):
        self.house, self.world = house, World(chance)
        self.chosen, self.joined = "adigma", set()
        self.game = self.hand_glass = self.die = None
        self.past, self.future = [], []
        self.paused = False
        self.menu_seat = self.menu_page = self.loan = None
        self.typed = {}
        self.asks_which_seat = False
        self.lying_at_pause, self.came_in_pause = [], set()

    @property
    def phase(self):
        return self.game.phase if self.game else "lobby"

    @property
    def glass(self):
        return self.game.glass if self.game else self.hand_glass

    @property
    def asking(self):
        return self.game.asking if self.phase not in ("lobby", "over") else None

    def table_key(self, key):
        seat, asked_which_seat, self.asks_which_seat = self.asking, self.asks_which_seat, False
        if asked_which_seat:
            return self._press(int(key))
        if seat is None and self.game and key != "#":
            raise Refused("wrong-phase")
        seat = seat or (self.game.starter if self.game else min(self.joined, default=1))
        bare_enter = key == "#" and not self.typed.get(seat)
        if bare_enter and self.game and self.game.confirms_by_table_key():
            return self._press(seat)
        return self._seat_key(seat, key)

    def table_big_button(self):
        if self.asking:
            self._press(self.asking)
        else:
            self.asks_which_seat = True

    def key(self, pad, key):
        if self.paused:
            return self._menu_key(pad, key)
        seat = self._borrower(pad, spent=False)
        self._borrower(pad, spent=key == "#" or not self._asks_number(seat))
        return self._seat_key(seat, key)

    def _seat_key(self, seat, key):
        try:
            return self._play_key(seat, key)
        except Refused:
            self.typed.pop(seat, None)
            raise

    def big_button(self, pad):
        if self.paused:
            raise Refused("paused")
        return self._press(self._borrower(pad, spent=True))

    def _press(self, seat):
        if not self.game:
            return self.joined.add(seat)
        return self._seat_plays(seat, lambda: self.game.press(seat, self.world))

    def table_button(self, name):
        if name == "menu":
            return self._resume() if self.paused else self._pause()
        if self.paused:
            raise Refused("paused")
        if name == "roll" and not self.game:
            self.die = self.world.chance(6) + 1
        elif name == "roll" and self.phase != "over":
            self._play(lambda: self.game.roll(self.world))
        elif name == "glass" and not self.game:
            self.hand_glass = None if self.hand_glass else Glass(self.house.seconds)
        elif name == "glass" and self.phase != "over":
            self._play(self.game.glass_button)
        else:
            raise Refused("wrong-phase")
        return None

    def arrive(self, thing, place):
        self.world.lying.append((thing, place))
        self.came_in_pause.add((thing, place))
        if not self.paused:
            self._count(thing, place)
        else:
            self._refuse_tap_in_pause(thing)

    def _refuse_tap_in_pause(self, thing):
        if self.game and self.game.wants(thing) and not thing.startswith("envelope"):
            raise Refused("paused")

    def leave(self, thing, place):
        self.world.lying.remove((thing, place))
        if place == "dock" and self.game and not self.paused:
            self._play(lambda: self.game.docked(int(thing[-1]), False, self.world))

    def token_landed(self, colour, space):
        if self.paused:
            self.landed_in_pause.append((colour, space))
        elif self.game:
            self._play(lambda: self.game.token_landed(colour, space, self.world))

    def node_down(self, seat):
        if not self.game:
            self.joined.discard(seat)

    def pass_time(self, seconds):
        while not self.paused and self.glass and self.glass.left <= seconds:
            seconds -= self.glass.left
            if self.game:
                self.game.run_out()
            self.hand_glass = None
        if not self.paused and self.glass:
            self.glass.left -= seconds

    def power_cut(self):
        self._pause()
        if self.phase in ("lobby", "over"):
            self._resume()
        if self.glass:
            self.glass.left = self.glass.full
        # The game has not heard of what came in a pause, so it is news again at start-up.
        for thing, place in self.came_in_pause & set(self.world.lying) if self.paused else ():
            if place not in self.world.dead_pads:
                self._refuse_tap_in_pause(thing)

    def _count(self, thing, place):
        if not self.game:
            if thing.startswith("piece"):
                self.joined.add(place)
        elif place == "dock":
            self._play(lambda: self.game.docked(int(thing[-1]), True, self.world))
        elif self.game.wants(thing):
            self._seat_plays(place, lambda: self.game.arrive(place, thing, self.world))

    def _asks_number(self, seat):
        return bool(self.game) and seat in self.joined and self.game.asks_number(seat)

    def _borrower(self, pad, spent):
        if not self.loan or self.loan[0] != pad:
            return pad
        seat = self.loan[1]
        if spent:
            self.loan = None
        return seat

    def _play_key(self, seat, key):
        if not self.game:
            return self._lobby_key(seat, key)
        if self.phase == "over" and key == "*":
            self.game, self.loan = None, None
            self.past, self.future = [], []
            return None
        if self._asks_number(seat):
            return self._type(seat, key)
        return self._seat_plays(seat, lambda: self.game.key(seat, key, self.world))

    def _type(self, seat, key):
        typed = self.typed.pop(seat, "")
        if key == "#" and not typed:
            self._play(lambda: self.game.nothing_typed(seat, self.world))
        elif key == "#":
            self._play(lambda: self.game.number(seat, int(typed)))
        elif key == "*" and not typed:
            self._play(lambda: self.game.nothing_to_clear(seat))
        elif key != "*":
            self.typed[seat] = (typed + key)[:3]

    def _lobby_key(self, seat, key):
        if key in CHOICES:
            self.chosen = CHOICES[key]
        elif seat not in self.joined:
            raise Refused("not-playing")
        elif key == "0":
            self.joined.remove(seat)
        elif key != "#":
            raise Refused("wrong-phase")
        elif len(self.joined) not in GAMES[self.chosen].players:
            raise Refused("player-count")
        else:
            self.game = GAMES[self.chosen](self.joined, seat, self.house, self.world)
            self.die = self.hand_glass = None

    def _seat_plays(self, seat, move):
        try:
            if seat not in self.joined:
                raise Refused("not-playing")
            if self.phase == "over":
                raise Refused("wrong-phase")
            self._play(move)
        except Refused:
            self.typed.pop(seat, None)
            raise

    def _play(self, move):
        before = deepcopy(self.game)
        kind = move()
        if kind == Game.STEP:
            self.past.append(before)
        elif kind == Game.FINAL:
            self.past = []
            self.die = self.game.rolls[-1]["result"] if self.chosen == "die" else self.die
        if kind or _gist(before) != _gist(self.game):
            self.future = []
        if before.phase != self.phase:
            self.typed = {}
        self.typed = {seat: typed for seat, typed in self.typed.items() if self._asks_number(seat)}

    def _pause(self):
        if not self.paused:
            self.lying_at_pause, self.came_in_pause = list(self.world.lying), set()
            self.landed_in_pause = []
        self.paused = True
        self.typed = {}
        self.menu_seat = self.menu_page = self.loan = None

    def _resume(self):
        self.paused = False
        for thing, place in self.lying_at_pause:
            if self.game and place == "dock" and (thing, place) not in self.world.lying:
                self._play(lambda thing=thing: self.game.docked(int(thing[-1]), False, self.world))
        for colour, space in self.landed_in_pause:
            if (colour, space) in self.world.covered:
                self.token_landed(colour, space)
        refusal = None
        for thing, place in self.world.lying:
            try:
                if (thing, place) in self.came_in_pause:
                    self._count(thing, place)
            except Refused as latest:
                refusal = latest
        if refusal:
            raise refusal

    def _menu_key(self, seat, key):
        if key == "*" and self.menu_seat in (None, seat):
            self.menu_seat, self.menu_page = seat, None
            return
        if seat != self.menu_seat:
            raise Refused("paused")
        if self.menu_page == "6":
            self._lend(seat, key)
        elif self.menu_page == "5" and key == "#":
            self._end()
        elif key == "1":
            self._resume()
        elif key == "2":
            self._travel(self.past, self.future, "cannot-undo")
        elif key == "3":
            self._travel(self.future, self.past, "cannot-redo")
        elif key in "56" and self.game:
            self.menu_page = key
        else:
            raise Refused("paused")

    def _lend(self, lender, key):
        if key not in "12345678":
            raise Refused("paused")
        if int(key) not in self.joined:
            raise Refused("not-playing")
        self.loan = lender, int(key)
        self._resume()

    def _end(self):
        if self.phase == "over":
            raise Refused("wrong-phase")
        self._play(lambda: self.game.end() or Game.STEP)
        self._resume()

    def _travel(self, source, trail, code):
        if not source:
            raise Refused(code)
        trail.append(self.game)
        self.game = source.pop()
        self.menu_page = None


def _gist(game):
    if isinstance(game, Adigma):
        return game.fields(), game.envelopes.where, game.hand_glass is None
    return game.fields(), getattr(game, "ahead", None)
