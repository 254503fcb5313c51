"""A PN532's stream gives the same replies however it is cut, and any listing can be read."""

from tablekeeper.devices.readers.pn532 import Frames, listed_uids
from tests.readers.models.pn532 import ACK, frame

_LISTING = bytes.fromhex("02 01 0004 20 04 08aabbcc 05788070 02 02 0044 00 07 04a1b2c3d4e580")
SEEDS = [ACK + frame(b"\xd5\x4b" + _LISTING), ACK + frame(b"\xd5\x15"), _LISTING]
WORDS = [b"\x00\x00\xff", b"\xd5\x4b"]


def fuzz(data):
    frames = Frames()
    replies = [reply for byte in data for reply in frames.feed(bytes([byte]))]
    assert replies == Frames().feed(data)
    for listing in (data, *(reply[1:] for reply in replies)):
        assert all(len(uid) in (8, 14, 20) for uid in listed_uids(listing) or ())
