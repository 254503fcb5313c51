"""`table.toml`, from its bytes to every part's settings. What is accepted must read back."""

import io

from tablekeeper.api.section import HIDDEN
from tablekeeper.app.config import configure
from tablekeeper.errors import BadInput
from tablekeeper.settings.file import as_toml, parse_settings
from tablekeeper.textfile import read_stream

_DEFAULTS = as_toml(configure({}).applied)
_SAYING = '[adigma]\nsquares = ["say Café „Ä“", "gain 2"]  # note\nhourglass_seconds = 45.0\n'
SEEDS = [
    *(block.encode() for block in _DEFAULTS.split("\n\n")),
    *(_SAYING.encode(encoding) for encoding in ("utf-8-sig", "cp1252")),
    b'[any.presets."Rummy night"]\ndice = "4d6kh3"\nextra_seconds = { 3 = 15 }\n',
    b'[readers.seat-1]\nkind = "pn532"\nport = "/dev/ttyUSB0"\n',
    b'[mqtt]\nhost = "broker"\nusername = "me"\npassword = "secret"\n',
]
WORDS = [b"true", b"inf", b"nan", b"1e30", b"0x", b'"""', b"'''", b"\\u", b"[[", b"1979-05-27"]


def fuzz(data):
    try:
        text = read_stream(io.BytesIO(data), "table.toml")
        written = as_toml(configure(parse_settings(text, "table.toml")).applied)
    except BadInput as error:
        assert "\n" not in str(error)  # noqa: PT017 (good input is as welcome)
        return
    if HIDDEN not in written:
        assert as_toml(configure(parse_settings(written, "table.toml")).applied) == written
