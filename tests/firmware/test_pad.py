import itertools
import random

import pytest

from tablekeeper.devices.readings import Attached, Tags
from tablekeeper_node import protocol
from tests.firmware.modelled_node import SEAT, ModelledNode
from tests.firmware.models.mfrc522 import UNCONFIRMED
from tests.firmware.models.tag import Phone, Tag

pytestmark = pytest.mark.slow

ENVELOPE, SQUARE = "04a1b2c3d4e580", "04a1b2c3d4e581"
DOWN, UP = ("pad", "does not answer"), ("pad", None)

PILES = {
    "classic": ["deadbeef", "dea5beef"],
    "last bit": ["deadbe6f", "deadbeef"],
    "same first bytes": [ENVELOPE, SQUARE],
    "every length": ["deadbeef", ENVELOPE, "04a1b2c3d4e5f6071829"],
    "many rounds": ["01000000", "01040000", "01040100", "01042100", "01042180", "03000000"],
}
# Each doubt by itself, and then all at once.
VARIANTS = [{}] + [{name: v} for name, values in UNCONFIRMED.items() for v in values[1:]]
VARIANTS += [
    {name: values[-1] for name, values in UNCONFIRMED.items()} | changes
    for changes in ({}, {"stronger_hides_weaker": False, "counts_collisions_from": "reply"})
]


@pytest.fixture
def node():
    return ModelledNode().start()


def put(node, uid, ms=100):
    tag = Tag(uid)
    node.reader.put(tag)
    node.run(ms)
    return tag


@pytest.mark.parametrize("uid", ["deadbeef", ENVELOPE, "04a1b2c3d4e5f6071829", "88a1b2c3"])
def test_a_tag_comes_and_goes_at_its_true_times(node, uid):
    came = node.seconds
    tag = put(node, uid, 500)
    went = node.seconds
    node.reader.lift(tag)
    node.run(290)
    assert node.pads == [(uid,), ()]
    assert [s.at for s in node.heard(Tags)] == pytest.approx([came, went], abs=0.03)


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
@pytest.mark.parametrize("pile", PILES)
def test_a_pile_is_read_whichever_way_the_chip_behaves(pile, variant):
    node = ModelledNode()
    node.reader.facts.update(variant)
    for strength, uid in enumerate(PILES[pile]):
        node.reader.put(Tag(uid, strength))
        node.reader.tags[-1].outstays_select = len(variant) > 1
    node.run(900)
    (first,) = node.heard(Tags)
    assert (sorted(first.uids), first.crowded) == (sorted(PILES[pile]), False)


def test_random_piles_are_read():
    chance = random.Random(3)
    for _ in range(25):
        node = ModelledNode()
        node.reader.facts = {name: chance.choice(v) for name, v in UNCONFIRMED.items()}
        uids = {"04" + chance.randbytes(6).hex() for _ in range(chance.randint(2, 4))}
        for uid in uids:
            node.reader.put(Tag(uid))
        node.run(900, until=lambda node=node: node.pads)
        assert set(node.pads[0]) == uids


def test_a_square_is_tapped_where_an_envelope_lies(node):
    put(node, ENVELOPE)
    node.reader.lift(put(node, SQUARE, 60))
    node.run(1000)
    assert node.pads == [(ENVELOPE,), (ENVELOPE, SQUARE), (ENVELOPE,)]


@pytest.mark.parametrize("resting", [[ENVELOPE], [ENVELOPE, "deadbeef"]])
@pytest.mark.parametrize("every", [2, 20])
def test_tags_that_miss_requests_arrive_once_and_stay(node, resting, every):
    for uid in resting:
        node.reader.put(tag := Tag(uid))
        tag.misses_request = itertools.cycle([True] + [False] * (every - 1)).__next__
    node.run(5000)
    assert [len(uids) for uids in node.pads] == list(range(1, len(resting) + 1))


def test_one_tag_lifted_from_a_full_pad_goes_within_half_a_second(node):
    pile = [put(node, f"04a1b2c3d4e5{number:02x}", 60) for number in range(6)]
    node.reader.lift(pile.pop(2))
    node.run(500)
    assert node.pads[-1] == tuple(tag.uid for tag in pile)
    node.run(1000)
    assert len(node.pads) == 7


def test_a_stall_is_not_absence(node):
    tag = put(node, ENVELOPE)
    tag.misses_request = lambda: True
    node.run(20)
    node.time.spend(2_000_000)
    node.run(20)
    tag.misses_request = lambda: False
    node.run(500)
    assert node.pads == [(ENVELOPE,)]


def test_a_garbled_reply_is_not_absence(node):
    tag = put(node, ENVELOPE)
    tag.distort = lambda bits: [1 - bits[0], *bits[1:]]
    node.run(2000)
    assert set(node.pads) == {(ENVELOPE,)}


@pytest.mark.parametrize("length", [40, 24], ids=["BCC", "CRC"])
def test_a_reply_that_fails_its_check_is_no_read(node, length):
    node.reader.put(tag := Tag(ENVELOPE))
    tag.distort = lambda bits: [*bits[:-1], 1 - bits[-1]] if len(bits) == length else bits
    node.run(300)
    assert node.pads == []
    tag.distort = lambda bits: bits
    node.run(60)
    assert node.pads == [(ENVELOPE,)]


def test_a_partial_read_is_no_read(node):
    node.reader.put(tag := Tag(ENVELOPE))
    replies = itertools.count()
    tag.distort = lambda bits: bits if next(replies) < 3 else None
    node.run(1000)
    assert next(replies) > 3
    assert node.pads == []


def test_radio_noise_invents_and_loses_nothing(node):
    chance = random.Random(4)
    node.reader.noise = lambda: chance.random() < 0.05
    node.reader.lift(put(node, ENVELOPE, 3000))
    node.run(1000)
    assert [uids for uids, _ in itertools.groupby(node.pads)] == [(ENVELOPE,), ()]


def test_a_collision_that_will_not_resolve_is_told_until_the_pad_is_cleared(node):
    node.reader.loses_collisions = True
    for uid in (ENVELOPE, SQUARE):
        node.reader.put(Tag(uid))
    node.run(1000)
    node.reader.lift(node.reader.tags[1])
    node.run(500)
    told = [(s.uids, s.crowded) for s in node.heard(Tags)]
    assert (told[0], told[-1]) == (((), True), ((ENVELOPE,), False))


def test_a_whole_hand_of_cards_is_a_crowd(node):
    for number in range(9):
        node.reader.put(Tag(f"04a1b2c3d4e5{number:02x}"))
    node.run(1500)
    last = node.heard(Tags)[-1]
    assert (len(last.uids), last.crowded) == (6, True)


def test_a_phone_on_the_pad_is_told_once_and_hides_nothing(node):
    node.reader.put(Phone())
    node.run(3500)
    put(node, ENVELOPE, 2000)
    assert node.pads == [("08000000",), (ENVELOPE, "08000000"), (ENVELOPE,)]
    assert not any(reading.crowded for reading in node.heard(Tags))


@pytest.mark.parametrize("version", [0x92, 0x88, 0x12, 0x15, 0xB2])
def test_clone_chips_work_and_the_doctor_can_see_them(version):
    node = ModelledNode()
    node.reader.version = version
    put(node, ENVELOPE, 2100)
    found = []
    node.nodes.details(found.extend)
    node.run(400)
    assert node.pads == [(ENVELOPE,)]
    assert found[0].reader_chip == version
    assert found[0].reads_per_second == found[0].polls_per_second > 50


@pytest.mark.parametrize("fault", [("dead_bus", 0x00), ("dead_bus", 0xFF), ("hung", True)])
def test_a_reader_that_fails_is_down_not_empty_and_recovers(node, fault):
    put(node, ENVELOPE)
    sound = getattr(node.reader, fault[0])
    setattr(node.reader, *fault)
    node.run(2000)
    assert (node.problems, node.pads) == ([DOWN], [(ENVELOPE,)])
    setattr(node.reader, fault[0], sound)
    node.run(700)
    assert (node.problems, node.pads) == ([DOWN, UP], [(ENVELOPE,)] * 2)


def test_a_reader_that_browns_out_is_set_up_again(node):
    put(node, ENVELOPE)
    node.reader.reset()
    node.run(700)
    assert (node.problems, node.pads) == ([DOWN, UP], [(ENVELOPE,)] * 2)


def test_a_reader_that_never_starts_leaves_the_keys_working():
    node = ModelledNode()
    node.reader.dead_bus = 0xFF
    node.keypad.press("7", 400_000, 50_000)
    node.run(1000)
    assert (node.problems, node.pads, node.keys) == ([("", None), DOWN], [], "7")


def test_a_pad_that_is_not_wanted_is_switched_off(node):
    put(node, ENVELOPE)
    for attached, field in ((Attached(keypad=True), False), (SEAT, True)):
        node.attached = attached
        node.nodes.reconfigure()
        node.run(500)
        assert node.reader.field_is_on() == field
    assert node.pads == [(ENVELOPE,)] * 2


def test_the_reader_takes_the_gain_that_the_pi_calls_with(node):
    node.nodes.drop()
    gains = []
    for gain in (43, 40, 48):
        call = (protocol.CALL, "session", ["pad"], [0, 0], gain)
        node.cable.write(protocol.frame(protocol.FROM_PI, call))
        node.run(100)
        gains.append(node.reader.gain_db)
    assert gains == [43, 33, 48]
