"""The table's state between inputs: the lobby or a match, running or paused."""

import logging
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.game import AnyGame, Event, Glass
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import Text, _, verbatim
from tablekeeper.engine import events
from tablekeeper.engine.dialog import Dialog
from tablekeeper.engine.faults import Faults
from tablekeeper.engine.game_errors import Blame, GameError
from tablekeeper.engine.lobby import Lobby
from tablekeeper.engine.match import Equipment, Match
from tablekeeper.engine.mode import OpenModes
from tablekeeper.engine.preferences import Choices, Preferences
from tablekeeper.engine.roster import Roster
from tablekeeper.engine.seating import Seating
from tablekeeper.engine.shelf import Shelf, Shelved
from tablekeeper.engine.timekeeper import UNATTENDED, Timekeeper
from tablekeeper.game_registry import GameRegistry
from tablekeeper.journal.contract import StoredMatch
from tablekeeper.records.model import Person
from tablekeeper.sensing.input_mapper import InputMapper

KEPT_AS = "evening"

log = logging.getLogger(__name__)


class StoredSession(Struct, frozen=True):
    lobby: Lobby
    choices: Choices = Choices()
    match: str | None = None
    die: int | None = None
    glass_turned: bool = False
    newcomers: frozenset[str] = frozenset()
    last_match: str | None = None
    ended_with: dict[Seat, tuple[Person, ...]] = {}


class Session:
    """What the commands change, and the view shows. The rules for changing it are the commands'.

    The lobby says who plays the next game, and a match's record who plays that match.
    """

    def __init__(
        self, registry: GameRegistry, equipment: Equipment, sensing: InputMapper, faults: Faults
    ) -> None:
        self.equipment = equipment
        self.hourglass, self.die = equipment.hourglass, equipment.die
        self.notices, self.save_queue = equipment.notices, equipment.save_queue
        self.records = self.save_queue.journal.records
        self.sensing = sensing
        self.faults = faults
        self.opened = OpenModes()
        self.timekeeper = Timekeeper(self.hourglass, self.save_queue)
        self.paused = False
        self.restarted: Text = ""
        """What a restart has cost, during the pause that follows it."""
        self.menu_holder: Seat | None = None
        """The seat that has taken the menu, in a pause."""
        self.touched = self.hourglass.now
        """When somebody last did anything."""
        self.phone_seats: frozenset[Seat] = frozenset()
        self.under_a_referee: frozenset[Seat] = frozenset()
        self.demo = False
        self._asks_to_put_back: object = None
        self.match: Match | None = None
        self.last_match: Match | None = None
        """The one whose result the lobby can go back to."""
        self.dialog: Dialog | None = None
        """What the lobby is asking, on the display and on every page."""
        stored = self.save_queue.recall(KEPT_AS, StoredSession)
        stored = stored or StoredSession(Lobby(next(iter(registry.games))))
        self.lobby = stored.lobby
        self.seating = Seating(self.records, self.notices, stored.newcomers, stored.ended_with)
        self.preferences = Preferences(registry, stored.choices)
        self.shelf = Shelf(self.records, self.preferences)
        if problem := self.shelf.first_problem():
            self.notices.warn_until_seen(problem)
        self._restore(stored)

    def keep(self) -> None:
        match = self.match.record.id if self.match else None
        turned = not self.match and self.hourglass.glass is not None
        die = self.die.view.face if self.die.view else None
        last = self.last_match.record.id if self.last_match else None
        choices, seating = self.preferences.choices, self.seating
        stored = StoredSession(
            self.lobby, choices, match, die, turned, seating.newcomers, last, seating.ended_with
        )
        self.save_queue.keep(KEPT_AS, stored)
        self.save_queue.keep("sensed", self.sensing.occupancy.known)
        if self.match:
            self.timekeeper.save(self.match, stopped=self.paused)

    # What is being played, and by whom.

    @property
    def games(self) -> Mapping[str, AnyGame]:
        return self.preferences.games

    @property
    def game(self) -> AnyGame:
        return self.match.game if self.match else self.games[self.lobby.game]

    @property
    def chosen(self) -> Shelved:
        """What the lobby would start. A preset that has gone leaves its game chosen."""
        game = self.lobby.game
        return self.shelf.get(game, self.lobby.preset) or self.shelf[game, None]

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.match.seats if self.match else self.lobby.seats

    @property
    def seats_in_play(self) -> tuple[Seat, ...]:
        return self.match.seats if self.match and not self.match.over else ()

    @property
    def roster(self) -> Roster:
        return self.seating.roster(self.lobby, self.match)

    @property
    def names(self) -> Mapping[Seat, str]:
        """Of the seats where somebody known sits."""
        return self.roster.names

    def check_in_the_lobby(self) -> None:
        if self.match:
            raise Refused(Code.WRONG_PHASE, _("Go back to the lobby first."))

    def check_playing(self, seat: Seat | None) -> None:
        if seat is None or seat in self.seats:
            return
        if self.match:
            raise Refused(Code.NOT_PLAYING, _("Seat {number} is not in this game.", number=seat))
        advice = _("Press your big button to join first.").on_pages(_("Take a seat first."))
        raise Refused(Code.NOT_PLAYING, advice)

    # What many commands lead to.

    def pause(self) -> None:
        if not self.paused:
            self.paused = True
            self.hourglass.pause()
            self.tell(events.PAUSE)

    def resume(self, in_doubt: bool = False) -> None:
        if self.paused:
            self.paused, self.restarted = False, ""
            self.menu_holder = None
            self.hourglass.resume(in_doubt)
            self.tell(events.RESUME)
            if self.match and (advice := self.match.misplaced()):
                self.notices.warn(advice)
                self.follow_misplaced()

    def follow_misplaced(self) -> None:
        """A warning to put things back goes as soon as they are back."""
        notice = self.notices.notice
        if not (self.match and notice and notice.tone == "warning"):
            return
        if self.match.misplaced():
            self._asks_to_put_back = notice
        elif notice is self._asks_to_put_back:
            self.notices.clear()

    def enter_in_match(self, seat: Seat) -> None:
        """Those who sit at this seat play it in the match, in place of any who did."""
        assert self.match
        self.match.record = self.seating.entered(self.match.record, self.lobby, [seat])
        self.save_queue.register(self.match.record)

    def leave_match(self) -> None:
        self.match = None
        self.hourglass.set(None, None)
        self.resume()

    def tell(self, event: Event) -> None:
        self.save_queue.once_saved([event])

    # What happens with no command.

    @property
    def deadlines(self) -> tuple[float | None, ...]:
        """When `let_sand_fall` or `keep` has something to do."""
        clocks = self.timekeeper.deadlines(self.match, self.touched) if self.match else ()
        return self.hourglass.deadline, *clocks

    def let_sand_fall(self) -> None:
        if self.match and self.timekeeper.is_unattended(self.match, self.touched):
            self.pause()
            self.notices.warn_until_seen(UNATTENDED)
        glass, left = self.hourglass.glass, self.hourglass.due()
        if glass is None or left is None:
            return
        if left:
            self.notices.sound(Cue.TICK, glass.seat)
        elif self.match:
            if self.timekeeper.run_out(self.match).pauses:
                self.pause()
        else:
            self.hourglass.set(None, None)
            self.notices.sound(Cue.TIME_UP)
            self.notices.say(events.TIME_UP.text)
            self.tell(events.TIME_UP)

    def abandon(self, title: Text) -> None:
        """Leave a game that cannot go on. It stays in the history."""
        self.leave_match()
        self.notices.warn_until_seen(
            _("{game} could not be resumed. It is in the history.", game=title)
        )

    def _restore(self, stored: StoredSession) -> None:
        self.die.restore(stored.die)
        if self.lobby.game not in self.games:
            self.lobby = replace(self.lobby, game=next(iter(self.games)), preset=None)
        journal = self.save_queue.journal
        if stored.match and (match := journal.match(stored.match)):
            self._resume(match)
            return
        if stored.last_match and (match := journal.match(stored.last_match)):
            self.last_match = self._taken_up(match)
        full = Glass(0, self.preferences.glass_seconds)
        self.hourglass.set(full if stored.glass_turned else None, None)

    def _resume(self, stored: StoredMatch) -> None:
        self.match, key = self._taken_up(stored), stored.record.game
        if self.match is None:
            self.abandon(stored.record.title or verbatim(key))
        elif not self.match.over:
            self.pause()
            self.restarted = self.timekeeper.restore(self.match)

    def _taken_up(self, stored: StoredMatch) -> Match | None:
        key, registry = stored.record.game, self.preferences.registry
        if key not in self.games:
            log.warning("The stored game cannot be resumed: the game %s is not installed.", key)
            return None
        try:
            with Blame(key):
                game, _rules = registry.build(key, stored.record.rules, "The stored game")
                return Match(game, stored, self.equipment)
        except (GameError, Refused):
            return None
