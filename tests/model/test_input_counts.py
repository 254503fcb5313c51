"""Counts the inputs of a four-player round in each way of playing, and holds the manual to them."""

from pathlib import Path

import pytest

from tablekeeper.engine import Answer
from tests.mediums.table import DECK, KEYS, mediums
from tests.rig import Rig

pytestmark = pytest.mark.slow

DOCS = Path(__file__).parents[2] / "docs"
SEATS = (1, 2, 3, 4)
LIGHT = "adigma.track_envelopes = false\nmediums.track_turns = false"
COUNTS = (4, 5, 7)


class Counter:
    """Counts each key, button and answer from a phone. Moving things about is free."""

    def __init__(self, rig):
        self.rig, self.inputs = rig, 0

    def play(self, script):
        for line in script.split("; "):
            verb, *words = line.split()
            self.inputs += {"keys": len(words[-1]), "press": 1}.get(verb, 0)
            self.rig.play(f"{line}; expect refused null")

    def tap(self, seat, answer, text=""):
        self.inputs += 1
        question_id = self.rig.view.seat(seat).question_id
        assert self.rig.table.submit(Answer(seat, question_id, answer, text)) is None
        self.rig.play("wait 3")


def race_by_keys(count):
    """Everybody has each envelope. Three of them are got by a challenge."""
    count.play("keys 1 1; keys 2 2; keys 3 3; keys 4 4")
    count.play("keys 1 02; keys 1 #; keys 2 3; keys 2 #; keys 3 4; keys 3 #")
    count.play("keys 4 51; keys 3 5; keys 2 4; keys 1 3; keys 4 2; keys 3 1; keys 2 5; keys 1 4")
    count.play("keys 4 3; keys 3 2; keys 2 1; keys 1 5")


def race_by_pads(count):
    for step in range(5):
        for seat in SEATS:
            envelope = (seat + step - 1) % 5 + 1
            if step == 1 and seat < 4:
                count.play(f"put envelope-{seat} dock" if seat == 1 else "wait 1")
                count.play(f"keys {seat} {envelope}")
            count.play(f"tap envelope-{envelope} pad-{seat}")


def bank_by_keys(count, pad=lambda seat: seat, confirm="press 1"):
    for numbers in ((5, 5, 5, 5), (1, 1, 2, 2)):
        for seat, number in zip(SEATS, numbers, strict=True):
            count.play(f"keys {pad(seat)} {number}#")
        count.play(confirm)


def adigma_by_keys(count):
    count.play("keys 1 #")
    race_by_keys(count)
    count.play("press 1")
    bank_by_keys(count)
    count.play("keys 1 4#; keys 1 5#")


def adigma_by_pads(count):
    count.play("keys 1 #")
    race_by_pads(count)
    count.play("press 1")
    bank_by_keys(count)
    count.play("tap square-4 pad-1; tap square-5 pad-1")


def adigma_on_the_tables_keypad(count):
    count.play("keys table #; " + "keys table #; wait 31; " * 3 + "press table; keys table 1")
    bank_by_keys(count, lambda seat: "table", "keys table #")
    count.play("tap square-4 pad-table; tap square-5 pad-table")


def adigma_on_one_phone(count):
    count.tap(1, "#")
    for _turn in range(3):
        count.tap(1, "#")
        count.play("wait 31")
    count.tap(1, "big")
    for numbers in ((5, 5, 5, 5), (1, 1, 2, 2)):
        for seat, number in zip(SEATS, numbers, strict=True):
            count.tap(seat, number)
        count.tap(1, "big")
    count.tap(1, "picture", "4")
    count.tap(1, "picture", "6")


def mediums_by_keys(count):
    for colour in DECK:
        seat = count.rig.view.turn
        count.play(f"keys {seat} {KEYS[colour]}")
        count.play(f"keys {seat} {count.rig.view.scene.move.open[1]}#")
    count.play("press 1")


def mediums_by_sensors(count):
    for index, colour in enumerate(DECK):
        seat = count.rig.view.scene.next_to_play
        count.play(f"tap {colour}-{DECK[: index + 1].count(colour)} pad-{seat}")
        if old := count.rig.report["seats"][str(seat)]["tokens"][colour]:
            count.play(f"token {colour} {old} off")
        count.play(f"token {colour} {count.rig.view.scene.move.open[1]} on")
    count.play("keys 4 #; press 1")


def spaces():
    return [space for seat in SEATS for space in (seat, seat + 1, seat + 2, seat + 4)]


def mediums_on_the_tables_keypad(count):
    count.play("keys table #" + "".join(f"{number}#" for number in (*COUNTS, *spaces())) + "#")


def mediums_on_one_phone(count):
    for answer in ("#", *COUNTS, *spaces(), "big"):
        count.tap(1, answer)


@pytest.mark.parametrize(
    ("game", "settings", "way", "play"),
    [
        ("adigma", "", "Keypads alone", adigma_by_keys),
        ("adigma", "", "Keypads and pads", adigma_by_pads),
        ("adigma", LIGHT, "Light, on the table's keypad and pad", adigma_on_the_tables_keypad),
        ("adigma", LIGHT, "Light, on one phone", adigma_on_one_phone),
        ("mediums", "", "Keypads alone", mediums_by_keys),
        ("mediums", "", "Tagged cards and sensing boards", mediums_by_sensors),
        ("mediums", LIGHT, "Scores only, on one keypad", mediums_on_the_tables_keypad),
        ("mediums", LIGHT, "Scores only, on one phone", mediums_on_one_phone),
    ],
)
def test_the_manual_has_the_inputs_of_a_round(game, settings, way, play):
    if game == "adigma":
        count = Counter(Rig(settings).play("press 1; press 2; press 3; press 4; keys 1 #"))
    else:
        count = Counter(mediums(SEATS, settings))
    play(count)
    assert (count.rig.report["round"], count.rig.view.game) == (2, game)
    assert f"| {way} | {count.inputs} |" in (DOCS / f"{game}.md").read_text("utf-8")
    assert "phone" not in way or count.inputs <= {"adigma": 20, "mediums": 22}[game]
