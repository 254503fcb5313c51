"""An RDM6300's stream gives the same cards however it is cut, and only cards that are in it."""

from tablekeeper.devices.readers.rdm6300 import Frames
from tests.readers.models.rdm6300 import frame

SEEDS = [frame("0a00c4e2f1") * 2, b"\x0262E3" + frame("62e3086ced")]


def fuzz(data):
    frames = Frames()
    cards = [card for byte in data for card in frames.feed(bytes([byte]))]
    assert cards == Frames().feed(data)
    assert all(frame(card) in data.upper() for card in cards)
    assert frames.feed(frame("0a00c4e2f1")) == ["0a00c4e2f1"]
