"""Getting ready for a game. During one, joining and leaving change who plays the next."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tablekeeper.api.game import Glass
from tablekeeper.api.names import name_key
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.setting import BadSetting
from tablekeeper.api.signals import Cue, Signal
from tablekeeper.api.text import Message, _, name_of, ngettext
from tablekeeper.engine import events
from tablekeeper.engine.commands import Command, Move
from tablekeeper.engine.commands.match import ShowResult
from tablekeeper.engine.commands.people import SeatPeople, Someone
from tablekeeper.engine.dialog import BACK, Dialog, Option
from tablekeeper.engine.die import FACES
from tablekeeper.engine.match import Match
from tablekeeper.engine.session import Session
from tablekeeper.engine.shelf import Shelved, unfit
from tablekeeper.journal.contract import MatchRecord


class Join(Move, frozen=True):
    seat: Seat

    @property
    def mover(self) -> Seat:
        return self.seat

    def run(self, session: Session) -> None:
        session.lobby = session.lobby.join(self.seat)
        session.notices.sound(Cue.ACCEPTED, self.seat)


class Leave(Move, frozen=True):
    seat: Seat

    def run(self, session: Session) -> None:
        session.lobby = session.lobby.leave(self.seat)


class MoveSeat(Move, frozen=True):
    """Any people at the new seat change places with those at the old one."""

    old: Seat
    new: Seat

    def run(self, session: Session) -> None:
        if {self.old, self.new} & {*session.seats_in_play}:
            raise Refused(Code.WRONG_PHASE, _("That seat is in this game. Move when it is over."))
        session.lobby = session.lobby.move(self.old, self.new)


class NameSeat(Command, frozen=True):
    """With an empty name, or the seat's own, nobody known sits there."""

    seat: Seat
    name: str

    def run(self, session: Session) -> None:
        nobody = name_key(self.name) in ("", name_key(name_of(self.seat, {})))
        SeatPeople(self.seat, () if nobody else (Someone(self.name),)).run(session)


class ChooseGame(Move, frozen=True, tag="choose"):
    game: str
    preset: str | None = None

    def run(self, session: Session) -> None:
        session.check_in_the_lobby()
        chosen = session.shelf[self.game, self.preset]
        session.lobby = replace(session.lobby, game=chosen.game, preset=chosen.preset)
        session.dialog = None


class ChooseWay(ChooseGame, frozen=True):
    """A game or its light way. Its key in the lobby chooses this one from now on."""

    @property
    def label(self) -> Message:
        return _("Play the light way") if self.preset else _("Let the table track everything")

    def run(self, session: Session) -> None:
        super().run(session)
        session.records.note_play((), session.chosen.record)


class Start(Move, frozen=True):
    starter: Seat

    @property
    def mover(self) -> Seat:
        return self.starter

    def run(self, session: Session) -> None:
        session.check_in_the_lobby()
        session.check_playing(self.starter)
        session.dialog = None
        if advice := wrong_player_count(session):
            raise Refused(Code.PLAYER_COUNT, advice)
        ways = session.shelf.ways(session.lobby.game)
        unsettled = session.chosen.preset is None and not ways[0].last_played
        if len(ways) > 1 and unsettled and not session.sensing.has_seat_pads:
            session.dialog = self._offer(session, ways[1])
        else:
            self._begin(session)
        session.resume()

    def _offer(self, session: Session, light_way: Shelved) -> Dialog:
        """It is made once for each game, on a table with no pads."""

        def answer(way: ChooseWay) -> None:
            way.run(session)
            self.run(session)

        yes, no = ChooseWay(light_way.game, light_way.preset), ChooseWay(light_way.game)
        options = (
            Option("#", yes.label, partial(answer, yes), "light", short=_("{enter} Yes")),
            Option("0", no.label, partial(answer, no), "start", short=_("0 No")),
            replace(BACK, short=_("* Back")),
        )
        return Dialog(_("Play the light way?"), (light_way.about,), options)

    def _begin(self, session: Session) -> None:
        chosen = session.chosen
        try:
            game, rules = session.preferences.build(chosen.game, chosen.rules)
        except BadSetting as error:
            raise Refused(Code.OUT_OF_RANGE, unfit(chosen, error)) from None
        record = MatchRecord("", chosen.game, rules, {}, self.starter, chosen.name, session.demo)
        label = chosen.label if chosen.preset else ""
        record = replace(record, preset_label=label, shelf_game=chosen.id)
        record = session.seating.entered(record, session.lobby, session.lobby.seats)
        session.match, session.last_match = Match.begin(game, record, session.equipment), None
        session.die.put_away()
        session.notices.clear()


class RollDie(Move, frozen=True):
    """The lobby's own die, for a game that the table does not run."""

    def run(self, session: Session) -> None:
        faces = session.die.show(session.equipment.world.chance(FACES) + 1)
        session.save_queue.once_saved([Signal(Cue.ROLL), events.roll(faces)], hide=True)


class TurnGlass(Move, frozen=True):
    """The lobby's own glass. One that is running stops instead."""

    def run(self, session: Session) -> None:
        full = Glass(0, session.preferences.glass_seconds)
        session.hourglass.set(None if session.hourglass.glass else full, None)


def side_options(session: Session) -> Iterator[Option]:
    """What the lobby offers on pages, and the menu under "More"."""
    if light := session.shelf.light_way(session.lobby.game):
        way = ChooseWay(light.game, None if session.chosen == light else light.preset)
        yield Option("light", way.label, partial(way.run, session), "light", who="anybody")
    if session.last_match:
        show = partial(ShowResult().run, session)
        yield Option("result", _("Back to the result"), show, "result", who="anybody")


def wrong_player_count(session: Session) -> Message | None:
    """Why the chosen game cannot start with those who have joined."""
    joined, players = len(session.lobby.seats), session.game.players
    if (missing := players[0] - joined) > 0:
        return ngettext(
            "{count} more player must join: press a big button.",
            "{count} more players must join: press a big button.",
            missing,
        ).on_pages(
            ngettext("{count} more player must join.", "{count} more players must join.", missing)
        )
    if joined > (most := players[-1]):
        return _("{most} seats at most. Share a seat: one presses 0 to leave.", most=most).on_pages(
            _("{most} seats at most. Share a seat as a team, or choose another game.", most=most)
        )
    return None
