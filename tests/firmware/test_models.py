"""The models against published figures, so that they and the firmware cannot share a mistake."""

import pytest

from tests.firmware.modelled_node import ModelledTime
from tests.firmware.models.mfrc522 import Mfrc522
from tests.firmware.models.tag import Tag, with_crc


class Probe:
    def __init__(self, *uids):
        self.time = ModelledTime()
        self.chip = Mfrc522(self.time.now)
        self.write("2A=80 2B=A9 2D=27 15=40 0E=00 14=83")
        for uid in uids:
            self.chip.put(Tag(uid))
        self.time.spend(5100)

    def write(self, writes):
        for write in writes.split():
            register, values = write.split("=")
            self.chip.transfer(bytes([int(register, 16) << 1]) + bytes.fromhex(values))

    def read(self, register, count=1):
        return self.chip.transfer(bytes([0x80 | register << 1] * count + [0]))[1:].hex()

    def send(self, frame, framing=0):
        self.write(f"01=00 04=7F 0A=80 09={frame} 0D={framing:02x} 01=0C 0D={0x80 | framing:02x}")
        self.time.spend(3000)
        return self.read(0x09, int(self.read(0x0A), 16)) if self.read(0x0A) != "00" else ""


@pytest.mark.parametrize(
    ("data", "crc"),
    [("0000", "a01e"), ("1234", "26cf"), ("08", "b6dd"), ("9370deadbeef22", "b99c")],
)
def test_crc_a(data, crc):
    assert with_crc(bytes.fromhex(data)).hex() == data + crc


def test_a_classic_card_is_selected_and_halted():
    probe = Probe("deadbeef")
    assert probe.send("26", 7) == "0400"
    assert probe.send("9320") == "deadbeef22"
    assert probe.send("9370deadbeef22b99c") == "08b6dd"
    assert probe.send("500057cd") == ""
    assert probe.read(0x04) == "41"
    assert (probe.send("26", 7), probe.send("52", 7)) == ("", "0400")


def test_naive_polling_misses_every_other_time():
    probe = Probe("04a1b2c3d4e580")
    assert [probe.send("26", 7) for _ in range(4)] == ["4400", "", "4400", ""]


def test_two_cards_collide_at_bit_twelve():
    probe = Probe("deadbeef", "dea5beef")
    probe.send("26", 7)
    probe.send("9320")
    assert (probe.read(0x06), probe.read(0x0E)) == ("08", "0c")
    reply = probe.send("9334de0d", 0x44)
    assert (reply[0], reply[2:]) == ("a", "beef22")


@pytest.mark.parametrize("mistake", ["14=80", "15=00"])
def test_nothing_answers_a_chip_that_is_set_up_wrongly(mistake):
    probe = Probe("deadbeef")
    probe.write(mistake)
    assert probe.send("26", 7) == ""
