"""The name and password of the table's own Wi-Fi."""

import logging
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

FILE = "hotspot"
"""In the data's folder, but outside the journal, so that no backup or export holds it."""

_LETTERS = "abcdefghjkmnpqrstuvwxyz"
"""None looks like a digit, and all are on a phone's first keyboard."""
_PASSWORD_LETTERS = 12
_STORED = re.compile(rb"([ -~]{1,32})\n([ -~]{8,63})\n")

log = logging.getLogger(__name__)


class Credentials(Struct, frozen=True):
    name: str
    password: str

    def __repr__(self) -> str:
        return f"Credentials({self.name!r})"

    @property
    def qr(self) -> str:
        """What a phone's camera takes as an offer to join."""
        from segno.helpers import make_wifi_data  # only a table whose phones are on needs it

        return make_wifi_data(self.name, self.password, "WPA")


def own_credentials(data: Path) -> Credentials:
    """Made the first time that they are needed, and the same from then on."""
    path = data / FILE
    with suppress(OSError):
        if stored := _STORED.fullmatch(path.read_bytes()):
            return Credentials(stored[1].decode(), stored[2].decode())
    password = "".join(secrets.choice(_LETTERS) for _ in range(_PASSWORD_LETTERS))
    made = Credentials(f"Table-{secrets.randbelow(10_000):04}", password)
    try:
        with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            print(made.name, made.password, sep="\n", file=file, flush=True)
            os.fsync(file.fileno())
    except OSError as error:  # a full card must not also cut the phones off
        log.warning("The hotspot's password lasts only for this run: %s", error)
    return made
