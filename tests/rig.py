"""The public rig, with its insides open to the project's own tests."""

from tablekeeper import testing


class Rig(testing.Rig):
    """`settings` is the text of a table.toml. `journal(clock, worker)` opens another journal."""

    def __init__(self, settings="", seed=1, journal=None, plugins=()):
        self._open_journal = journal
        self.signals = []
        self.events = []
        self.printed = []
        super().__init__(*plugins, settings=settings, seed=seed)
        self.config, self.clock, self.hands = self._config, self._clock, self._table
        self.hands.on_boot.append(self._listen)
        self._listen(self.table)

    def _journal(self):
        return self._open_journal or super()._journal()

    def _print(self, line):
        self.printed.append(line)

    def _listen(self, table):
        table.subscribe("rig", signal=self.signals.append, event=self.events.append)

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
