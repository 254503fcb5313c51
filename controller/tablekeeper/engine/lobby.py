"""The lobby: which game is chosen, who has joined, and under what name."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from tablekeeper.api.game import AnyGame
from tablekeeper.api.places import Seat
from tablekeeper.api.questions import BIG, Action, Question
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Light
from tablekeeper.api.text import name_of
from tablekeeper.errors import counted


class Lobby(Struct, frozen=True):
    game: str
    seats: tuple[Seat, ...] = ()
    names: dict[Seat, str] = field(default_factory=dict)

    def join(self, seat: Seat) -> "Lobby":
        return replace(self, seats=tuple(sorted({*self.seats, seat})))

    def leave(self, seat: Seat) -> "Lobby":
        seats = tuple(other for other in self.seats if other != seat)
        return replace(self.name(seat, ""), seats=seats)

    def name(self, seat: Seat, name: str) -> "Lobby":
        """Give a seat a name, or take it away with an empty one."""
        names = {**self.names, seat: name}
        return replace(self, names={seat: name for seat, name in sorted(names.items()) if name})

    def bring(self, seat: Seat, name: str) -> "Lobby":
        """A piece joins its seat, and its name moves there from wherever it was."""
        if not name:
            return self.join(seat)
        names = {other: its for other, its in self.names.items() if its != name}
        return replace(self, names=names).name(seat, name).join(seat)

    @property
    def players(self) -> dict[Seat, str]:
        return {seat: name_of(seat, self.names) for seat in self.seats}


def check_players(lobby: Lobby, game: AnyGame) -> None:
    if len(lobby.seats) not in game.players:
        raise Refused(Code.PLAYER_COUNT, headline(lobby, game))


def headline(lobby: Lobby, game: AnyGame) -> str:
    joined, fewest, most = len(lobby.seats), game.players[0], game.players[-1]
    if not joined:
        return "Press your big button to join."
    if joined < fewest:
        return f"{counted(fewest - joined, 'more player')} must join: press a big button."
    if joined > most:
        return f"{most} seats at most. Share a seat: one presses 0 to leave."
    return f"{game.starter} presses # to start."


def question(lobby: Lobby, games: Sequence[AnyGame], seat: Seat) -> Question:
    chosen = next(game for game in games if game.key == lobby.game)
    choices = tuple(
        Action(str(number), f"Choose {game.title}", game.key)
        for number, game in enumerate(games, start=1)
        if game is not chosen
    )
    tools = (Action("roll", "Roll the die", "roll"), Action("glass", "Turn the hourglass", "glass"))
    if seat not in lobby.seats:
        join = Action(BIG, f"Join {chosen.title}", "join")
        return Question("Press your big button to join.", (join, *choices, *tools))
    ready = len(lobby.seats) in chosen.players
    start = (Action("#", f"Start {chosen.title}", "start"),) if ready else ()
    actions = (*start, *choices, Action("0", "Leave", "leave"), *tools)
    return Question(headline(lobby, chosen), actions, light=Light.READY)
