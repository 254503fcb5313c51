"""A score sheet as somebody with a pencil would keep it. It shares no code with the game.

The game keeps a column for each seat. This writes on loose slips of paper, one for each cell, adds
everything up afresh when asked, and undoes a step by putting back a photograph.
"""

import math
from copy import deepcopy
from dataclasses import dataclass, field


@dataclass
class Paper:
    turn: int | None
    slips: dict = field(default_factory=dict)
    """By (seat, row)."""
    round: int = 1
    played_in: dict = field(default_factory=dict)
    out: set = field(default_factory=set)
    over: bool = False
    said_to_have_won: list | None = None


class Scorer:
    """For the orders `clockwise` and `together`. `rows` are tables, as in the settings."""

    def __init__(self, seats, order, wins, rows):
        self.seats, self.wins, self.rows = sorted(seats), wins, rows
        self.paper = Paper(self.seats[0] if order == "clockwise" else None)
        self._together = order == "together"
        self._past, self._future = [], []

    def enter(self, seat, points):
        paper = self.paper
        if self.rows:
            row = self._wanted_from(seat)
        else:
            row = paper.round if paper.turn in (None, seat) else paper.played_in.get(seat, 1)
        if row and not paper.over:
            self._step()
            paper.slips[seat, row] = paper.slips.get((seat, row), 0) + points
            self._look_at_the_sheet()

    def edit(self, seat, row, points):
        exists = row <= (len(self.rows) or self.last_round)
        if exists and not (self.rows and "bonus" in self.rows[row - 1]):
            self._step()
            self.paper.slips[seat, row] = points
            self._look_at_the_sheet()

    def end_turn(self):
        if self.paper.turn:
            self._step()
            self._pass_on()

    def drop_out(self, seat):
        paper = self.paper
        if not paper.over and seat in self._still_in and len(self._still_in) > 1:
            self._step()
            paper.out.add(seat)
            if seat == paper.turn:
                self._pass_on()
            self._look_at_the_sheet()

    def end(self):
        if not self.paper.over:
            self._step()
            self.paper.over, self.paper.turn = True, None

    def say_who_won(self, seats):
        self._step()
        self.paper.over, self.paper.turn, self.paper.said_to_have_won = True, None, sorted(seats)

    def undo(self):
        if self._past:
            self._future.append((self._past[-1], self.paper))
            self.paper = deepcopy(self._past.pop())

    def redo(self):
        if self._future:
            before_the_step, self.paper = self._future.pop()
            self._past.append(before_the_step)

    @property
    def last_round(self):
        """A round in which nothing has happened does not count once the game is over."""
        paper = self.paper
        used = [*paper.played_in.values(), *(row for _seat, row in paper.slips), 1]
        return max(used) if paper.over else paper.round

    @property
    def sheet(self):
        last = len(self.rows) or max((row for _seat, row in self.paper.slips), default=0)
        return [[self._cell(seat, row) for seat in self.seats] for row in range(1, last + 1)]

    def score(self, seat, above=1000):
        total = 0
        for row in range(1, min(above, len(self.rows) + 1 if self.rows else self.paper.round + 1)):
            kind = self.rows[row - 1] if self.rows else {}
            if "tiebreak" not in kind:
                whole = math.trunc((self._cell(seat, row) or 0) / kind.get("per", 1))
                total += whole * kind.get("times", 1)
        return total

    @property
    def winners(self):
        paper = self.paper
        if not paper.over or paper.said_to_have_won is not None:
            return paper.said_to_have_won or []
        if paper.slips:
            return self._leaders()[0]
        return self._still_in if len(self._still_in) == 1 < len(self.seats) else []

    @property
    def _still_in(self):
        return [seat for seat in self.seats if seat not in self.paper.out]

    def _cell(self, seat, row):
        kind = self.rows[row - 1] if self.rows else {}
        if "bonus" not in kind:
            return self.paper.slips.get((seat, row))
        if self.score(seat, above=row) >= kind["needs"]:
            return kind["bonus"]
        return None if any(gap < row for gap in self._gaps(seat)) else 0

    def _gaps(self, seat):
        plain = [n for n, row in enumerate(self.rows, 1) if not {"bonus", "tiebreak"} & set(row)]
        return [row for row in plain if (seat, row) not in self.paper.slips]

    def _leaders(self):
        """Those who tie, and the tie-break that some of them have yet to give."""
        pick = {"highest": max, "lowest": min}
        best = pick[self.wins](map(self.score, self._still_in))
        tied = [seat for seat in self._still_in if self.score(seat) == best]
        for row, kind in enumerate(self.rows, 1):
            if "tiebreak" in kind and len(tied) > 1:
                given = [self.paper.slips.get((seat, row)) for seat in tied]
                best = pick[kind["tiebreak"]]({*given} - {None}, default=None)
                tied = [seat for seat in tied if self.paper.slips.get((seat, row)) in (best, None)]
                if None in given:
                    return tied, row
        return tied, None

    def _wanted_from(self, seat):
        if gaps := self._gaps(seat):
            return gaps[0]
        tied, row = self._leaders()
        waits = any(map(self._gaps, self._still_in)) or (seat, row) in self.paper.slips
        return row if seat in tied and not waits else None

    def _look_at_the_sheet(self):
        paper = self.paper
        if paper.over:
            return
        if self.rows and not any(map(self._gaps, self._still_in)):
            paper.turn, paper.over = None, self._leaders()[1] is None
        elif self._together and not self.rows:
            paper.round += all((seat, paper.round) in paper.slips for seat in self._still_in)

    def _pass_on(self):
        paper = self.paper
        paper.played_in[paper.turn] = paper.round
        later = [seat for seat in self._still_in if seat > paper.turn]
        paper.turn, paper.round = (later or self._still_in)[0], paper.round + (not later)

    def _step(self):
        self._past.append(deepcopy(self.paper))
        self._future.clear()
