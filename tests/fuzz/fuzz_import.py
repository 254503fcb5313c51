"""A file to import, from its bytes to its records. What is read must be written, and read back."""

import tempfile
from contextlib import suppress
from pathlib import Path

from tablekeeper.errors import BadInput
from tablekeeper.records.exchange.bgstats_reader import read_bgstats
from tablekeeper.records.exchange.bgstats_writer import bgstats_file
from tablekeeper.records.exchange.files import read_log
from tests.history.logs import Log

_LOG = Log()
_LOG.play("Azul", {"Ann": "40-6", "Ben": "21,7"}, rows=[("Wall", [3, 2], {"negative": True})])
SEEDS = [_LOG.text().encode(), b'objectname,objectid,own,itemtype\n"Go, go",188,1,standalone\n']
WORDS = [b"null", b"true", b"1e999", b"9" * 30, b"\\ud800", b"isAnonymous", b"tablekeeper"]


def fuzz(data):
    log = None
    with tempfile.NamedTemporaryFile(buffering=0) as file, suppress(BadInput):
        file.write(data)
        log = read_log(Path(file.name), "file", lambda done: None)
    if log:
        people, games = ({each.id: each for each in kind} for kind in (log.people, log.games))
        written = b"".join(bgstats_file(log.plays, people, games))
        again = read_bgstats(written, "file", lambda done: None)
        assert [play.players for play in again.plays] == [play.players for play in log.plays]
