"""What the model's games have in common."""

from dataclasses import dataclass


class Refused(Exception):
    """Its one argument is the refusal code."""


@dataclass(eq=False)
class Glass:
    left: float
    challenge: object = None

    def __post_init__(self):
        self.full = self.left

    def lengthen(self, seconds):
        self.left += seconds
        self.full += seconds


class World:
    """Chance, and what the sensors last saw."""

    def __init__(self, chance):
        self.chance = chance
        #: Each is (thing, seat or "dock"), oldest first.
        self.lying = [(f"envelope-{n}", "dock") for n in range(1, 6)]
        #: For each covered (colour, space), which of all the landings covered it.
        self.covered = {}
        self.landings = 0
        self.boards_answer = True
        self.dead_pads = set()


class Game:
    """Each input returns STEP if it can be undone, FINAL if nothing before it can, or else None."""

    STEP, FINAL = "step", "final"
    glass = None

    def __init__(self, seats, starter):
        self.starter = starter
        self.seats = sorted(seats)
        self.round = 1
        self.score = dict.fromkeys(self.seats, 0)
        self.winners = []

    def best_of(self, seats):
        most = max(self.score[seat] for seat in seats)
        return [seat for seat in seats if self.score[seat] == most]

    def end(self):
        self.phase = "over"

    def asks_number(self, seat):
        return False

    def nothing_typed(self, seat, world):
        raise Refused("nothing-typed")

    def nothing_to_clear(self, typist):
        pass

    def roll(self, world):
        raise Refused("wrong-phase")

    def glass_button(self):
        raise Refused("wrong-phase")

    def confirms_by_table_key(self):
        """Whether the table's own `#`, with nothing typed, is the asked seat's big button."""
        return False

    def token_landed(self, colour, space, world):
        pass

    def wants(self, thing):
        return False

    def docked(self, envelope, inside, world):
        pass
