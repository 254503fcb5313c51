"""Random house rules, as the model reads them and as a settings file."""

import json

from .mediums import CARDS, DEALT

SURPRISES = (
    *("double", "double", "halve", "origin", "nothing", "say Sing a song"),
    *(f"{kind} {n}" for kind in ("gain", "lose", "back", "forward") for n in (1, 2, 7)),
)


class House:
    def __init__(self, luck, light):
        self.light = light
        self.extra_seconds = {seat: luck.choice((0, 0, 6)) for seat in range(1, 9)}
        self.seconds = luck.choice((4, 10, 30))
        self.squares = luck.choices(SURPRISES, k=luck.choice((1, 3, 8, 20, 20)))
        self.rounds = luck.choice((0, 1, 3))
        self.passes = {n: luck.sample(range(2, DEALT // n + 1, 2), k=2) for n in (2, 3, 4)}
        self.boards = {colour: _board(luck) for colour in CARDS}

    def spaces(self, colour):
        lowest, highest = self.boards[colour]["spaces"]
        return range(lowest, highest + 1)

    @property
    def toml(self):
        values = {
            **{"pins.big-6": 4, "pins.big-7": 24, "pins.big-8": 15},
            "adigma.hourglass_seconds": self.seconds,
            "adigma.squares": self.squares,
            "adigma.track_envelopes": not self.light,
            **{f"adigma.extra_seconds.{seat}": n for seat, n in self.extra_seconds.items()},
            "mediums.track_turns": not self.light,
            "die.rounds": self.rounds,
            **{f"mediums.passes.{players}": hands for players, hands in self.passes.items()},
            **{
                f"mediums.boards.{colour}.{key}": value
                for colour, board in self.boards.items()
                for key, value in board.items()
            },
        }
        return "".join(f"{key} = {json.dumps(value)}\n" for key, value in values.items())


def _board(luck):
    lowest = luck.randint(1, 6)
    highest = lowest + luck.choice((3, 6, 11))
    single, double = luck.sample(range(lowest, highest + 1), k=2)
    return {"spaces": [lowest, highest], "single": [single], "double": [double]}
