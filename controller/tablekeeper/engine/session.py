"""All that is being played: the lobby or a match, the die and the glass, running or paused."""

from collections.abc import Set
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from tablekeeper.api.game import AnyGame, Change, Command, Correct, End, Glass, Rules, TimeUp
from tablekeeper.api.gestures import World
from tablekeeper.api.places import Seat, split
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue, Signal
from tablekeeper.api.text import verbatim, who
from tablekeeper.clock import Clock
from tablekeeper.engine import lobby as lobbies
from tablekeeper.engine.hourglass import Hourglass
from tablekeeper.engine.lobby import Lobby
from tablekeeper.engine.match import Match
from tablekeeper.engine.notices import Notices
from tablekeeper.engine.save_queue import SaveQueue
from tablekeeper.errors import BadInput
from tablekeeper.game_registry import GameRegistry
from tablekeeper.journal.records import StoredMatch

FACES = 6


class Choices(Struct, frozen=True):
    """Made at the table, and kept from one evening to the next."""

    muted: bool = False
    glass_seconds: int | None = None
    house_rules: dict[str, Rules] = field(default_factory=dict)


class Kept(Struct, frozen=True):
    lobby: Lobby
    choices: Choices = Choices()
    match: str | None = None
    die: int | None = None
    glass_turned: bool = False


class Session:
    def __init__(
        self,
        registry: GameRegistry,
        world: World,
        clock: Clock,
        save_queue: SaveQueue,
        notices: Notices,
    ) -> None:
        self.registry = registry
        self.world = world
        self.sand = Hourglass(clock)
        self.paused = False
        self.after_power_cut = False
        self.rolls = 0
        """How often the die was rolled since start-up."""
        self.match: Match | None = None
        self._save_queue = save_queue
        self._notices = notices
        kept = save_queue.recall("evening", Kept) or Kept(Lobby(next(iter(registry.games))))
        self.lobby, self.choices, self.die = kept.lobby, kept.choices, kept.die
        if kept.match and (stored := save_queue.journal.match(kept.match)):
            self._resume_stored(stored)
        elif kept.glass_turned:
            self.turn_glass()

    def _resume_stored(self, stored: StoredMatch) -> None:
        game, _ = self.registry.build(stored.record.game, stored.record.rules, "The stored game")
        self.match = Match(game, stored, self.sand, self._save_queue)
        if not self.match.over:
            self.pause()
            self.after_power_cut = True

    def keep(self) -> None:
        match = self.match.record.id if self.match else None
        turned = not self.match and self.sand.glass is not None
        self._save_queue.keep("evening", Kept(self.lobby, self.choices, match, self.die, turned))

    @property
    def game(self) -> AnyGame:
        return self.match.game if self.match else self.registry.games[self.lobby.game]

    def start(self, starter: Seat) -> None:
        lobbies.check_players(self.lobby, self.game)
        game, rules = self._next_game()
        stored = Match.begin(game, rules, self.lobby.players, starter, self.world)
        self.match = Match(game, stored, self.sand, self._save_queue)
        self.die = None
        self._notices.notice = None
        self._save_queue.register(stored.record)
        self._save_queue.enter(stored.entries[0])
        self._save_queue.once_saved([Signal(Cue.GO)])

    def _next_game(self) -> tuple[AnyGame, Rules]:
        key = self.lobby.game
        try:
            return self.registry.amended(key, self.choices.house_rules.get(key, {}))
        except BadInput as error:  # the settings file has changed under them
            self.set_house_rules(key, {})
            advice = f"{verbatim(str(error))} They are put back to the settings. Press # again."
            raise Refused(Code.OUT_OF_RANGE, advice) from None

    def set_house_rules(self, key: str, changes: Rules) -> None:
        """For the next game. Bad ones raise `BadInput`; none at all means the settings file's."""
        self.registry.amended(key, changes)
        self.choices = replace(self.choices, house_rules={**self.choices.house_rules, key: changes})

    def return_to_lobby(self) -> None:
        self.match = None
        self.sand.set(None, None)

    def lose_device(self, name: str, phoned: Set[Seat]) -> None:
        """In the lobby, a seat whose node goes down leaves, unless a phone plays it."""
        kind, seat = split(name)
        if kind == "seat" and not self.match and seat not in phoned:
            self.lobby = self.lobby.leave(seat)

    def rename(self, seat: Seat, name: str) -> None:
        self.lobby = self.lobby.name(seat, name)
        # Whoever takes a seat once the game is over did not play it.
        if self.match and not self.match.over and seat in self.lobby.seats:
            self.match.record = replace(self.match.record, names=self.lobby.players)
            self._save_queue.register(self.match.record)

    def play(self, command: Command, seat: Seat | None, aside: bool = False) -> None:
        self._proclaim(self._playing().play(command, aside), seat)

    def _proclaim(self, change: Change[Any], seat: Seat | None) -> None:
        signals = [Signal(event.cue, event.seat) for event in change.events if event.cue]
        if change.step:
            self._notices.notice = None
            self._save_queue.once_saved(signals or [Signal(Cue.ACCEPTED, seat)], veil=change.final)
        else:
            self._notices.sound_all(signals)
        self._notices.announce(change.events)
        if isinstance(change.rolled, int):
            self.die = change.rolled
            self.rolls += 1

    def roll(self) -> None:
        """For any other game."""
        self.die = self.world.chance(FACES) + 1
        self.rolls += 1
        self._save_queue.once_saved([Signal(Cue.ROLL)], veil=True)

    @property
    def glass_seconds(self) -> int:
        return self.choices.glass_seconds or self.registry.glass_seconds

    def turn_glass(self) -> None:
        """For any other game. A glass that is running stops instead."""
        self.sand.set(None if self.sand.glass else Glass(0, self.glass_seconds), None)

    def let_sand_fall(self) -> None:
        glass, left = self.sand.glass, self.sand.due()
        if glass is None or left is None:
            return
        if left:
            self._notices.sound(Cue.TICK, glass.seat)
        elif self.match:
            self.play(TimeUp(), None, aside=True)
        else:
            self.turn_glass()
            self._notices.sound(Cue.TIME_UP)
            self._notices.say("Time is up!")

    def pause(self) -> None:
        self.paused = True
        self.sand.pause()

    def resume(self) -> None:
        self.paused = self.after_power_cut = False
        self.sand.resume()

    def undo(self) -> None:
        self._confirm(f"Undone: {self._playing(Code.CANNOT_UNDO).undo()}.")

    def redo(self) -> None:
        self._confirm(f"Redone: {self._playing(Code.CANNOT_REDO).redo()}.")

    def check_playing(self, seat: Seat) -> None:
        if seat in self.lobby.seats:
            return
        if self.match:
            raise Refused(Code.NOT_PLAYING, f"Seat {seat} is not in this game.")
        raise Refused(Code.NOT_PLAYING, "Press your big button to join first.")

    def correct(self, seat: Seat, field: str, value: int) -> None:
        match = self._playing()
        self.check_playing(seat)
        limits = next((c for c in match.game.correctables(match.state) if c.field == field), None)
        if limits is None:
            raise Refused(Code.WRONG_PHASE, "That cannot be corrected now.")
        if not limits.low <= value <= limits.high:
            raise Refused(Code.OUT_OF_RANGE, f"Use a number from {limits.low} to {limits.high}.")
        self.play(Correct(seat, field, value), None)
        secret = field == "score" and match.standing.secret
        self._notices.say(f"{who(seat)}'s {field} is {'corrected' if secret else f'now {value}'}.")

    def end(self) -> None:
        if self._playing().over:
            raise Refused(Code.WRONG_PHASE, "The game is over already.")
        self.play(End(), None)
        self.resume()

    def _confirm(self, text: str) -> None:
        self._notices.say(text)
        self._save_queue.once_saved([Signal(Cue.ACCEPTED)])

    def _playing(self, code: Code = Code.WRONG_PHASE) -> Match:
        if self.match is None:
            raise Refused(code, "No game has been started.")
        return self.match
