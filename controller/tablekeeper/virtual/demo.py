"""Plays a game's `demo.txt` in real time, at a pace that people can follow."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from tablekeeper.api.game import LOBBY, AnyGame
from tablekeeper.api.text import Text, _, message
from tablekeeper.clock import Alarm, Job
from tablekeeper.errors import CheckFailed
from tablekeeper.virtual.action_queue import ActionQueue
from tablekeeper.virtual.player import check
from tablekeeper.virtual.reset_scripts import clearing
from tablekeeper.virtual.script import Act, Grammar
from tablekeeper.virtual.table import VirtualTable

FAST = 3

_LINGER = {"put": 1.0, "token": 0.8, "press": 0.9}
"""Seconds for the acts that the eye must follow across the table."""
_REFUSABLE = ("keys", "press", "put")
_CLEARING_SECONDS = 0.25
_LETTERS_PER_SECOND = 22

OFF_COURSE = _("This demo needs the default rules and wiring.")


def demo_text(game: AnyGame) -> str | None:
    folder = game.folder()
    if folder is None or not (folder / "demo.txt").is_file():
        return None
    return (folder / "demo.txt").read_text(encoding="utf-8")


def _expects_refusal(acts: Sequence[Act]) -> bool:
    """A demo may show one on purpose, and says so before its next move."""
    before_a_move = takewhile(lambda act: act.verb not in _REFUSABLE, acts)
    return any(act.verb == "expect" and act.words[0] == "refused" for act in before_a_move)


class Demo:
    """Plays a list of acts. It clears the table first, by hand like everything else."""

    def __init__(
        self,
        virtual: VirtualTable,
        action_queue: ActionQueue,
        acts: Sequence[Act],
        do: Callable[[Act], None],
        changed: Job,
        players_stay: bool,
    ) -> None:
        self.caption: Text = _("Clearing the table…")
        self.progress = 0.0
        self.fast = False
        self.ended = False
        self.trouble: Text = ""
        self._virtual = virtual
        self._action_queue = action_queue
        self._do = do
        self._changed = changed
        self._steps = self._play(acts, players_stay)
        self._read_at = 0.0
        self._alarm = Alarm(virtual.clock, self._step)
        self._alarm.set(virtual.clock.now() + _CLEARING_SECONDS)

    def stop(self) -> None:
        self.ended = True
        self._alarm.set(None)

    def _step(self) -> None:
        try:
            seconds = _CLEARING_SECONDS if self._action_queue.busy else next(self._steps)
        except StopIteration:
            self.stop()
        except CheckFailed:
            self.trouble = OFF_COURSE
            self.stop()
        else:
            self._alarm.set(self._virtual.clock.now() + seconds)
        self._changed()

    def _clear(self, players_stay: bool) -> Iterator[float]:
        grammar = Grammar(self._virtual.registry)
        for line in clearing(self._virtual, players_stay):
            for act in grammar.read_line(line):
                if act.verb != "wait":
                    self._do(act)
                yield act.seconds if act.verb == "wait" else _CLEARING_SECONDS
        if self._virtual.table.view.phase != LOBBY:  # there is no menu button to end a game with
            raise CheckFailed

    def _play(self, acts: Sequence[Act], players_stay: bool) -> Iterator[float]:
        """Does an act, then yields the seconds until the next."""
        yield from self._clear(players_stay)
        for done, act in enumerate(acts):
            self.progress = round(done / len(acts), 2)
            if act.verb == "caption":
                yield self._at_speed(self._read_at - self._virtual.clock.now())
                self._show(act.words[0])
            if act.verb == "expect":
                check(self._virtual.table.report(secrets=True), act, "demo")
            elif act.verb != "wait":
                self._do(act)
            if act.seconds:
                yield self._at_speed(_LINGER.get(act.verb, act.seconds))
            refused = act.verb in _REFUSABLE and self._virtual.table.view.refused
            if refused and not _expects_refusal(acts[done + 1 :]):
                raise CheckFailed

    def _show(self, caption: str) -> None:
        self.caption = message(caption)
        self._read_at = self._virtual.clock.now() + self._at_speed(
            len(caption) / _LETTERS_PER_SECOND
        )

    def _at_speed(self, seconds: float) -> float:
        """Sand cannot be hurried, and the script may be counting on it."""
        hurry = self.fast and not self._virtual.table.view.glass
        return max(0.0, seconds / FAST if hurry else seconds)
