"""A PN532 on its serial line, from NXP's user manual. libnfc checks it in test_pn532.py."""

ACK = bytes.fromhex("0000ff00ff00")
SYNTAX_ERROR = bytes.fromhex("0000ff01ff7f8100")
BYTE_SECONDS = 10 / 115_200
# Guesses: the manual gives no times.
COMMAND_SECONDS = 0.001
TRY_SECONDS = 0.005
FOR_EVER = 0xFF


def frame(data):
    return bytes([0, 0, 0xFF, len(data), -len(data) % 256, *data, -sum(data) % 256, 0])


class Pn532:
    """`later(seconds, job)` is its clock, and `send(data)` its TX pin.

    Where the manual leaves room, it is as awkward as it can be: it sleeps until it is woken and
    configured, it misses what follows a cancel with no pause, and a tag that it has listed stays
    silent until the field has been off.
    """

    baud = 115_200
    own_delay = 2 * TRY_SECONDS + COMMAND_SECONDS + 22 * BYTE_SECONDS
    """From the start of a try that finds a tag, to the end of the reply."""

    def __init__(self, later):
        self._later = later
        self.send = lambda data: None
        self.tags = []
        self.commands = []
        self.hung = False
        self.power_up()

    def power_up(self):
        self._heard = b""
        self._awake = self._configured = False
        self._retries = FOR_EVER
        self._listed = set()
        self._registers = {}
        self._job = 0

    def put(self, uid):
        self.tags.append(uid)

    def lift(self, uid):
        self.tags.remove(uid)
        self._listed.discard(uid)

    def receive(self, data):
        self._heard += data
        if not self._awake:
            self._awake = b"\x55\x55\x00\x00\x00" in self._heard
            if not self._awake:
                self._heard = self._heard[-4:]
                return
        while (start := self._heard.find(b"\x00\xff")) >= 0 and len(self._heard) >= start + 4:
            length, check = self._heard[start + 2 : start + 4]
            rest = self._heard[start + 4 :]
            if (length + check) % 256:
                self._heard = rest
                if (length, check) == (0, 0xFF):  # the host's ACK cancels a command
                    self._job += 1
                    self._heard = b""
            elif len(rest) <= length:
                return
            else:
                self._heard = rest[length + 1 :]
                if sum(rest[: length + 1]) % 256 == 0 and rest[0] == 0xD4:
                    self._begin(rest[1], rest[2:length])

    def _begin(self, command, arguments):
        self._configured |= command == 0x14
        if not self._configured:
            return
        self.commands.append(command)
        self._job += 1
        self._after((len(arguments) + 15) * BYTE_SECONDS, self._acknowledge, command, arguments)

    def _after(self, seconds, job, *arguments):
        mine = self._job
        self._later(seconds, lambda: self._job == mine and job(*arguments))

    def _acknowledge(self, command, arguments):
        self.send(ACK)
        if command != 0x4A:
            self._reply(command, self._result(command, arguments))
        elif not self.hung:
            self._after(TRY_SECONDS, self._list, arguments[0], arguments[1], self._retries)

    def _reply(self, command, result):
        data = SYNTAX_ERROR if result is None else frame(bytes([0xD5, command + 1]) + result)
        self._after(COMMAND_SECONDS + len(data) * BYTE_SECONDS, self.send, data)

    def _result(self, command, arguments):
        if command == 0x32 and arguments[0] == 5:
            self._retries = arguments[3]
        elif command == 0x32 and arguments[0] == 1 and not arguments[1] & 1:
            self._listed.clear()
        elif command == 0x08:
            for n in range(0, len(arguments), 3):
                self._registers[arguments[n : n + 2]] = arguments[n + 2]
        elif command == 0x06:
            addresses = [arguments[n : n + 2] for n in range(0, len(arguments), 2)]
            return bytes(self._registers.get(address, 0) for address in addresses)
        results = {0x00: arguments, 0x02: b"\x32\x01\x06\x07"}
        results |= dict.fromkeys((0x08, 0x12, 0x14, 0x32), b"")
        results |= dict.fromkeys((0x16, 0x44, 0x52), b"\x00")
        return results.get(command)

    def _list(self, most, kind, retries):
        if most > 2:
            return self._reply(0x4A, None)
        found = [uid for uid in self.tags if uid not in self._listed and kind == 0][:most]
        if not found and retries:
            left = retries if retries == FOR_EVER else retries - 1
            return self._after(TRY_SECONDS, self._list, most, kind, left)
        self._listed.update(found)
        targets = [bytes([n]) + self._target(uid) for n, uid in enumerate(found, 1)]
        result = bytes([len(found)]) + b"".join(targets)
        return self._after(TRY_SECONDS * len(found), self._reply, 0x4A, result)

    def _target(self, uid):
        """ATQA, SAK and UID. A phone makes up its UID, and adds its answer to RATS."""
        if uid == "phone":
            made_up = bytes([0x08, len(self.commands) % 256, 0x5A, 0x01])
            return b"\x00\x04\x20\x04" + made_up + b"\x05\x78\x80\x70\x02"
        number = bytes.fromhex(uid)
        return (
            (b"\x00\x04\x08" if len(number) == 4 else b"\x00\x44\x00")
            + bytes([len(number)])
            + number
        )
