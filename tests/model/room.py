"""The model as a script meets it: acts go in, and the report comes out."""

from contextlib import contextmanager

from .game import Refused
from .table import Table

BEAT = 0.5


class Room:
    def __init__(self, house, chance):
        self.table = Table(house, chance)
        self.places = dict(self.table.world.lying)
        self.tokens = set()
        self.unplugged = set()
        self.refused = None

    def play(self, line):
        verb, *words = line.split()
        getattr(self, "_" + verb.replace("-", "_"))(*words)

    @property
    def report(self):
        table, game = self.table, self.table.game
        return {
            "game": table.chosen,
            "phase": table.phase,
            "round": game and game.round,
            "paused": table.paused,
            "refused": self.refused,
            "faults": sorted(self.unplugged),
            "winners": game.winners if game else [],
            "seats": {str(seat): self._seat(seat) for seat in table.joined},
            "asking": table.asking,
            "hourglass": table.glass and self._glass(table.glass),
            "die": table.die,
            **(game.fields() if game else {}),
        }

    def _seat(self, seat):
        game = self.table.game
        fields = {"score": game.score[seat], **game.seat_fields(seat)} if game else {"score": 0}
        return {"name": f"Seat {seat}", "people": [], **fields}

    def _glass(self, glass):
        if not (challenge := glass.challenge):
            unknown = dict.fromkeys(("envelope", "challenger", "holder") if self.table.game else ())
            return {"seconds_left": glass.left, **unknown}
        return {
            "seconds_left": glass.left,
            "envelope": challenge.envelope,
            "challenger": challenge.seat,
            "holder": self.table.game.envelopes.holder(challenge.envelope),
        }

    @contextmanager
    def _input(self):
        self.refused = None
        try:
            yield
        except Refused as refusal:
            self.refused = refusal.args[0]

    def _keys(self, seat, keys):
        for key in keys:
            if seat == "table":
                with self._input():
                    self.table.table_key(key)
            elif f"seat-{seat}" not in self.unplugged:
                with self._input():
                    self.table.key(int(seat), key)
            self._wait(BEAT)

    def _press(self, button):
        with self._input():
            if button.isdigit():
                self.table.big_button(int(button))
            elif button == "table":
                self.table.table_big_button()
            else:
                self.table.table_button(button)
        self._wait(BEAT)

    def _put(self, thing, place):
        place = place if place == "dock" else int(place[-1])
        if self.places.get(thing) != place:
            self.places.pop(thing, None)
            self.places[thing] = place
        self._sense()

    def _lift(self, thing):
        self.places.pop(thing, None)
        self._sense()

    def _tap(self, thing, place):
        self._put(thing, place)
        self._lift(thing)

    def _token(self, colour, space, state):
        (self.tokens.add if state == "on" else self.tokens.discard)((colour, int(space)))
        self._sense()

    def _sense(self):
        """A dead sensor goes on showing what it last saw."""
        self.table.world.dead_pads = {n for n in range(1, 9) if f"seat-{n}" in self.unplugged}
        self._sense_boards()
        self._sense_pads_and_docks()
        self._wait(BEAT)

    def _sense_boards(self):
        world = self.table.world
        world.boards_answer = "boards" not in self.unplugged
        if world.boards_answer:
            world.landings += 1
            landed = self.tokens - set(world.covered)
            world.covered = {at: world.covered.get(at, world.landings) for at in self.tokens}
            for colour, space in landed:
                self.table.token_landed(colour, space)

    def _sense_pads_and_docks(self):
        dead = self.table.world.dead_pads
        for thing, place in list(self.table.world.lying):
            if self.places.get(thing) != place and place not in dead:
                self.table.leave(thing, place)
        for thing, place in self.places.items():
            if (thing, place) in self.table.world.lying or place in dead:
                continue
            if place == "dock":
                self.table.arrive(thing, place)
            else:
                with self._input():
                    self.table.arrive(thing, place)

    def _wait(self, seconds):
        self.table.pass_time(float(seconds))

    def _unplug(self, device):
        if device not in self.unplugged and device.startswith("seat"):
            self.table.node_down(int(device[-1]))
        self.unplugged.add(device)
        self._sense()

    def _plug(self, device):
        self.unplugged.discard(device)
        self._sense()

    def _power_cut(self):
        with self._input():
            self.table.power_cut()
        for seat in self.table.world.dead_pads:
            self.table.node_down(seat)
        self._wait(BEAT)
