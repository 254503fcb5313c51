"""Short scripts, each for one ruling, and games that an older version stored."""

import random
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from tablekeeper.api.gestures import Key, World
from tablekeeper.devices.readings import Health, Tap
from tablekeeper.engine.commands.daemon import Enrol
from tablekeeper.virtual.table import uid
from tests.mediums.table import DECK, mediums
from tests.rig import Rig

SCRIPTS = sorted(Path(__file__).with_name("scripts").glob("*.txt"))

#: States as release 0d99b5d stored them, with a key to press and what it must lead to.
FORMAT_1 = {
    "adigma": (
        '{"seats":[1,2],"judge":1,"coins":{"1":0,"2":0},"squares":{"1":0,"2":0},"phase":"solve",'
        '"round":1,"solving":{"free":[1,3,4,5],"holding":{"1":2},"held":{"1":[1,2]},"challenges":'
        '[{"seat":2,"envelope":2,"overdue":false,"let_go_by":null}],"glass_for":2,"turns":1,'
        '"refused_shout":null},"shouter":null,"entries":{},"uncovered":[],"winners":[]}',
        Key(2, "#"),
        lambda state: state.solving.holding == {2: 2},
    ),
    "die": (
        '{"seats":[1,2],"scores":{"1":1,"2":0},"hits":{"1":1,"2":0},"tries":{"1":1,"2":1},'
        '"faces":[0,0,1,0,0,0],"phase":"guess","round":2,"answers":{"2":5},'
        '"last":{"result":3,"guesses":{"1":3,"2":4}}}',
        Key(1, "6"),
        lambda state: state.guesses == {1: 6, 2: 5},
    ),
    "mediums": (
        '{"seats":[1,2],"first":1,"scores":{"1":0,"2":0},"tokens":{"red":{"1":2,"2":0},'
        '"blue":{"1":0,"2":0},"green":{"1":0,"2":0},"yellow":{"1":0,"2":0}},"began":5,'
        '"phase":"play","round":1,"cards":[{"colour":"red"},{"colour":"red"}],"moves":1}',
        Key(2, "#"),
        lambda state: state.tokens["red"] == {1: 2, 2: 5},
    ),
}


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_a_script_meets_its_expectations(script):
    settings = script.with_suffix(".toml")
    assert "\nexpect " in script.read_text()
    Rig(settings.read_text() if settings.exists() else "").play(script.read_text())


@pytest.mark.parametrize("key", FORMAT_1)
def test_a_state_of_format_1_plays_on(rig, key):
    stored, gesture, is_right = FORMAT_1[key]
    game, senses = rig.table.games[key], rig.table.sensing.occupancy
    rig.play("token red 2 on; token red 5 on")
    state = msgspec.json.decode(stored, type=game.state_type)
    command = game.interpret(state, gesture, World(senses, random.randrange))
    state = game.apply(state, command).state
    assert is_right(state)
    assert game.scene(state, senses).players
    assert game.asking(state) == (None if key == "adigma" else 1)


def tapper(rig, *roles):
    """Gives `tap(thing, role)`, on readers that never say when a tag has left."""
    pads = {f"usb:{role}": role for role in roles}
    rig.table.submit(Enrol(replace(rig.table.sensing.enrolment, pads=pads)))
    for device in pads:
        rig.table.read(Health(device, None))

    def tap(thing, role):
        rig.table.read(Tap(f"usb:{role}", uid(thing), rig.clock.now()))
        rig.play("wait 0.5; expect refused null")

    return tap


def test_adigma_is_won_on_taps_alone():
    rig = Rig('adigma.squares = ["forward 1"]')
    tap = tapper(rig, "seat-1", "seat-2")
    tap("piece-1", "seat-1")
    tap("piece-2", "seat-2")
    rig.play("keys 1 ##")
    for envelope in range(1, 6):
        rig.play(f"lift envelope-{envelope}")
        tap(f"envelope-{envelope}", "seat-2")
        rig.play(f"wait 2; expect seats.2.holding {envelope}; put envelope-{envelope} dock")
        rig.play("expect seats.2.holding null")
    rig.play("press 2; keys 1 3#; keys 2 0#; press 1; keys 2 1#; press 1")
    tap("square-1", "seat-1")
    assert rig.report["winners"] == [2]


@pytest.mark.slow
def test_a_round_of_the_mediums_is_played_on_taps_at_the_tables_own_pad():
    rig = mediums((1, 2))
    tap = tapper(rig, "table")
    for index, colour in enumerate(DECK):
        tap(f"{colour}-{DECK[: index + 1].count(colour)}", "table")
        rig.play(f"keys table {rig.view.scene.move.open[-1]}#")
    rig.play('expect phase "scored"; keys table #; expect round 2; expect asking 2')
