"""The whole daemon on lgpio and on rpi-lgpio, in real time. Mock pins hide what these do."""

import asyncio
import os
import subprocess
import sys
from collections import Counter
from time import monotonic

import pytest

from tablekeeper.api.signals import Cue
from tablekeeper.devices.wiring import DEFAULT_PINS
from tablekeeper.outputs.tunes import TUNES
from tablekeeper_node.pins import CHAIN_SENSORS, CHAIN_STRAP
from tests.pi.header import BOUNCES, CHAIN_PINS, FLOATING
from tests.pi.table import pi_table, until

pytestmark = pytest.mark.slow

BUZZER = DEFAULT_PINS["buzzer"]
LAMP = 4
CHESS = '[any]\nclock = "game"\nseconds = 5\ndice = "off"\n'


@pytest.fixture(params=["lgpio", "rpigpio"])
def on_a_pi(request, tmp_path):
    """on_a_pi(play, settings) runs `play(table)`."""

    async def run(play, settings, nodes):
        async with pi_table(tmp_path, request.param, settings, nodes) as table:
            await play(table)

    return lambda play, settings="", nodes=None: asyncio.run(run(play, settings, nodes))


def assert_whole(heard, cue):
    """Nine tenths of the tune's cycles came, and each note's pitch can be told.

    A busy machine stalls for a millisecond now and then, which can blur most of a 12 ms click.
    """
    wanted = Counter()
    for hertz, ms in TUNES[cue].notes:
        wanted[hertz] += hertz * ms / 1000
    assert sum(len(sound.pulses) for sound in heard) >= 0.9 * wanted.total() - 1, cue
    for hertz, cycles in (+wanted).items():
        assert sum(sound.cycles_at(hertz) for sound in heard) >= cycles / 10, (cue, hertz)


async def sound_each(table, *acts):
    for act, cue in acts:
        assert_whole(await table.do(act), cue)


def test_a_round_of_light_adigma_is_heard_whole(on_a_pi):
    async def play(table):
        await sound_each(table, ("big-1", Cue.ACCEPTED), ("big-2", Cue.ACCEPTED))
        await sound_each(table, *[("big-2", Cue.CLICK)] * 8, ("roll", Cue.ROLL))
        await sound_each(table, ("#", Cue.GO), ("big-2", Cue.REFUSED), ("#", Cue.GO))
        await sound_each(table, ("big-2", Cue.SHOUT))
        await table.do("6#2#")
        await table.do("big-1")
        await table.do("0#3#")
        await table.do("big-1")
        await sound_each(table, ("4#", Cue.SURPRISE))
        report = await table.report()
        seats = report["seats"].values()
        assert [(seat["score"], seat["square"]) for seat in seats] == [(2, 0), (6, 3)]
        assert (report["round"], report["faults"]) == (2, [])

    on_a_pi(play, "adigma.track_envelopes = false")


def test_a_bouncing_press_ends_one_turn_of_chess_and_the_ticks_are_whole(on_a_pi):
    async def play(table):
        await table.do("big-1")
        await table.do("big-2")
        await table.do("4#")
        for seat in (1, 2, 1):
            await table.press(f"big-{seat}")
        await table.do("big-2")
        seats = (await table.report())["seats"].values()
        assert [seat["turns"] for seat in seats] == [2, 2]
        ticks = []
        while len(heard := await table.listen()) == 1:
            ticks.append(heard)
        for tick in ticks[-2:]:
            assert_whole(tick, Cue.TICK)
        assert len(ticks) >= 2
        assert_whole(heard, Cue.TIME_UP)

    on_a_pi(play, CHESS)


def test_a_buzzer_that_slept_plays_its_first_click_whole(on_a_pi):
    async def play(table):
        await table.do("menu")
        await table.do("*")
        for _ in range(4):
            table.keys("7")  # muted, it sleeps as it does at a deserted table
            await table.press("big-1")
            assert_whole(await table.do("70"), Cue.CLICK)
            await table.do("*")

    on_a_pi(play)


@pytest.mark.parametrize("active_low", [False, True])
def test_an_active_buzzer_beeps_for_each_note(on_a_pi, active_low):
    async def play(table):
        table.sounds_at = int(not active_low)
        beeps = [end - began for sound in await table.do("roll") for began, end in sound.pulses]
        wanted = [min(ms, max(12, ms - 25)) / 1000 for hertz, ms in TUNES[Cue.ROLL].notes if hertz]
        assert len(beeps) >= len(wanted)  # a slow disk lets the click end first
        assert all(
            beep > 0.95 * least for beep, least in zip(beeps[::-1], wanted[::-1], strict=False)
        )
        assert table.header.level(BUZZER) == active_low

    on_a_pi(play, f'buzzer = {{ kind = "active", active_low = {str(active_low).lower()} }}')


def test_a_passive_buzzer_that_is_active_low_rests_high(on_a_pi):
    async def play(table):
        table.sounds_at = 0
        await sound_each(table, ("big-1", Cue.ACCEPTED), ("big-1", Cue.CLICK))
        assert table.header.level(BUZZER) == 1
        await table.do("menu")
        await table.do("*7")  # muted, so its PWM stops
        await table.press("big-1")
        assert table.header.level(BUZZER) == 1

    on_a_pi(play, "buzzer.active_low = true")


def test_lamps_docks_and_the_chain_work_and_a_stop_leaves_all_off(on_a_pi):
    async def play(table):
        header = table.header
        await table.press("big-1")
        await table.press("big-2")
        await until(lambda: header.level(LAMP) == 1)

        table.keys("3")
        await table.reaches(lambda report: report["faults"])  # nothing drives the chain's line
        header.set_chain([1] * CHAIN_SENSORS + [*CHAIN_STRAP])
        await table.reaches(lambda report: not report["faults"])

        table.keys("1##3#")
        await table.reaches(lambda report: report["seats"]["2"].get("holding") == 3)
        header.switch(DEFAULT_PINS["dock-3"], True, BOUNCES, after_us=400_000)
        await table.reaches(lambda report: report["seats"]["2"]["holding"] is None)

        began = monotonic()
        await table.press("big-1")
        await until(lambda: header.changes(BUZZER, began))
        table.process.terminate()
        assert await table.process.wait() == 0
        for pin in (BUZZER, LAMP):
            assert [change.level for change in header.changes(pin)[-2:]] == [0, FLOATING]

    pins = "".join(f"{name} = {pin}\n" for name, pin in CHAIN_PINS.items())
    on_a_pi(play, f"[pins]\nlamp-1 = {LAMP}\n{pins}", {"keypad": "seat-2", "chain": "boards"})


def test_what_a_killed_daemon_left_on_is_turned_off(on_a_pi, tmp_path):
    async def play(table):
        await table.do("big-1")
        table.process.kill()
        await table.process.wait()
        assert table.header.level(LAMP) == 1
        reset = [sys.executable, "-m", "tablekeeper.app.reset_outputs"]
        subprocess.run(reset, env=os.environ | table.header.environment, cwd=tmp_path, check=True)
        assert [change.level for change in table.header.changes(LAMP)[-2:]] == [0, FLOATING]

    on_a_pi(play, f"pins.lamp-1 = {LAMP}")
