"""A virtual table to test on, in virtual time, driven by script lines."""

import random
import tomllib

from tablekeeper.app.config import configure
from tablekeeper.app.virtual_time import in_virtual_time
from tablekeeper.journal.memory import MemoryJournal
from tablekeeper.virtual.clock import VirtualClock
from tablekeeper.virtual.player import ScriptPlayer
from tablekeeper.virtual.script import Grammar


class Rig:
    """`settings` is the text of a table.toml. `journal(clock, worker)` opens another journal."""

    def __init__(self, settings="", seed=1, journal=None):
        self.config = configure(tomllib.loads(settings))
        self.clock = VirtualClock()
        memory = MemoryJournal(self.clock)
        self.hands = in_virtual_time(
            self.config,
            self.clock,
            random.Random(seed).randrange,
            journal or (lambda clock, worker: memory),
        )
        self.signals = []
        self.events = []
        self.printed = []
        self.hands.on_boot.append(self._listen)
        self._listen(self.table)
        self._grammar = Grammar(self.config.registry)
        self._player = ScriptPlayer(self.hands, self.clock, self.printed.append)

    def _listen(self, table):
        table.subscribe("rig", signal=self.signals.append, event=self.events.append)

    def play(self, script):
        """Lines may be parted by semicolons too, unless the script has several already."""
        text = script if "\n" in script else script.replace(";", "\n")
        self._player.play(self._grammar.read(text, "script"), "script")
        return self

    def cues(self, script):
        """Play, and return what was signalled besides clicks, as (cue, seat)."""
        self.signals.clear()
        self.play(script)
        return [(signal.cue.value, signal.seat) for signal in self.signals if signal.cue != "click"]

    @property
    def table(self):
        return self.hands.table

    @property
    def view(self):
        return self.table.view

    @property
    def report(self):
        return self.table.report(secrets=True)

    def screen(self):
        """The OLED's pixels, as a Pillow image."""
        self.hands.daemon.refresh()
        self.clock.advance(0)
        return self.hands.panel.image()

    def close(self):
        self.hands.close()
