"""The MFRC522's registers, as seen over SPI. Times are in microseconds."""

from .tag import to_bits, to_bytes

COMMAND, COM_IRQ, ERROR, FIFO_DATA, FIFO_LEVEL = 0x01, 0x04, 0x06, 0x09, 0x0A
CONTROL, BIT_FRAMING, COLL, TX_CONTROL, TX_ASK, VERSION = 0x0C, 0x0D, 0x0E, 0x14, 0x15, 0x37
RESET_VALUES = {0x01: 0x20, 0x04: 0x14, 0x0C: 0x10, 0x0E: 0xA0, 0x11: 0x3F, 0x14: 0x80, 0x26: 0x48}

BIT_US = 9.44
REPLY_DELAY_US = 91
REQUEST_GAP_US = 516
FIELD_RESET_US = 5100
WAKE_US = 38_000

# What the datasheets leave open. The first value of each is the usual belief.
UNCONFIRMED = {
    "counts_collisions_from": ("uid", "reply", "first byte"),
    "parity_with_collision": (False, True),
    "stronger_hides_weaker": (False, True),
    "collided_bit": (1, 0),
    "start_send_clears": (True, False),
    "timer_extra_ticks": (1, 0),
}


class Mfrc522:
    def __init__(self, now):
        self._now = now
        self.version = 0x92
        self.facts = {name: values[0] for name, values in UNCONFIRMED.items()}
        self.tags = []
        self.transfers = 0
        self.requests = 0
        # Faults.
        self.dead_bus = None  # the byte that a loose MISO reads as
        self.hung = False
        self.loses_collisions = False
        self.noise = lambda: False  # whether a frame is answered by rubbish

        self._in_reset = False
        self._field_off_at = -FIELD_RESET_US
        self._requested_at = -REQUEST_GAP_US
        self._registers = {}
        self.reset()

    def put(self, tag):
        tag.power_up(self._now())
        self.tags.append(tag)

    def lift(self, tag):
        self.tags.remove(tag)

    @property
    def gain_db(self):
        return (18, 23, 18, 23, 33, 38, 43, 48)[self._get(0x26) >> 4 & 7]

    def field_is_on(self):
        return self._get(TX_CONTROL) & 3 == 3

    def reset(self, wake_us=0):
        """Also what a brown-out does."""
        if self.field_is_on():
            self._field_off_at = self._now()
        self._registers = dict(RESET_VALUES)
        self._fifo = []
        self._outcome = None
        self._awake_at = self._now() + wake_us

    def reset_pin(self, level):
        if not level or self._in_reset:
            self.reset(WAKE_US)
        self._in_reset = not level

    def transfer(self, sent):
        self.transfers += 1
        if self.dead_bus is not None or self._in_reset:
            return bytes([self.dead_bus or 0] * len(sent))
        self._catch_up()
        if sent[0] & 0x80:
            assert sent[-1] == 0, "a read ends with 00"
            return bytes([0] + [self._read(address >> 1 & 0x3F) for address in sent[:-1]])
        if self._now() >= self._awake_at:
            for value in sent[1:]:
                self._write(sent[0] >> 1, value)
        return bytes(len(sent))

    def _get(self, register):
        return self._registers.get(register, 0)

    def _read(self, register):
        if register == FIFO_DATA:
            return self._fifo.pop(0) if self._fifo else 0
        if register == FIFO_LEVEL:
            return len(self._fifo)
        if register == COMMAND and self._now() < self._awake_at:
            return self._get(COMMAND) | 0x10
        return self.version if register == VERSION else self._get(register)

    def _write(self, register, value):
        if register == FIFO_DATA:
            self._fifo = (self._fifo + [value])[:64]
        elif register == FIFO_LEVEL:
            self._fifo = [] if value & 0x80 else self._fifo
        elif register == COM_IRQ:
            irq = self._get(COM_IRQ)
            self._registers[COM_IRQ] = irq | value & 0x7F if value & 0x80 else irq & ~value
        elif register == COMMAND and value & 0x0F == 0x0F:
            self.reset(WAKE_US)
        else:
            self._store(register, value)

    def _store(self, register, value):
        was_on = self.field_is_on()
        self._registers[register] = value
        if register == COMMAND:
            self._outcome = None
        if register in (COMMAND, BIT_FRAMING):
            if self._get(COMMAND) & 0x0F == 0x0C and self._get(BIT_FRAMING) & 0x80:
                self._send()
        elif was_on and not self.field_is_on():
            self._field_off_at = self._now()
        elif self.field_is_on() and not was_on:
            assert self._now() - self._field_off_at >= FIELD_RESET_US, (
                "the field was off too briefly"
            )
            for tag in self.tags:
                tag.power_up(self._now())

    def _send(self):
        framing = self._get(BIT_FRAMING)
        if self.facts["start_send_clears"]:
            self._registers[BIT_FRAMING] = framing & 0x7F
        bits = to_bits(self._fifo)
        bits = bits[: len(bits) - (-framing & 7)]
        self._fifo = []
        self._registers[ERROR] = 0
        if self.hung:
            return
        self._registers[COM_IRQ] |= 0x40
        sent_at = self._now() + _air_time(bits)
        replies = self._replies(bits)
        if replies:
            heard_at = sent_at + REPLY_DELAY_US + _air_time(max(replies, key=len))
            self._outcome = (heard_at, self._receive(replies, bits, framing >> 4 & 7))
        elif self._get(0x2A) & 0x80:
            self._outcome = (sent_at + self._time_out(), None)

    def _time_out(self):
        prescaler = (self._get(0x2A) & 0x0F) << 8 | self._get(0x2B)
        ticks = (self._get(0x2C) << 8 | self._get(0x2D)) + self.facts["timer_extra_ticks"]
        return ticks * (2 * prescaler + 1) / 13.56

    def _replies(self, bits):
        now = self._now()
        if len(bits) == 7:
            assert now - self._requested_at >= REQUEST_GAP_US, "requests came too close together"
            self._requested_at = now
            self.requests += 1
        if not (bits and self.field_is_on() and self._get(TX_ASK) & 0x40):
            return []
        heard = [(tag.strength, tag.hear(bits, now)) for tag in self.tags]
        heard = [pair for pair in heard if pair[1]]
        if self._get(COMMAND) & 0x20:
            return []
        if self.noise():
            return [[1, 0, 1, 1, 0, 0, 1, 0, 1, 1, 1]]
        if heard and self.facts["stronger_hides_weaker"]:
            heard = [max(heard, key=lambda pair: pair[0])]
        return [reply for _, reply in heard]

    def _receive(self, replies, sent, align):
        """The FIFO's bytes, and the values of Error, Control and Coll."""
        bits = list(max(replies, key=len))
        error, coll = 0, 0x20
        clash = _first_clash(replies)
        if clash is not None:
            keep = self._get(COLL) & 0x80
            after = bits[clash + 1 :] if keep else [0] * (len(bits) - clash - 1)
            bits = bits[:clash] + [self.facts["collided_bit"]] + after
            error = 0x0A if self.facts["parity_with_collision"] else 0x08
            known = len(sent) - 16 if 16 <= len(sent) < 56 else 0
            origin = {"uid": known, "reply": 0, "first byte": align}
            position = origin[self.facts["counts_collisions_from"]] + clash + 1
            coll = 0x20 if position > 32 or self.loses_collisions else position & 0x1F
        # The bits below RxAlign are not defined, so they are made as unhelpful as can be.
        padded = [1 - bit for bit in sent[len(sent) - align :]] + bits
        return to_bytes(padded), error, len(padded) % 8, coll

    def _catch_up(self):
        if self._outcome is None or self._now() < self._outcome[0]:
            return
        received, self._outcome = self._outcome[1], None
        if received is None:
            self._registers[COM_IRQ] |= 0x01
            return
        data, error, last_bits, coll = received
        self._fifo = list(data)
        self._registers[ERROR] = error
        self._registers[CONTROL] = 0x10 | last_bits
        self._registers[COLL] = self._get(COLL) & 0x80 | coll
        self._registers[COM_IRQ] |= 0x22 if error else 0x20


def _air_time(bits):
    return (len(bits) * 9 / 8 + 2) * BIT_US


def _first_clash(replies):
    if len(replies) > 1:
        for index in range(min(len(reply) for reply in replies)):
            if any(reply[index] != replies[0][index] for reply in replies):
                return index
    return None
