"""A node's lines as checked data."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from tablekeeper_node import protocol

_Hex = Annotated[str, Meta(pattern=r"^([0-9a-f]{2}){4,10}\Z")]
_NodeId = Annotated[str, Meta(pattern=r"^[0-9A-Za-z_.-]{1,64}\Z")]
_Milliseconds = Annotated[int, Meta(ge=0, lt=1 << 53)]
_Inputs = Annotated[int, Meta(ge=0, lt=1 << 53)]
"""Wider than the firmware's chain, since the virtual table senses house boards of any size."""

PadReading = tuple[tuple[_Hex, ...], bool] | Literal["down"] | None
ChainReading = _Inputs | Literal["down"] | None

_EVENT_VALUES: dict[str, Any] = {
    protocol.KEYPAD: Annotated[str, Meta(pattern=r"^([0-9*#+/.]|erase)\Z")],
    protocol.PAD: PadReading,
    protocol.CHAIN: ChainReading,
}


class NodeLine(Struct, frozen=True, array_like=True):
    """How a line begins, in every version."""

    version: int
    node: _NodeId


class Event(Struct, array_like=True):
    number: int
    age_ms: _Milliseconds
    kind: Literal["keypad", "pad", "chain"]
    value: Any

    def __post_init__(self) -> None:
        self.value = msgspec.convert(self.value, _EVENT_VALUES[self.kind])


class State(NodeLine, frozen=True, array_like=True):
    kind: Literal["state"]
    boot: str
    session: str
    pad: PadReading
    chain: ChainReading
    clock_ms: _Milliseconds | None
    events: tuple[Event, ...]
    stuck_key: bool


class ReaderDetails(NodeLine, frozen=True, array_like=True):
    kind: Literal["details"]
    chip: int | None
    polls: int
    reads: int


def parse(line: bytes) -> NodeLine | None:
    """A bare `NodeLine` for a line of another version, and None for a damaged one."""
    body = protocol.unframe(protocol.FROM_NODE, line)
    if body is None:
        return None
    try:
        fields = msgspec.json.decode(body)
        start = msgspec.convert(fields, NodeLine)
        if start.version != protocol.VERSION:
            return start
        if fields[2:3] == [protocol.DETAILS]:
            return msgspec.convert(fields, ReaderDetails)
        return msgspec.convert(fields, State)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
