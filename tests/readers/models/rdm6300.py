"""An RDM6300: it repeats the ID of the card that rests on it, and otherwise says nothing."""

REPEAT_SECONDS = 0.065
BYTE_SECONDS = 10 / 9600


def frame(card):
    check = 0
    for n in range(0, 10, 2):
        check ^= int(card[n : n + 2], 16)
    return f"\x02{card}{check:02x}\x03".upper().encode()


class Rdm6300:
    """`later(seconds, job)` is its clock, and `send(data)` its TX pin."""

    baud = 9600
    own_delay = REPEAT_SECONDS + 13 * BYTE_SECONDS
    """One card's cycle to decode it, and the frame's time on the wire."""

    def __init__(self, later):
        self._later = later
        self.send = lambda data: None
        self._visit = None

    def power_up(self):
        """It has no state."""

    def receive(self, data):
        raise AssertionError("an RDM6300 has nothing to be told")

    def put(self, card):
        self._visit = visit = object()
        self._later(REPEAT_SECONDS, lambda: self._repeat(card, visit))

    def lift(self, card):
        self._visit = None

    def _repeat(self, card, visit):
        if visit is self._visit:
            for n, byte in enumerate(frame(card)):
                self._later(n * BYTE_SECONDS, lambda byte=byte: self.send(bytes([byte])))
            self._later(REPEAT_SECONDS, lambda: self._repeat(card, visit))
