"""Clumsy players at the virtual table, against a second, plain statement of the rules."""

import copy
import random
from collections import Counter

import pytest

from tests.mediums.table import KEYS, mediums

pytestmark = pytest.mark.slow

CARDS = {"red": 6, "blue": 8, "green": 10, "yellow": 12}
BONUS = {
    "red": {1: 2, 2: 1, 3: 0, 4: 0, 5: 0, 6: 1},
    "blue": {2: 2, 3: 1, 4: 0, 5: 0, 6: 0, 7: 0, 8: 2},
    "green": {3: 2, 4: 1, 5: 0, 6: 0, 7: 0, 8: 0, 9: 1, 10: 2},
    "yellow": {5: 2, 6: 1, 7: 0, 8: 0, 9: 0, 10: 1, 11: 2},
}


class Notepad:
    """Each method gives a refusal's code, or None. `lying` has when each space was covered."""

    def __init__(self, seats):
        self.order, self.scores, self.round = list(seats), dict.fromkeys(seats, 0), 0
        self.deal()

    def deal(self):
        self.round, self.phase = self.round + 1, "play"
        self.queue = (self.order[self.round - 1 :] + self.order * 12)[:24]
        self.tokens = {seat: dict.fromkeys(CARDS, 0) for seat in self.order}
        self.played, self.tags, self.colour = dict.fromkeys(CARDS, 0), set(), None

    def card(self, seat, colour, tag, lying, now):
        if seat not in self.queue[: 2 if self.colour else 1]:
            return "not-your-turn"
        if tag in self.tags:
            return "card-played"
        if self.played[colour] == CARDS[colour]:
            return "colour-exhausted"
        if self.colour and (no := "must-move" if seat == self.queue[0] else self.settle(lying)):
            return no
        self.played[colour] += 1
        self.tags |= {tag} - {None}
        self.colour, self.card_came = colour, now
        return None

    def recorded(self, seats):
        return {self.tokens[seat][self.colour] for seat in seats} - {0}

    def settle(self, lying):
        covered, others = set(lying[self.colour]), self.recorded(set(self.order) - {self.queue[0]})
        if covered == self.recorded(self.order):
            return "must-move"
        for space in set(BONUS[self.colour]) - self.recorded(self.order):
            if covered == others | {space} and lying[self.colour][space] >= self.card_came:
                return self.move(space)
        return "board-differs"

    def move(self, space):
        if space and space not in BONUS[self.colour]:
            return "no-such-space"
        if space == self.tokens[self.queue[0]][self.colour]:
            return "must-move"
        if space in self.recorded(self.order):
            return "space-taken"
        self.tokens[self.queue.pop(0)][self.colour], self.colour = space, None
        if not self.queue:
            self.score()
        return None

    def score(self):
        self.phase = "over" if self.round == len(self.order) else "scored"
        for seat, tokens in self.tokens.items():
            for colour, space in tokens.items():
                if space and self.played[colour] in BONUS[colour]:
                    table = {0: (3, 4, 5), 1: (1, 2, 3)}
                    row = table.get(abs(space - self.played[colour]), (-1, -2, -3))
                    self.scores[seat] += row[BONUS[colour][space]]

    def report(self):
        top = max(self.scores.values()) if self.phase == "over" else None
        return {
            "phase": self.phase,
            "round": self.round,
            "turn": self.queue[0] if self.queue else None,
            "played": self.played,
            "winners": [seat for seat in sorted(self.order) if self.scores[seat] == top],
            "seats": {
                str(seat): {
                    "name": f"Seat {seat}",
                    "people": [],
                    "score": self.scores[seat],
                    "tokens": tokens,
                }
                for seat, tokens in self.tokens.items()
            },
        }


class Session:
    def __init__(self, seats, seed):
        self.rig, self.notepad, self.luck = mediums(seats), Notepad(seats), random.Random(seed)
        self.lying = {colour: {} for colour in CARDS}
        self.steps, self.outcomes = [], Counter()

    def attempt(self, script, note):
        before = copy.deepcopy(self.notepad)
        code = note()
        self.steps += [] if code else [before]
        self.outcomes[code] += 1
        assert self.rig.play(script).report["refused"] == code, script

    def card(self):
        pad, luck = self.notepad, self.luck
        seat = luck.choice([*pad.queue[:2] * 4, *pad.order])
        colour = luck.choice(["red", *CARDS])
        typed = luck.random() < 0.5 and not (pad.colour and seat == pad.queue[0])
        tag = None if typed else f"{colour}-{luck.randint(1, CARDS[colour])}"
        script = f"keys {seat} {KEYS[colour]}" if typed else f"tap {tag} pad-{seat}"
        self.attempt(script, lambda: pad.card(seat, colour, tag, self.lying, self.rig.clock.now()))

    def move(self):
        pad, luck = self.notepad, self.luck
        space, way = luck.choice([0, 12, *BONUS[pad.colour]]), luck.random()
        if way < 0.25 or space in (0, 12):
            self.attempt(f"keys {pad.queue[0]} {space}#", lambda: pad.move(space))
            return
        tidy = pad.recorded(set(pad.order) - {pad.queue[0]}) | {space}
        self.arrange(pad.colour, tidy if way < 0.8 else set(self.lying[pad.colour]) ^ {space})
        if luck.random() < 0.4:
            self.attempt(f"keys {pad.queue[0]} #", lambda: pad.settle(self.lying))

    def arrange(self, colour, spaces):
        lying = self.lying[colour]
        for space in sorted(set(lying) ^ spaces):
            self.rig.play(f"token {colour} {space} {'on' if space in spaces else 'off'}")
            if lying.pop(space, None) is None:
                lying[space] = self.rig.clock.now()

    def act(self):
        pad, whim = self.notepad, self.luck.random()
        if whim < 0.02 and self.steps:
            self.rig.play(f"{'power-cut' if whim < 0.005 else 'press menu'}; keys 1 *2321")
            self.notepad = self.steps.pop()
        elif pad.phase == "scored":
            self.attempt(f"press {pad.order[0]}", pad.deal)
        elif pad.colour and whim < 0.6:
            self.move()
        else:
            self.card()


@pytest.mark.parametrize(("seats", "seed"), [((2, 5), 4), ((7, 8, 1), 2), ((8, 3, 6, 7), 3)])
def test_the_table_agrees_with_a_notepad(seats, seed):
    session = Session(seats, seed)
    while session.notepad.phase != "over":
        session.act()
        expected, report = session.notepad.report(), session.rig.report
        assert {field: report[field] for field in expected} == expected
    assert len(session.outcomes) == 8, "each of the seven refusals should have been met"
