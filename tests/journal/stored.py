"""Tables on a real data directory, and ways to look into one."""

import json
import sqlite3
from contextlib import closing
from functools import partial

import msgspec
from msgspec.structs import replace

from tablekeeper.app.storage import open_journal
from tablekeeper.engine.commands.daemon import Say
from tablekeeper.journal import packs, store
from tablekeeper.journal.connections import reading, writing
from tablekeeper.journal.plays import follow
from tablekeeper.journal.record_tables import RecordTables
from tablekeeper.journal.rows import EntryRow, KeptRow, MatchRow, as_json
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
    """Of all games, in order. The last may have had no step, and so have no play."""

    def read(tables):
        played = [play.match for play in tables.every_play()]
        matches = dict.fromkeys([*played, *(match.id for match in tables.db.every(MatchRow))])
        return [json.loads(bytes(e.entry)) for m in matches for e in packs.entries_of(tables.db, m)]

    with reading(data / JOURNAL) as db:
        return read(RecordTables(db))


def plays(data):
    return store.read(data, lambda tables: list(tables.every_play()))


def change_play(rig, data, number, **changes):
    rig.table.records.put(replace(plays(data)[number - 1], **changes))
    rig.table.submit(Say("Changed."))
    rig.play("wait 0.1")


def tamper(file, statements):
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        db.executescript(statements)


def miswrite(data, kept=(), state=None, **record_fields):
    """Store something wrong with a right checksum, as a bug would, in the latest game."""
    db = writing(data / JOURNAL)
    with closing(db.connection), db.transaction():
        for name, value in dict(kept).items():
            db.put(KeptRow(name, value))
        (match,) = db.every(MatchRow)
        db.put(match := replace(match, record=as_json(replace(match.decoded(), **record_fields))))
        last = db.get(EntryRow, match.id, match.last_entry)
        entry = json.loads(last.entry)
        entry["after"]["state"].update(state or {})
        db.put(replace(last, entry=json.dumps(entry)))
        follow(db, match, stepped=False)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
