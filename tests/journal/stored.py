"""Tables on a real data directory, and ways to look into one."""

import json
import sqlite3
from contextlib import closing
from functools import partial

import msgspec
from msgspec.structs import replace

from tablekeeper.app.storage import open_journal
from tablekeeper.journal.connections import reading, writing
from tablekeeper.journal.rows import EntryRow, KeptRow, MatchRow
from tests.rig import Rig

JOURNAL = "journal.sqlite3"
LOG = f"{JOURNAL}-wal"
BACKUP = "wait 301"
DIE = "keys 1 2; press 1; press 2; keys 1 #"
ROLL = "keys 1 3; keys 2 4; press roll"
END = "press menu; keys 1 *5#"
SOLVING = "press 1; press 2; keys 1 ##"
GRADING = f"{SOLVING}; keys 1 12345; press 1"


def journal_in(data):
    return partial(open_journal, data)


def rig_on(data, settings="", seed=1):
    return Rig(settings, seed, journal=journal_in(data))


def kill(rig):
    """Stop with no tidying up, and do not start again."""
    rig.hands.daemon.drop()


def essence(table):
    """All that a restart must keep: everything but the pause, the sand and half-typed numbers."""
    session, match = table._session, table._session.match
    kept = [session.lobby, session.preferences.choices, session.die.view and session.die.view.face]
    if match:
        undo_history = match.undo_history
        kept += [
            replace(match.record, id=""),
            match.state,
            undo_history.sheet,
            undo_history.barrier,
        ]
        kept += [[(step.label, step.before.state) for step in undo_history.done]]
        kept += [[(each.step.label, each.before_undo.state) for each in undo_history.undone]]
    return json.loads(msgspec.json.encode(kept))


def entries(data):
    """Of all games, in order."""
    query = "SELECT entry FROM matches m JOIN entries e ON match = id ORDER BY m.number, e.number"
    with reading(data / JOURNAL) as db:
        return [json.loads(entry) for (entry,) in db.connection.execute(query)]


def tamper(file, statements):
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        db.executescript(statements)


def miswrite(data, kept=(), state=None, **match_columns):
    """Store something wrong with a right checksum, as a bug would, in the first game."""
    db = writing(data / JOURNAL)
    with closing(db.connection), db.transaction():
        for name, value in dict(kept).items():
            db.put(KeptRow(name, value))
        match = next(db.select(MatchRow, "WHERE number = 1"))
        db.put(replace(match, **match_columns))
        last = db.get(EntryRow, match.id, match.last_entry)
        entry = json.loads(last.entry)
        entry["after"]["state"].update(state or {})
        db.put(replace(last, entry=json.dumps(entry)))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
