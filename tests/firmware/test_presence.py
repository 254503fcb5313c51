import random

from tablekeeper_node.presence import Presence

UID = bytes.fromhex("04a1b2c3d4e580")


def test_a_tag_that_misses_one_poll_in_twenty_for_an_hour_never_leaves():
    presence, chance = Presence(), random.Random(5)
    presence.found(UID, 0)
    for now in range(0, 3_600_000, 12):
        assert presence.next_to_call() == UID
        if chance.random() < 0.05:
            presence.missed(now)
        else:
            presence.found(UID, now)
    assert (presence.reading(), presence.changed_at) == (([UID.hex()], False), 0)
