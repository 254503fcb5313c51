"""Random evenings: mostly sensible play, so that games get somewhere, with slips and mishaps."""

from .mediums import CARDS

SEATS = range(1, 9)


class Evening:
    """Chooses the next act from the state of the model. `choice` is the key of the game to play."""

    def __init__(self, room, luck, choice):
        self.room, self.table, self.luck, self.choice = room, room.table, luck, choice

    def next_act(self):
        if self.table.paused:
            kinds = {self._menu: 12, self._move: 3, self._slip: 2, self._mishap: 1}
        else:
            kinds = {getattr(self, "_" + self.table.phase): 30, self._move: 2, self._slip: 3}
            kinds |= {self._mishap: 1, lambda: "press menu": 2}
            kinds |= {self._in_the_middle: 0 if self.table.phase == "over" else 6}
        return self.luck.choices(list(kinds), list(kinds.values()))[0]()

    def _in_the_middle(self):
        """At the table's own keypad."""
        table = self.table
        if not table.asking:
            return self._any("keys table #", f"press table; keys table {self._seat()}")
        digit = self._any(*"0123456")
        number = f"{digit}#" if table.game.asks_number(table.asking) else digit
        return self._any(*[f"keys table {number}"] * 3, "keys table #", "press table")

    def _any(self, *choices):
        return self.luck.choice(choices)

    def _seat(self):
        return self._any(*(sorted(self.table.joined) or SEATS))

    def _lobby(self):
        seat = self._any(*SEATS)
        if len(self.table.joined) > 5 and self.choice != 2 and self.luck.random() < 0.7:
            return f"keys {self._seat()} 0"  # only the die takes so many
        joins = (f"press {seat}", f"press {seat}", f"tap piece-{self._any(*SEATS)} pad-{seat}")
        keys = (f"keys {seat} {key}" for key in ("#", f"{self.choice}#", f"{self.choice}#"))
        return self._any(*joins, *joins, *keys, "press roll", "press glass")

    def _prepare(self):
        return self._any(f"keys {self.table.game.judge} #", self._envelope())

    def _solve(self):
        if self.table.house.light:
            glass = self._any("press glass", f"keys {self._seat()} #")
            return self._any(*[glass] * 4, "wait 2", "wait 31", f"press {self._seat()}")
        if self.luck.random() < 0.06:
            return f"keys {self.table.game.judge} 9"
        seat = self._seat()
        keys = (
            f"keys {seat} {key}" for key in ("0", "#", "*", *self.luck.choices("1112223345", k=5))
        )
        moves = (self._envelope() for _ in range(4))
        return self._any(*keys, *moves, f"press {seat}", f"wait {self._any(2, 5, 31)}")

    def _grade(self):
        return self._enter(self._seat(), self._any(0, 1, 2, 2, 3, 5, 9, 99, 100))

    def _advance(self):
        game, seat = self.table.game, self._seat()
        most = min(game.score[seat], game.destination - game.square[seat])
        return self._enter(seat, self.luck.randint(0, most + 1))

    def _enter(self, seat, number):
        typed = f"keys {seat} {number}#"
        return self._any(typed, typed, typed, f"press {self.table.game.judge}")

    def _uncover(self):
        typed = f"keys {self._seat()} {self.luck.randint(0, self.table.game.destination)}#"
        tapped = f"tap {self._square()} pad-{self._seat()}"
        return self._any(typed, typed, tapped, tapped, "press roll")

    def _guess(self):
        guess = f"keys {self._seat()} {self._any(*'0000123456')}"
        return self._any(*[guess] * 6, "press roll", f"press {self._seat()}")

    def _play(self):
        game = self.table.game
        if self.table.house.light:
            return self._any(f"keys {self._seat()} #", self._card(self._seat()))
        if not game.moving:
            return self._card(game.turn)
        colour, seat = game.moving, game.turn
        space = self._any(*self.table.house.spaces(colour))
        if self.luck.random() < 0.25:
            return self._any(
                f"keys {seat} {self._any(0, 1, space, space)}#", self._card(self._seat())
            )
        others = {n for other, n in game.tokens[colour].items() if n and other != seat}
        covered = {n for board, n in self.room.tokens if board == colour}
        if missing := others - covered:
            return f"token {colour} {min(missing)} on"
        if not covered - others:
            return f"token {colour} {space} on"
        lift = f"token {colour} {self._any(*sorted(covered - others))} off"
        if len(covered - others) > 1 or game.tokens[colour][seat] in covered:
            return lift
        return self._any(lift, f"keys {seat} #", *[self._card(game.after(seat))] * 2)

    def _card(self, seat):
        key, colour = self._any(*enumerate(CARDS, start=1), (1, "red"))
        tagged = f"{colour}-{self.luck.randint(1, CARDS[colour])}"
        return self._any(f"keys {seat} {key}", f"tap {tagged} pad-{seat}")

    def _tally(self):
        typed = f"keys {self._seat()} {self.luck.randint(0, 12)}#"
        return self._any(*[typed] * 9, f"keys {self._seat()} *")

    def _scored(self):
        return self._any(f"press {self._seat()}", self._token())

    def _token(self):
        colour = self._any(*CARDS)
        space = self._any(*self.table.house.spaces(colour))
        return f"token {colour} {space} {self._any('on', 'off', 'off')}"

    def _over(self):
        return self._any(f"keys {self._any(*SEATS)} *", "press menu", self._slip())

    def _menu(self):
        if not (seat := self.table.menu_seat):
            return self._any(*(f"keys {seat} *" for seat in SEATS), "press menu")
        lend = f"6{self._seat()}" if self.table.game else "1"
        keys = self._any(*"11222333", "2", "22", lend, self._any("5#", "5", *"11**"))
        return self._any(*[f"keys {seat} {keys}"] * 8, "press menu")

    def _square(self):
        return f"square-{self.luck.randint(1, len(self.table.house.squares))}"

    def _envelope(self):
        thing, pad = f"envelope-{self._any(*'1112223345')}", f"pad-{self._seat()}"
        return self._any(
            f"put {thing} dock", f"lift {thing}", f"{self._any('put', 'tap')} {thing} {pad}"
        )

    def _move(self):
        thing = self._any(self._square(), "piece-1", "red-2", "stranger", "envelope-1")
        elsewhere = f"{self._any('put', 'tap')} {thing} pad-{self._any(*SEATS)}"
        return self._any(self._envelope(), elsewhere, self._token())

    def _slip(self):
        seat = self._any(self._seat(), *SEATS)
        # The model knows neither the menu's other pages nor the fourth game.
        keys = "12356*#" if self.table.paused else "012356789*#" + "4" * bool(self.table.game)
        key = f"keys {seat} {self._any(*keys)}"
        return self._any(key, key, key, f"press {seat}", f"press {self._any('roll', 'glass')}")

    def _mishap(self):
        if self.room.unplugged and self.luck.random() < 0.7:
            return f"plug {self._any(*sorted(self.room.unplugged))}"
        device = self._any(*(f"seat-{seat}" for seat in SEATS), "boards", "display")
        return self._any("power-cut", f"unplug {device}")
