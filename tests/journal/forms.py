"""The form of every stored struct, as a list of facts that a later version must keep true."""

import msgspec
from msgspec import inspect

from tablekeeper.api.text import Message
from tablekeeper.engine.session import StoredSession
from tablekeeper.games import GAMES
from tablekeeper.journal.backup_file import Backup
from tablekeeper.journal.contract import Entry, MatchRecord
from tablekeeper.journal.packs import Packed
from tablekeeper.records.model import Person, Play, ShelfGame
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.sensing.occupancy import Known

STORED = {
    "match": MatchRecord,
    "entry": Entry,
    "message": Message,
    "person": Person,
    "shelf": ShelfGame,
    "play": Play,
    "packed": Packed,
    "backup": Backup,
    "evening": StoredSession,
    "sensed": Known,
    "enrolment": Enrolment,
    **{game.key: game.state_type for game in GAMES},
}


def facts(stored=STORED):
    return [fact for name, kind in stored.items() for fact in _facts(name, inspect.type_info(kind))]


def broken(old, new):
    """What in `new` would refuse or misread data of the `old` form."""
    structs = {fact.removesuffix(" may be a struct") for fact in old}
    lost = [f"no longer true: {fact}" for fact in old if fact not in new and "required" not in fact]
    demanded = [
        f"needs a default: {fact}"
        for fact in new
        if fact.endswith(" is required") and fact not in old and fact.rpartition(".")[0] in structs
    ]
    return lost + demanded


def _facts(path, kind):
    match kind:
        case inspect.StructType(cls=cls) if cls is Message and path != "message":
            yield f"{path} may be a message"
        case inspect.StructType():
            yield f"{path} may be {'an array' if kind.array_like else 'a struct'}"
            for field in kind.fields:
                yield from _field_facts(f"{path}.{field.encode_name}", field)
        case inspect.UnionType():
            for member in kind.types:
                yield from _facts(path, member)
        case inspect.DictType():
            yield from _facts(f"{path}{{key}}", kind.key_type)
            yield from _facts(f"{path}{{value}}", kind.value_type)
        case inspect.TupleType():
            for index, item in enumerate(kind.item_types):
                yield from _facts(f"{path}[{index} of {len(kind.item_types)}]", item)
        case inspect.CollectionType():
            yield from _facts(f"{path}[]", kind.item_type)
        case _:
            yield from (f"{path} may be {value}" for value in _values(kind))


def _values(kind):
    match kind:
        case inspect.LiteralType():
            return map(repr, kind.values)
        case inspect.EnumType():
            return (repr(member.value) for member in kind.cls)
    return [type(kind).__name__.removesuffix("Type").lower()]


def _field_facts(path, field):
    if field.required:
        yield f"{path} is required"
    elif not isinstance(field.type, inspect.StructType):
        made = field.default is msgspec.NODEFAULT
        default = field.default_factory() if made else field.default
        yield f"{path} defaults to {msgspec.json.encode(default).decode()}"
    yield from _facts(path, field.type)
