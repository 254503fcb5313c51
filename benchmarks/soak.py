"""`make soak`: whole games on one virtual table, with random faults, in virtual time.

It is no part of `make bench`, where memory that another measure had freed could hide a leak.
Its one argument is the number of games.
"""

import contextlib
import gc
import logging
import os
import random
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from benchmarks.figures import Figure, markdown
from benchmarks.process import resident_mebibytes
from tablekeeper.api.places import PADS, SEATS, TABLE_PAD, pad, split
from tablekeeper.app.daemon import Daemon, Resources
from tablekeeper.app.storage import open_journal
from tablekeeper.engine.commands.daemon import Enrol
from tablekeeper.engine.commands.lobby import ChooseGame
from tablekeeper.engine.commands.match import EndGame
from tablekeeper.games import GAMES
from tablekeeper.journal import history
from tablekeeper.testing import random_move
from tablekeeper.virtual.clock import InlineWorker
from tablekeeper.virtual.player import ScriptPlayer
from tablekeeper.virtual.script import Grammar
from tablekeeper.virtual.table import ROLES, VirtualTable, uid
from tests.acts import SHORT_GAMES, THINGS
from tests.firmware.models.tag import Tag
from tests.mqtt.broker import Broker, Listener, make_credentials
from tests.readers.modelled_pi import ModelledPi
from tests.readers.models.pn532 import Pn532
from tests.readers.models.rdm6300 import Rdm6300

DEVICES = (*ROLES, *PADS, TABLE_PAD, "display")
PEOPLE = tuple(f"Guest {number}" for number in range(30))
FAULT_CHANCE = 0.03
SCREEN_CHANCE = 0.02
SHARED_KEYPAD_CHANCE = 0.3
TAP_CHANCE = 0.2
MOST_MOVES = 10_000
PRESET_MOVES = 100
BROKER_CYCLE = 100
BROKER_SECONDS = 120
IN_MEMORY = "/dev/shm"
BYTES_A_GAME = 0.2e6
"""In the journal and its two backups, with room to spare."""

_READERS = """
[readers]
seat-1 = { kind = "rc522" }
seat-6 = { kind = "pn532", port = "/dev/pn532" }
seat-7 = { kind = "rdm6300", port = "/dev/rdm6300" }
"""


class Soak:
    """A virtual table on a modelled Pi, and players who do whatever it offers."""

    def __init__(self, data: Path, seed: int, pi: ModelledPi) -> None:
        self.moves = self.faults = self.shared = self.broker_returns = 0
        self.cutting = True
        self.full_tables = 0
        self.wins: Counter[str] = Counter()
        self._chance = random.Random(seed)
        self._pi, registry = pi, pi.config.registry
        journal, chance = partial(open_journal, data), random.Random(seed).randrange
        resources = Resources(lambda *_: InlineWorker(), journal, chance)
        # MQTT is the one part of the real world that runs beside virtual time.
        plans = tuple(
            replace(p, real_time=p.real_time and p.name != "MQTT") for p in pi.config.plans
        )
        boot = partial(Daemon, replace(pi.config, plans=plans), resources)
        loop = pi.hardware.loop if pi.config.wired_pads else None  # with it, real parts join
        self.table = VirtualTable(pi.config.wiring, registry, pi.clock, boot, loop=loop)
        self._grammar = Grammar(registry)
        self._player = ScriptPlayer(self.table, pi.clock, print)
        self._play("wait 1")

    def play_game(self, number: int) -> None:
        """No fault ever ends a game. A preset may have no end, so the menu gives it one."""
        self._begin(number % len(GAMES))
        for move in range(MOST_MOVES):
            if move == PRESET_MOVES and self.table.table.view.preset and self._phase != "over":
                assert not self.table.table.submit(EndGame())
            if self._phase == "over":
                self._finish()
                return
            self._move()
        raise AssertionError(f"Game {number} does not end: {self.table.table.view.headline}")

    def disturb(self, broker: Broker, number: int, cycle: int) -> None:
        """For a twentieth of each cycle of games the broker is away: killed and frozen in turn."""
        frozen, back_at = number // cycle % 2, max(1, cycle // 20)
        if number % cycle == 0:
            broker.process.send_signal(signal.SIGSTOP) if frozen else broker.stop()
        elif number % cycle == back_at:
            broker.process.send_signal(signal.SIGCONT) if frozen else broker.start()
            self._roll_until_it_is_published(broker)
            self.broker_returns += 1

    def _roll_until_it_is_published(self, broker: Broker) -> None:
        deadline = time.monotonic() + BROKER_SECONDS
        with contextlib.closing(Listener(broker)) as listener:
            while not any(message.topic.endswith("/event") for message in listener.heard):
                assert time.monotonic() < deadline, "no event arrives after the broker's return"
                self._play("press roll")
                time.sleep(0.1)

    @property
    def _phase(self) -> str:
        return self.table.table.view.phase

    def _play(self, script: str) -> None:
        self._player.play(self._grammar.read(script.replace(";", "\n"), "soak"), "soak")

    def _begin(self, index: int) -> None:
        table, chance, key = self.table.table, self._chance, GAMES[index].key
        counts = GAMES[index].players
        seats = chance.sample(SEATS, chance.choice((chance.choice(counts), counts[-1])))
        assert self._phase == "lobby"
        self._play("; ".join(f"keys {seat.number} 0" for seat in table.view.joined))
        assert not table.submit(ChooseGame(key, chance.choice([None, *table.games[key].presets])))
        for seat in seats:
            self._play(chance.choice((f"press {seat}", f"press table; keys table {seat}")))
        self._seat_people(seats)
        self._play(f"keys {seats[0]} #")
        assert self._phase != "lobby"
        self.full_tables += len(table.view.joined) == len(SEATS)

    def _seat_people(self, seats: list[int]) -> None:
        """Each seat gets nobody known, one person, or a team."""
        guests = self._chance.sample(PEOPLE, len(PEOPLE))
        for seat in seats:
            if team := [guests.pop() for _ in range(self._chance.choice((0, 1, 1, 1, 2, 3)))]:
                self._play(f"team {seat} {', '.join(team)}")

    def _finish(self) -> None:
        view = self.table.table.view
        if view.undecided:
            winner = self._chance.choice(view.joined).number
            self._play(f"keys {winner} #{winner}#; expect winners [{winner}]")
        report = self.table.table.report()
        for seat in report["winners"]:
            self.wins.update(report["seats"][str(seat)]["people"])
        self._play("keys 1 *")

    def _move(self) -> None:
        self.moves += 1
        view = self.table.table.view
        line = random_move(view, self._chance)
        verb, seat, *keys = line.split()
        if seat == str(view.asking) and self._chance.random() < SHARED_KEYPAD_CHANCE:
            self.shared += 1
            self._use_the_shared_keypad(verb, *keys)
        else:
            self._play(line)
        if self._chance.random() < SCREEN_CHANCE:
            self.table.daemon.refresh()
        if self._phase != "over" and self._chance.random() < FAULT_CHANCE:
            faults = [self._cable, self._undo, self._junk_keys, self._stray_thing]
            fault = self._chance.choice([*faults, self._power_cut] if self.cutting else faults)
            self.faults += 1
            fault()

    def _use_the_shared_keypad(self, verb: str, keys: str = "") -> None:
        self._play(f"{verb} table {keys}")

    def _cable(self) -> None:
        device = self._chance.choice(DEVICES)
        self._play(f"unplug {device}; wait {self._chance.choice((0.1, 3, 31))}")
        self._play(random_move(self.table.table.view, self._chance))
        self._play(f"plug {device}; wait 3")

    def _power_cut(self) -> None:
        before = self.table.table.report()
        self._play("power-cut; wait 1")
        gc.collect()  # a real cut leaves nothing of the daemon in memory
        after = self.table.table.report()
        assert after["paused"]
        assert all(after[kept] == before[kept] for kept in ("game", "phase", "round"))
        self._play("press menu")

    def _undo(self) -> None:
        keys = self._chance.choice(("2", "22", "23", "2223", "3"))
        self._play(f"press menu; keys {self._seat()} *{keys}; press menu")

    def _junk_keys(self) -> None:
        for key in self._chance.choices("0123456789*#", k=6):
            if self._phase != "over":  # where * would leave for the lobby
                self._play(f"keys {self._chance.choice((*SEATS, 'table'))} {key}")

    def _stray_thing(self) -> None:
        thing, space = map(self._chance.choice, (THINGS, self.table.registry.spaces))
        token = "token {} {}".format(*split(space))
        self._play(f"put {thing} {self._chance.choice((*PADS, TABLE_PAD))}; {token} on; wait 1")
        self._play(f"lift {thing}; {token} off; wait 1")

    def _seat(self) -> int:
        return self._chance.choice(SEATS)


class ReaderSoak(Soak):
    """Each kind of reader joins the table, and a USB numpad is the shared keypad.

    The readers are modelled at the byte and poll all the time, so this one is much slower.
    """

    def __init__(self, data: Path, seed: int, pi: ModelledPi) -> None:
        self.taps = dict.fromkeys((1, 6, 7, 8), 0)
        pi.wire("/dev/pn532", Pn532)
        pi.wire("/dev/rdm6300", Rdm6300)
        self._usb_reader, self._numpad = pi.usb.reader(1), pi.usb.numpad(2)
        super().__init__(data, seed, pi)
        fitted = self.table.table.sensing.enrolment
        short_ids = {each[-10:]: thing for each, thing in fitted.stickers.items()}
        usb = {"pads": {self._usb_reader.name: "seat-8"}, "keypads": {self._numpad.name: "table"}}
        self.table.table.submit(Enrol(replace(fitted, stickers=fitted.stickers | short_ids, **usb)))
        self._play("wait 3; expect faults []")

    def _move(self) -> None:
        if self._chance.random() < TAP_CHANCE:
            self._tap(self._chance.choice(THINGS[:-1]), min(self.taps, key=self.taps.get))
        if self._phase != "over":
            super()._move()

    def _use_the_shared_keypad(self, verb: str, keys: str = "+") -> None:
        self._numpad.press(keys)

    def _tap(self, thing: str, seat: int) -> None:
        """Every tap must arrive, whatever went before."""
        pi, tag = self._pi, uid(thing)
        if seat == 8:
            self._usb_reader.read_tag(tag[-10:])
            pi.run(0.1)
        else:
            serial = [line.model for line in pi.serial.values()]
            wired = {1: (pi.rc522[0], Tag(tag)), 6: (serial[0], tag), 7: (serial[1], tag[-10:])}
            reader, held = wired[seat]
            reader.put(held)
            pi.run(0.3)
            reader.lift(held)
        assert thing in self.table.table.sensing.occupancy.on(pad(seat)), f"{thing} at {seat}"
        self.taps[seat] += 1
        pi.run(1)

    def _cable(self) -> None:
        pi, line = self._pi, self._chance.choice(list(self._pi.serial.values()))
        pi.spi_error = OSError()
        line.unplug()
        pi.usb.unplug(self._usb_reader)
        super()._cable()
        assert len(self.table.table.view.faults) == 3
        pi.spi_error, line.plugged = None, True
        pi.usb.plug(self._usb_reader, 1)
        self._play("wait 5; expect faults []")


def soak(
    kind: type[Soak], folder: Path, games: int, broker_cycle: int = BROKER_CYCLE
) -> tuple[Soak, list[float]]:
    """Also gives the process's size after each game."""
    folder.mkdir(exist_ok=True)
    broker, sizes = Broker(folder, make_credentials(folder)), []
    settings = SHORT_GAMES + _READERS * (kind is ReaderSoak) + broker.settings()
    with contextlib.ExitStack() as stack:
        stack.callback(broker.stop)
        broker.start()
        table = kind(folder / "data", 1, stack.enter_context(ModelledPi(settings)))
        for number in range(games):
            # A cut would wipe out a leak too, so one daemon lives through most of the games.
            table.cutting = not games / 20 <= number < games - games / 20
            table.disturb(broker, number, broker_cycle)
            table.play_game(number)
            sizes.append(resident_mebibytes(os.getpid()))
            if len(sizes) % 100 == 0:
                counts = f"{table.moves:,} moves, {table.faults:,} faults, {sizes[-1]:.1f} MiB"
                print(f"{kind.__name__}: {len(sizes):,} games, {counts}", file=sys.stderr)
        table.table.close()
    played = history.games(folder / "data")
    assert [game.status for game in played] == ["finished"] * games
    winners = (player.name for game in played for player in game.players if player.won)
    assert Counter(name for name in winners if name in PEOPLE) == table.wins
    return table, sizes


def figures(games: int = 10_000) -> list[Figure]:
    """The journal is in memory's file system if that has room, to spare the syncs."""
    logging.getLogger("tablekeeper.outputs.mqtt").setLevel(logging.ERROR)  # it tells of each outage
    room = shutil.disk_usage(IN_MEMORY).free if os.access(IN_MEMORY, os.W_OK) else 0
    roomy = room > games * BYTES_A_GAME
    with_readers = max(len(GAMES), games // 100)
    with tempfile.TemporaryDirectory(dir=IN_MEMORY if roomy else None) as folder:
        table, sizes = soak(Soak, Path(folder, "virtual"), games)
        readers, _ = soak(ReaderSoak, Path(folder, "readers"), with_readers)
    settled = max(1, games // 10)
    growth = max(sizes[settled - 1 :]) - sizes[settled - 1]
    taps = sum(readers.taps.values())
    return [
        Figure(f"Growth in memory over games {settled + 1:,} to {games:,}", growth, "MiB", most=2),
        Figure("… with no crash, in moves", table.moves, ""),
        Figure("… of which on the shared keypad", table.shared, ""),
        Figure("… and games with all eight seats", table.full_tables, ""),
        Figure("… and faults", table.faults, ""),
        Figure(
            "… and returns of the MQTT broker, each followed by events", table.broker_returns, ""
        ),
        Figure(f"Taps on four kinds of reader in {with_readers} more games, none missed", taps, ""),
    ]


if __name__ == "__main__":
    measured = figures(*map(int, sys.argv[1:2]))
    print(markdown(measured))
    sys.exit(not all(figure.met for figure in measured))
