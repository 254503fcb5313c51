"""All that is being played: the lobby or a match, the die and the glass, running or paused."""

import logging
from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.game import AnyGame, Correct, Event, Glass, TimeUp
from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue, Signal
from tablekeeper.api.text import Message, Text, _, name_of, ngettext, sentences, verbatim, who
from tablekeeper.engine import events
from tablekeeper.engine.die import FACES
from tablekeeper.engine.lobby import Lobby
from tablekeeper.engine.match import Blame, Equipment, GameError, Match
from tablekeeper.engine.preferences import Choices, Preferences
from tablekeeper.game_registry import GameRegistry
from tablekeeper.journal.records import MatchRecord, StoredMatch

KEPT_AS = "evening"
_UNNAMED = {seat: name_of(seat, {}) for seat in SEATS}

log = logging.getLogger(__name__)


class StoredSession(Struct, frozen=True):
    lobby: Lobby
    choices: Choices = Choices()
    match: str | None = None
    die: int | None = None
    glass_turned: bool = False


class Session:
    """The table's state between inputs. Each public method is one thing that people can do.

    The lobby owns the names of the next game's players, and a match's record those of its own.
    """

    def __init__(
        self,
        registry: GameRegistry,
        equipment: Equipment,
        stored: StoredSession | None,
        has_pads: Callable[[], bool],
    ) -> None:
        self.hourglass = equipment.hourglass
        self.die = equipment.die
        self.paused = False
        self.after_power_cut = False
        self.demo = False
        self.match: Match | None = None
        self.last_match: Match | None = None
        """The one whose result the lobby can go back to."""
        self.offering_light_way: Seat | None = None
        """The starter, while the start waits for that answer."""
        self._equipment = equipment
        self._notices = equipment.notices
        self._save_queue = equipment.save_queue
        self._has_pads = has_pads
        stored = stored or StoredSession(Lobby(next(iter(registry.games))))
        self.lobby = stored.lobby
        self.preferences = Preferences(registry, stored.choices)
        if self.lobby.game not in self.games:
            self.lobby = replace(self.lobby, game=next(iter(self.games)), preset=None)
        if stored.match and (match := self._save_queue.journal.match(stored.match)):
            self._resume_stored(match)
        elif stored.glass_turned:
            self.turn_glass()

    def keep(self) -> None:
        match = self.match.record.id if self.match else None
        turned = not self.match and self.hourglass.glass is not None
        die = self.die.view.face if self.die.view else None
        self._save_queue.keep(
            KEPT_AS, StoredSession(self.lobby, self.preferences.choices, match, die, turned)
        )

    # What is being played, and by whom.

    @property
    def games(self) -> Mapping[str, AnyGame]:
        return self.preferences.games

    @property
    def game(self) -> AnyGame:
        return self.match.game if self.match else self.games[self.lobby.game]

    @property
    def preset(self) -> str | None:
        if self.match:
            return self.match.record.preset
        return self.lobby.preset if self.lobby.preset in self.game.presets else None

    @property
    def chosen_title(self) -> Text:
        preset = self.game.presets.get(self.preset or "")
        return preset.label if preset else self.game.title

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.match.seats if self.match else self.lobby.seats

    @property
    def names(self) -> Mapping[Seat, str]:
        """Of the seats that have a name of their own."""
        names = self.lobby.names | (self.match.record.names if self.match else {})
        return {seat: name for seat, name in names.items() if name != _UNNAMED[seat]}

    def check_playing(self, seat: Seat | None) -> None:
        if seat is None or seat in self.seats:
            return
        if self.match:
            raise Refused(Code.NOT_PLAYING, _("Seat {number} is not in this game.", number=seat))
        advice = _("Press your big button to join first.").on_pages(_("Take a seat first."))
        raise Refused(Code.NOT_PLAYING, advice)

    # The lobby. During a match, it gathers the players of the next one.

    def join(self, seat: Seat) -> None:
        self.lobby = self.lobby.join(seat)

    def leave(self, seat: Seat) -> None:
        self.lobby = self.lobby.leave(seat)

    def move_seat(self, old: Seat, new: Seat) -> None:
        """A seat that is in a running game stays in it, for whoever takes it over."""
        running = self.match.seats if self.match and not self.match.over else ()
        if old in running or new in running:
            self.lobby = (self.lobby if old in running else self.lobby.leave(old)).join(new)
        else:
            self.lobby = self.lobby.move(old, new)

    def rename(self, seat: Seat, name: str) -> None:
        self.lobby, match = self.lobby.name(seat, name), self.match
        # Whoever takes a seat once the game is over did not play it.
        if match and not match.over and seat in match.seats:
            names = {**match.record.names, seat: name_of(seat, self.lobby.names)}
            match.record = replace(match.record, names=names)
            self._save_queue.register(match.record)

    def choose_game(self, key: str, preset: str | None = None) -> None:
        self._check_lobby()
        if key not in self.games or preset not in (None, *self.games[key].presets):
            raise Refused(Code.OUT_OF_RANGE, _("This table has no such game."))
        self.lobby = replace(self.lobby, game=key, preset=preset)
        self.offering_light_way = None

    def wrong_player_count(self) -> Message | None:
        joined, players = len(self.lobby.seats), self.game.players
        if (missing := players[0] - joined) > 0:
            return ngettext(
                "{count} more player must join: press a big button.",
                "{count} more players must join: press a big button.",
                missing,
            ).on_pages(
                ngettext(
                    "{count} more player must join.", "{count} more players must join.", missing
                )
            )
        if joined > (most := players[-1]):
            return _(
                "{most} seats at most. Share a seat: one presses 0 to leave.", most=most
            ).on_pages(_("{most} seats at most. Share a seat: one of you leaves.", most=most))
        return None

    def start(self, starter: Seat) -> None:
        self._check_lobby()
        self.check_playing(starter)
        self.offering_light_way = None
        if advice := self.wrong_player_count():
            raise Refused(Code.PLAYER_COUNT, advice)
        key = self.lobby.game
        if not (self.preferences.light_way_is_settled(key) or self._has_pads()):
            self.offering_light_way = starter
        else:
            game, rules = self.preferences.game_to_start(key, self.preset)
            players = self.lobby.players
            record = MatchRecord("", key, rules, players, starter, self.preset, self.demo)
            record = replace(record, preset_label=self.chosen_title if self.preset else "")
            self.match, self.last_match = Match.begin(game, record, self._equipment), None
            self.die.put_away()
            self._notices.clear()
        self.resume()

    def return_to_lobby(self) -> None:
        if not self._playing().over:
            raise Refused(Code.WRONG_PHASE, _("End the game first."))
        self.last_match = self.match
        self._leave_match()

    def show_result(self) -> None:
        if self.match or not self.last_match:
            raise Refused(Code.WRONG_PHASE, _("There is no result to go back to."))
        self.match, self.last_match = self.last_match, None
        self.hourglass.set(None, None)
        self.resume()

    @property
    def plays_light(self) -> bool:
        return self.preferences.plays_light(self.lobby.game)

    def set_light_way(self, light: bool) -> None:
        if way := self.game.light_way:
            self.preferences.set_light_way(self.lobby.game, light)
            self._notices.say(way.about if light else _("The table tracks everything."))

    # The lobby's own die and glass.

    def roll(self) -> None:
        faces = self.die.show(self._equipment.world.chance(FACES) + 1)
        self._save_queue.once_saved([Signal(Cue.ROLL), events.roll(faces)], hide=True)

    def turn_glass(self) -> None:
        """A glass that is running stops instead."""
        self.hourglass.set(
            None if self.hourglass.glass else Glass(0, self.preferences.glass_seconds), None
        )

    def let_sand_fall(self) -> None:
        glass, left = self.hourglass.glass, self.hourglass.due()
        if glass is None or left is None:
            return
        if left:
            self._notices.sound(Cue.TICK, glass.seat)
        elif self.match:
            self.match.play(TimeUp())
        else:
            self.turn_glass()
            self._notices.sound(Cue.TIME_UP)
            self._notices.say(events.TIME_UP.text)
            self.tell(events.TIME_UP)

    # The pause, and what its menu does to a match.

    def pause(self) -> None:
        if not self.paused:
            self.paused = True
            self.hourglass.pause()
            self.tell(events.PAUSE)

    def resume(self, in_doubt: bool = False) -> None:
        if self.paused:
            self.paused = self.after_power_cut = False
            self.hourglass.resume(in_doubt)
            self.tell(events.RESUME)
            if self.match and (advice := self.match.misplaced()):
                self._notices.warn(advice)

    def undo(self) -> None:
        match = self._playing(Code.CANNOT_UNDO)
        self._confirm(match, _("Undone: {step}.", step=match.undo()))

    def redo(self) -> None:
        match = self._playing(Code.CANNOT_REDO)
        self._confirm(match, _("Redone: {step}.", step=match.redo()))

    def correct(self, seat: Seat, field: str, value: int) -> None:
        match = self._playing()
        self.check_playing(seat)
        limits = next((each for each in match.correctables() if each.field == field), None)
        if limits is None:
            raise Refused(Code.WRONG_PHASE, _("That cannot be corrected now."))
        if not limits.low <= value <= limits.high:
            advice = _("Use a number from {low} to {high}.", low=limits.low, high=limits.high)
            raise Refused(Code.OUT_OF_RANGE, advice)
        match.play(Correct(seat, field, value, self.hourglass.elapsed))
        told = _(
            "{field} for {player} is now {value}.", field=limits.name, player=who(seat), value=value
        )
        if field == "score" and match.standing.secret:
            told = _("{player}'s score is corrected.", player=who(seat))
        self._notices.say(told)

    def end(self) -> None:
        if (match := self._playing()).over:
            raise Refused(Code.WRONG_PHASE, _("The game is over already."))
        match.end()
        self.resume()

    def call_off(self) -> None:
        if not (match := self._playing()).can_call_off:
            raise Refused(Code.WRONG_PHASE, _("This game has begun. End it instead."))
        self._save_queue.call_off(match.record.id)
        self._leave_match()
        self._notices.say(_("The game was called off."))

    def abandon(self, title: Text) -> None:
        """Leave a game that cannot go on. It stays in the history."""
        self._leave_match()
        self._notices.warn_until_seen(
            _("{game} could not be resumed. It is in the history.", game=title)
        )

    def tell(self, event: Event) -> None:
        self._save_queue.once_saved([event])

    def _confirm(self, match: Match, done: Message) -> None:
        """After an undo or a redo the game waits, so that people can put things back."""
        self.pause()
        advice = match.misplaced()
        (self._notices.warn if advice else self._notices.say)(sentences(done, advice))

    def _leave_match(self) -> None:
        self.match = None
        self.hourglass.set(None, None)
        self.resume()

    def _check_lobby(self) -> None:
        if self.match:
            raise Refused(Code.WRONG_PHASE, _("Go back to the lobby first."))

    def _playing(self, code: Code = Code.WRONG_PHASE) -> Match:
        if self.match is None:
            raise Refused(code, _("No game has been started."))
        return self.match

    def _resume_stored(self, stored: StoredMatch) -> None:
        key = stored.record.game
        if key not in self.games:
            log.warning("The stored game cannot be resumed: the game %s is not installed.", key)
            self.abandon(stored.record.title or verbatim(key))
            return
        try:
            with Blame(key):
                game = self.preferences.registry.build(key, stored.record.rules, "The stored game")[
                    0
                ]
                self.match = Match(game, stored, self._equipment)
        except (GameError, Refused):
            self.abandon(self.games[key].title)
            return
        if not self.match.over:
            self.pause()
            self.after_power_cut = True
