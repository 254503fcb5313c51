"""A script for the virtual table, from its bytes to its acts."""

import io
from contextlib import suppress

from tablekeeper.app.config import configure
from tablekeeper.errors import BadInput
from tablekeeper.textfile import read_stream
from tablekeeper.virtual.script import Grammar

_GRAMMAR = Grammar(configure({}).registry)
SEEDS = [
    b"# A game\nname 1 Zo\xc3\xab\npress 1\npress menu\nkeys 2 12#\nkeys table 3#\npower-cut\n",
    b"put envelope-3 pad-2\nlift envelope-3\ntap square-4 pad-1\ntoken green 7 on\n",
    b"wait 12.5\npace 0.2\nunplug seat-2\nplug display\nchance 4\ncaption Hello\nreport\n",
    b'expect seats.2.score [7, {"a": null}, "solve"]\nscreen glass.png\n',
]


def fuzz(data):
    with suppress(BadInput):
        _GRAMMAR.read(read_stream(io.BytesIO(data), "script"), "script")
