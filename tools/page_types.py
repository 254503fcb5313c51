"""Writes the pages' TypeScript types from the Python structs, so that `tsc` can check the pages.

`make lint` runs this first. The result is not committed, and no page needs it to run.
"""

import json
from pathlib import Path
from typing import Any, get_type_hints

from msgspec import inspect

from tablekeeper.api.text import Message
from tablekeeper.api.view import View
from tablekeeper.games import GAMES
from tablekeeper.virtual.session import VirtualView
from tablekeeper.web import protocol, upkeep
from tablekeeper.web.history import replies
from tablekeeper.web.shelf import Found, GameForm

TARGET = Path(protocol.__file__).parent / "static" / "types.d.ts"

_SIMPLE = {
    inspect.AnyType: "any",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
}


class Declarations:
    """The interfaces of some structs, and of every struct that they hold."""

    def __init__(self, *roots: Any) -> None:
        self._interfaces: dict[type, str] = {}
        self.roots = [self._type(each) for each in inspect.multi_type_info(roots)]

    def __str__(self) -> str:
        names = [struct.__name__ for struct in self._interfaces]
        if twice := {name for name in names if names.count(name) > 1}:
            raise SystemExit(f"Two structs that pages get are both called {twice}. Rename one.")
        return "\n".join(self._interfaces.values())

    def _type(self, info: inspect.Type) -> str:
        match info:
            case inspect.StructType():
                return "string" if info.cls is Message else self._interface(info)
            case inspect.UnionType():
                return " | ".join(dict.fromkeys(map(self._type, info.types)))
            case inspect.CollectionType():
                return f"Array<{self._type(info.item_type)}>"
            case inspect.TupleType():
                return f"[{', '.join(map(self._type, info.item_types))}]"
            case inspect.DictType():
                return f"Record<string, {self._type(info.value_type)}>"
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, info.values))
            case inspect.EnumType():
                return " | ".join(json.dumps(member.value) for member in info.cls)
        return _SIMPLE.get(type(info), "any")

    def _interface(self, info: inspect.StructType) -> str:
        name = info.cls.__name__
        if info.cls not in self._interfaces:
            self._interfaces[info.cls] = ""  # it may hold itself
            fields = {field.encode_name: self._type(field.type) for field in info.fields}
            if info.tag_field:
                fields[info.tag_field] = json.dumps(info.tag)
            heading = name
            if info.cls is View:
                heading, fields["scene"] = "View<Scene = any>", "Scene"
            body = "".join(f"  {field}: {kind};\n" for field, kind in fields.items())
            self._interfaces[info.cls] = f"export interface {heading} {{\n{body}}}"
        return name


def declarations() -> str:
    """For each game there is a namespace of its scene's types, and a view such as `DieGameView`."""
    parts = [
        "// Made by tools/page_types.py.",
        str(
            Declarations(
                View,
                VirtualView,
                Found,
                GameForm,
                *protocol.TO_PAGES,
                *replies.TO_PAGES,
                *upkeep.TO_PAGES,
            )
        ),
    ]
    for game in GAMES:
        scene, name = Declarations(get_type_hints(game.scene)["return"]), game.key.title()
        shown = f"export type Shown = {scene.roots[0]};"
        parts.append(f"export namespace {name} {{\n{scene}\n{shown}\n}}")
        parts.append(f"export type {name}GameView = View<{name}.Shown>;")
    return "\n".join(parts) + "\n"


if __name__ == "__main__":
    TARGET.write_text(declarations())
