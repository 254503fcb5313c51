"""What a node sends: as raw bytes, and under a right checksum, which chance never finds."""

from binascii import crc32

from tablekeeper.devices.nodes.messages import parse
from tablekeeper_node import protocol

_STATE = '[%d,"e66118","state","boot","session",[["04a1b2c3"],false],5,1200,[%s],false]'
_EVENTS = '[1,20,"keypad","#"],[2,0,"pad",[["04a1b2c3d4e5f6"],true]],[3,7,"chain","down"]'
SEEDS = [
    (_STATE % (protocol.VERSION, "")).encode(),
    (_STATE % (protocol.VERSION, _EVENTS)).encode(),
    protocol.frame(protocol.FROM_NODE, ("e66118", protocol.DETAILS, 146, 10, 2)),
    b'[%d,"e66118","details",null,0,0]' % protocol.VERSION,
    b'[99,"newer"]',
]
WORDS = [b"null", b"true", b'"down"', b"1e999", b"-1", b"\\ud800", b"[[[[", b"{}", b"9" * 30]


def fuzz(data):
    for line in protocol.Lines().feed(data + b"\n"):
        parse(line)
    parse(protocol.FROM_NODE + data + b"*%08x" % crc32(data))
