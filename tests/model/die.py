"""The die game."""

from .game import Game, Refused


class Die(Game):
    players = range(1, 9)

    def __init__(self, seats, starter, house, _world):
        super().__init__(seats, starter)
        self.phase = "guess"
        self.limit = house.rounds
        self.answers = {}
        self.rolls = []

    @property
    def asking(self):
        return next((seat for seat in self.seats if seat not in self.answers), self.starter)

    def confirms_by_table_key(self):
        return True

    def key(self, seat, key, _world):
        if key not in "0123456":
            raise Refused("wrong-phase")
        self.answers[seat] = int(key)
        return self.STEP

    def press(self, _seat, world):
        return self.roll(world)

    def roll(self, world):
        guesses = {seat: guess for seat, guess in self.answers.items() if guess}
        if len(self.answers) < len(self.seats) or not guesses:
            raise Refused("guesses-missing")
        result = world.chance(6) + 1
        for seat, guess in guesses.items():
            self.score[seat] += guess == result
        self.rolls.append({"result": result, "guesses": {str(s): g for s, g in guesses.items()}})
        self.answers = {}
        if self.round == self.limit:
            self.end()
        else:
            self.round += 1
        return self.FINAL

    def end(self):
        super().end()
        self.winners = self.best_of(self.seats) if self.rolls else []

    def fields(self):
        return {"rolls": self.rolls[-100:]}

    def seat_fields(self, seat):
        return {"guessed": seat in self.answers}
