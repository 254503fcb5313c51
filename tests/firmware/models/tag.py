"""An ISO 14443A tag, bit by bit. Frames are lists of bits, in the order in which they fly."""

IDLE, READY, ACTIVE, HALT = "idle", "ready", "active", "halt"
POWER_UP_US = 5100


def to_bits(data):
    return [byte >> n & 1 for byte in data for n in range(8)]


def to_bytes(bits):
    return bytes(
        [sum(bit << n for n, bit in enumerate(bits[i : i + 8])) for i in range(0, len(bits), 8)]
    )


def with_crc(data):
    crc = 0x6363
    for bit in to_bits(data):
        crc = crc >> 1 ^ 0x8408 if (crc ^ bit) & 1 else crc >> 1
    return data + bytes([crc & 0xFF, crc >> 8])


_REQA, _WUPA = to_bits(b"\x26")[:7], to_bits(b"\x52")[:7]
_HLTA = to_bits(with_crc(b"\x50\x00"))


class Tag:
    def __init__(self, uid, strength=1):
        self.strength = strength
        # Faults: whether it sleeps through a request, and what becomes of a reply on its way.
        self.misses_request = lambda: False
        self.distort = lambda bits: bits
        # Whether a SELECT for another tag leaves it ready, which the facts do not settle.
        self.outstays_select = False
        self.state = IDLE
        self._powered_at = 0
        self._rest = IDLE
        self._level = 0
        self._take(uid)

    def _take(self, uid):
        self.uid = uid
        rest, parts = bytes.fromhex(uid), []
        while len(rest) > 4:
            parts.append(b"\x88" + rest[:3])
            rest = rest[3:]
        parts.append(rest)
        self._parts = [part + bytes([part[0] ^ part[1] ^ part[2] ^ part[3]]) for part in parts]
        self._selects = [
            to_bits(with_crc(bytes([0x93 + 2 * level, 0x70]) + part))
            for level, part in enumerate(self._parts)
        ]

    def power_up(self, now):
        self.state = self._rest = IDLE
        self._powered_at = now

    def hear(self, bits, now):
        """Its reply, or None."""
        if now - self._powered_at < POWER_UP_US:
            return None
        reply = self._answer(bits)
        return reply and self.distort(reply)

    def _answer(self, bits):
        if self.state in (IDLE, HALT):
            return self._wake(bits)
        if self.state == READY and to_bytes(bits[:8])[0] == 0x93 + 2 * self._level:
            return self._single_out(bits)
        self.state = HALT if self.state == ACTIVE and bits == _HLTA else self._rest
        return None

    def _wake(self, bits):
        if (bits != _WUPA and (bits != _REQA or self.state == HALT)) or self.misses_request():
            return None
        self._rest, self.state, self._level = self.state, READY, 0
        return to_bits(bytes([0x04 | (len(self._parts) - 1) << 6, 0x00]))

    def _single_out(self, bits):
        if bits == self._selects[self._level]:
            self._level += 1
            if self._level < len(self._parts):
                return to_bits(with_crc(b"\x04"))
            self.state = ACTIVE
            return to_bits(with_crc(b"\x08" if self._level == 1 else b"\x00"))
        nvb = to_bytes(bits[8:16] or [0])[0]
        if nvb < 0x70 and len(bits) == (nvb >> 4) * 8 + (nvb & 15):
            own, prefix = to_bits(self._parts[self._level]), bits[16:]
            return own[len(prefix) :] if own[: len(prefix)] == prefix else None
        if not (nvb == 0x70 and self.outstays_select):
            self.state = self._rest
        return None


class Phone(Tag):
    def __init__(self):
        super().__init__("08000000")
        self._cycles = 0

    def power_up(self, now):
        super().power_up(now)
        self._cycles += 1
        self._take(f"08{self._cycles * 7919 & 0xFFFFFF:06x}")
