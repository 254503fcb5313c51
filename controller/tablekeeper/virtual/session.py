"""A person at the virtual table in real time: what they can do, and all that they see."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from tablekeeper.api.game import LOBBY
from tablekeeper.api.places import SEATS, Seat, seat_role
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import Text, _
from tablekeeper.api.view import View
from tablekeeper.api.virtual_layout import Layout
from tablekeeper.clock import Alarm, Job
from tablekeeper.engine import Answer, Table
from tablekeeper.engine.commands.daemon import SetDemo
from tablekeeper.errors import BadInput, listed, quoted, suggestion
from tablekeeper.virtual.action_queue import LONG_PRESS, OFF_SECONDS, ActionQueue
from tablekeeper.virtual.demo import OFF_COURSE, Demo, demo_text
from tablekeeper.virtual.recorder import Recorder
from tablekeeper.virtual.reset_scripts import keys_to_choose
from tablekeeper.virtual.script import Act, Grammar
from tablekeeper.virtual.table import VirtualTable
from tablekeeper.virtual.tabletop import Tabletop

_BY_HAND = ("keys", "press", "plug", "unplug", "power-cut", "name")
"""Things are moved through the top, and no page may write a file or fix a roll."""
_MOST_KEYS = 20


class DemoView(Struct, frozen=True):
    caption: Text
    progress: float
    fast: bool
    changes_game: bool
    """It is no demo: the same hands only clear the table for another game."""


class VirtualView(Struct, frozen=True):
    """All that the page shows besides the table's view, the display and the lights."""

    game: str
    """Whose layout it is."""
    layout: Layout
    has_drawing: bool
    """The game has a `web/top.js`."""
    has_demo: bool
    unplugged: tuple[str, ...]
    off: bool
    demo: DemoView | None
    game_at_stake: bool
    """Clearing the table would end somebody's game, so the page must ask first."""
    names_at_stake: tuple[str, ...]
    """The players whom a demo would take off their seats."""
    trouble: Text
    script_flaws: tuple[Text, ...]
    """Why a script that is saved now could not be replayed."""


class VirtualSession:
    """Turns what the page asks for into acts, and plays demos. All open tabs share it."""

    def __init__(self, virtual: VirtualTable) -> None:
        self.on_change: list[Job] = []
        self.on_demo_act: list[Callable[[Act], None]] = []
        self.virtual = virtual
        self.recorder = Recorder(virtual)
        self.action_queue = ActionQueue(virtual)
        self._grammar = Grammar(virtual.registry)
        self._games = games = virtual.registry.games
        self._demos = {key: text for key, game in games.items() if (text := demo_text(game))}
        folders = {key: folder for key, game in games.items() if (folder := game.folder())}
        self._drawn = {key for key, folder in folders.items() if (folder / "web/top.js").is_file()}
        self._top = Tabletop(virtual)
        self._demo: Demo | None = None
        self._players_are_demos = False
        self._starting_demo = self._changing_game = False
        self._off = False
        self._power = Alarm(virtual.clock, self._power_is_back)
        self._acting = False
        self.action_queue.before_act.append(self._about_to_act)
        self.action_queue.after_act.append(self._acted)
        virtual.on_boot.append(self._listen)
        virtual.on_close.append(self.close)
        self._listen(virtual.table)
        self._finish_taps()

    def view(self) -> VirtualView:
        demo, game = self._demo, self._top.game
        return VirtualView(
            game=game,
            layout=self._top.lay(),
            has_drawing=game in self._drawn,
            has_demo=game in self._demos,
            unplugged=tuple(sorted(self.virtual.unplugged)),
            off=self._off,
            demo=self._demo_view(),
            game_at_stake=self._game_at_stake,
            names_at_stake=self._names_at_stake,
            trouble=demo.trouble if demo else "",
            script_flaws=self.recorder.flaws,
        )

    def act(self, line: str) -> None:
        acts = self._grammar.read_line(line)
        if not acts or acts[0].verb not in _BY_HAND:
            raise BadInput(f"{quoted(line)} is not for the page. Use {listed(_BY_HAND, 'or')}.")
        if len(acts) > _MOST_KEYS:
            raise BadInput(f"Press at most {_MOST_KEYS} keys at a time.")
        if not all(acts[0].words):
            raise Refused(Code.OUT_OF_RANGE, _("A name needs a letter."))
        self._take_over()
        self.action_queue.do(acts)

    def hold_menu(self) -> None:
        self._take_over()
        self.action_queue.do([LONG_PRESS])

    def move(self, item: str, spot: str) -> None:
        self.action_queue.check_room()
        lines = self._top.move(item, spot)
        self._take_over()
        self._do(lines)
        self._changed()

    def do_chore(self) -> None:
        self._take_over()
        self._do(self._top.do_chore())
        self._changed()

    def answer(self, seat: Seat, action: str) -> None:
        """Take an action that has no key, as a phone would."""
        table = self.virtual.table
        table.submit(Answer(seat, table.view.seat(seat).question_id, action))

    def choose(self, key: str, confirmed: bool = False) -> None:
        """Bring out another game, or this one's next preset, as its key in the lobby does."""
        view = self.virtual.table.view
        keys = keys_to_choose(list(self._games), view.game, self._known(key))
        choice = self._grammar.read_line(f"keys {self._plugged_seat()} {keys}")
        if view.phase == LOBBY and not view.menu and not self._players_are_demos:
            self._take_over()
            self.action_queue.do(choice)
        else:
            self._play(choice, confirmed, players_stay=not self._players_are_demos, is_demo=False)

    def start_demo(self, key: str, confirmed: bool = False) -> None:
        if self._known(key) not in self._demos:
            raise BadInput(f"There is no demo of {quoted(key)}.")
        try:
            acts = self._grammar.read(self._demos[key], "demo")
        except BadInput:
            raise Refused(Code.WRONG_PHASE, OFF_COURSE) from None
        self._play(acts, confirmed, players_stay=False, is_demo=True)

    def set_demo_fast(self, fast: bool) -> None:
        if self._demo:
            self._demo.fast = fast
            self._changed()

    def stop_demo(self) -> None:
        if demo := self._demo:
            self._demo = None
            self._mark_demo(False)
            if not demo.ended:
                demo.stop()
                self._finish_taps()
            self._changed()

    def close(self) -> None:
        self.stop_demo()
        self.action_queue.close()
        self._power.set(None)

    @property
    def _game_at_stake(self) -> bool:
        return self.virtual.table.view.in_play and not self._players_are_demos

    @property
    def _names_at_stake(self) -> tuple[str, ...]:
        seats = () if self._players_are_demos else self.virtual.table.view.seats
        return tuple(seat.name for seat in seats if seat.named)

    def _demo_view(self) -> DemoView | None:
        if (demo := self._demo) is None or demo.ended:
            return None
        return DemoView(demo.caption, demo.progress, demo.fast, self._changing_game)

    def _known(self, key: str) -> str:
        if key not in self._games:
            raise BadInput(f"There is no game {quoted(key)}. {suggestion(key, self._games)}")
        return key

    def _plugged_seat(self) -> Seat:
        return next((seat for seat in SEATS if seat_role(seat) not in self.virtual.unplugged), 1)

    def _play(self, acts: list[Act], confirmed: bool, players_stay: bool, is_demo: bool) -> None:
        """Clear the table, and play these acts on it."""
        if (poster := self.virtual.table.shown.on_display.poster) and not poster.qr:
            advice = _("The display is waiting for an answer. Finish there first.")
            raise Refused(Code.WRONG_PHASE, advice)
        if not confirmed and (self._game_at_stake or (self._names_at_stake and not players_stay)):
            raise Refused(Code.WRONG_PHASE, _("Somebody is playing. Look again."))
        self.stop_demo()
        self._demo = Demo(
            self.virtual, self.action_queue, acts, self._demo_does, self._changed, players_stay
        )
        self._players_are_demos, self._changing_game = not players_stay, not is_demo
        self._changed()

    def _take_over(self) -> None:
        self.action_queue.check_room()
        self._end_demo()

    def _end_demo(self) -> None:
        self._players_are_demos = False
        self.stop_demo()

    def _finish_taps(self) -> None:
        docked = self.virtual.registry.docked
        self._do(f"lift {thing}" for thing in self.virtual.places if thing not in docked)

    def _demo_does(self, act: Act) -> None:
        if self.virtual.table.view.phase == LOBBY and act.verb == "keys" and act.words[1] == "#":
            self._mark_demo(True)  # for this start alone: a phone's game must not be marked
        self._top.notice((act.verb, *act.words))
        self.action_queue.do([act])
        for listener in self.on_demo_act:
            listener(act)

    def _mark_demo(self, on: bool) -> None:
        self._starting_demo = on
        self.virtual.table.submit(SetDemo(on))

    def _do(self, lines: Iterable[str]) -> None:
        self.action_queue.do([act for line in lines for act in self._grammar.read_line(line)])

    def _listen(self, table: Table) -> None:
        table.subscribe("virtual table", view=self._see, command=self._page_moved)
        self._see(table.view)

    def _see(self, view: View) -> None:
        if self._starting_demo and view.match:
            self._mark_demo(False)
        self._do(self._top.turn_to_view())
        self._changed()

    def _page_moved(self) -> None:
        if self._acting:  # a script's `cell` enters as a page's move does
            return
        self.recorder.note_page_move()
        self._end_demo()
        self._changed()

    def _about_to_act(self, act: Act) -> None:
        self._acting = True
        self.recorder.note(act)

    def _acted(self, act: Act) -> None:
        self._acting = False
        if act.verb == "power-cut":
            self._off = True
            self._power.set(self.virtual.clock.now() + OFF_SECONDS)
        self._changed()

    def _power_is_back(self) -> None:
        self._off = False
        self._changed()

    def _changed(self) -> None:
        self._top.watching = bool(self._demo and not self._demo.ended)
        self._do(self._top.follow())
        for listener in self.on_change:
            listener()
