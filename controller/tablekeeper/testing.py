"""Tools for testing a game. `Rig` and `RandomPlayer` are public, and keep working.

def test_a_one_loses_the_turn():
    with Rig(Pig) as rig:
        rig.start("pig", players=2).play("chance 1; press 1; expect turn 2")

def test_any_game_comes_to_an_end():
    with Rig(Pig) as rig:
        RandomPlayer(rig.start("pig", players=3)).finish()
        assert rig.report["winners"]
"""

import random
import tomllib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Self

from tablekeeper.api.game import LOBBY, OVER, AnyGame
from tablekeeper.api.gestures import BUTTONS, KEYS
from tablekeeper.api.questions import BIG
from tablekeeper.api.signals import Light
from tablekeeper.api.view import SeatView, View
from tablekeeper.app.config import configure
from tablekeeper.app.daemon import OpenJournal
from tablekeeper.app.virtual_time import in_virtual_time
from tablekeeper.engine.commands.lobby import ChooseGame
from tablekeeper.errors import CheckFailed
from tablekeeper.journal.memory import MemoryJournal
from tablekeeper.virtual.clock import VirtualClock
from tablekeeper.virtual.player import ScriptPlayer
from tablekeeper.virtual.script import Grammar

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["RandomPlayer", "Rig"]

_NUMBERS_TRIED = 30


class Rig:
    """A whole table in virtual time, worked by the lines of a script. Nothing is stored on disk.

    It has the built-in games and those that it is given, and no other plug-in. `settings` is the
    text of a `table.toml`, and `seed` makes the rolls repeatable.
    """

    def __init__(self, *games: type[AnyGame], settings: str = "", seed: int = 1) -> None:
        plugins = [(game.key, lambda game=game: game) for game in games]
        self._config = configure(tomllib.loads(settings), plugins=plugins)
        if problems := self._config.registry.problems:
            raise CheckFailed(str(problems[0]))
        self._clock = VirtualClock()
        chance = random.Random(seed).randrange
        self._table = in_virtual_time(self._config, self._clock, chance, self._journal())
        self._grammar = Grammar(self._config.registry)
        self._player = ScriptPlayer(self._table, self._clock, self._print)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def play(self, script: str) -> Self:
        """Raises if an `expect` fails. In a script of one line, semicolons part the acts."""
        text = script if "\n" in script else script.replace(";", "\n")
        self._player.play(self._grammar.read(text, "script"), "script")
        return self

    def start(self, game: str, players: int) -> Self:
        """Choose a game by its key, join seats 1 and up, and let seat 1 start."""
        if refusal := self._table.table.submit(ChooseGame(game)):
            raise CheckFailed(str(refusal.advice))
        joins = (f"press {seat}" for seat in range(1, players + 1))
        return self.play("; ".join([*joins, "keys 1 #", "expect refused null"]))

    @property
    def report(self) -> dict[str, Any]:
        """The table's state, as the `report` act prints it."""
        return self._table.table.report(secrets=True)

    def screen(self) -> "Image":
        """The display's pixels."""
        self._table.daemon.refresh()
        self._clock.advance(0)
        return self._table.panel.image()

    def close(self) -> None:
        self._table.close()

    def _journal(self) -> OpenJournal:
        memory = MemoryJournal(self._clock)
        return lambda clock, worker: memory

    def _print(self, line: str) -> None:
        print(line)


class RandomPlayer:
    """Knows no game, and makes any move that the table offers, by keypad and buttons."""

    def __init__(self, rig: Rig, seed: int = 1) -> None:
        self._rig = rig
        self._random = random.Random(seed)

    def move(self) -> str:
        """Make one move, and return its line of script. Raises if the table refuses it."""
        line = random_move(self._rig._table.table.view, self._random)
        if code := self._rig.play(line).report["refused"]:
            raise CheckFailed(f'"{line}" was offered, and then refused: {code}.')
        return line

    def finish(self, most_moves: int = 3000) -> None:
        """Play until the game is over. Raises if it is stuck, or takes more moves than this."""
        for _ in range(most_moves):
            if self._rig.report["phase"] == OVER:
                return
            if self._rig.report["phase"] == LOBBY:
                raise CheckFailed("No game is being played.")
            self.move()
        raise CheckFailed(f"The game is not over after {most_moves} moves.")


def random_move(view: View, chance: random.Random) -> str:
    """Mostly a move of a seat that is waited for, and often a press, which moves a game on."""
    moves = [(seat, line) for seat in view.seats for line in _offered(seat)]
    if not moves:
        raise CheckFailed(f"Nobody can do anything: {view.headline}")
    awaited = [move for move in moves if move[0].question.light == Light.WAITED_FOR]
    lines = [line for _, line in (awaited if awaited and chance.random() < 0.9 else moves)]
    presses = [line for line in lines if line.startswith("press")]
    return chance.choice(presses if presses and chance.random() < 0.7 else lines)


def _offered(seat: SeatView) -> Iterator[str]:
    question, keys = seat.question, f"keys {seat.number} {'*' if seat.typed else ''}"
    for action in question.actions:
        if action.id == BIG or action.id in BUTTONS:
            yield f"press {seat.number if action.id == BIG else action.id}"
        elif action.id in tuple(KEYS):
            yield keys + action.id
    if ask := question.number:
        low = max(0, ask.low)
        numbers = range(low, min(ask.high, low + _NUMBERS_TRIED) + 1)
        yield from (f"{keys}{number}#" for number in numbers if number not in ask.barred)
