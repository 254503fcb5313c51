"""How each cue sounds and each light blinks.

Every tune has a rhythm of its own, since an active buzzer has only one pitch. A small piezo is
loudest at 4 kHz, so whatever must be heard across the table is played near that.
"""

from msgspec import Struct

from tablekeeper.api.signals import Cue, Light
from tablekeeper.devices.readings import Blink, Notes

_A3, _E4, _A5 = 220, 330, 880
_C6, _E6, _G6, _A6, _C7, _E7, _G7 = 1047, 1319, 1568, 1760, 2093, 2637, 3136
_A7, _B7, _C8 = 3520, 3951, 4186


class Tune(Struct, frozen=True):
    notes: Notes
    rank: int
    """A tune never cuts short one of a higher rank."""
    for_all: bool = False
    """The table's buzzer plays it, as well as the seat that it concerns."""


def _rest(ms: int) -> tuple[int, int]:
    return 0, ms


_RATTLE = tuple(
    note
    for pitch, gap in zip(
        (_G6, _C6, _A6, _E6, _G6, _C6, _E6, _A5), (35, 40, 50, 65, 85, 110, 140, 180), strict=True
    )
    for note in ((pitch, 12), _rest(gap))
)

TUNES: dict[Cue, Tune] = {
    Cue.CLICK: Tune(((_C7, 12),), rank=0),
    Cue.CHIRP: Tune(((_E7, 20), (_G7, 30)), rank=1),
    Cue.ACCEPTED: Tune(((_G6, 55), (_C7, 90)), rank=1),
    Cue.TICK: Tune(((_B7, 45),), rank=2, for_all=True),
    Cue.YOUR_TURN: Tune(((_G7, 90), _rest(50), (_G7, 90), _rest(50), (_B7, 160)), rank=2),
    Cue.REFUSED: Tune(((_E4, 120), (_A3, 260)), rank=2),
    Cue.WARNING: Tune(((_A7, 160), _rest(90), (_A7, 160)), rank=3),
    Cue.CHALLENGED: Tune(((_C8, 70), (_A7, 70)) * 3, rank=3),
    Cue.SURPRISE: Tune(((_C6, 60), (_G6, 60), (_E6, 60), (_C7, 200)), rank=3, for_all=True),
    Cue.GO: Tune(((_C6, 110), (_E6, 110), (_G6, 260)), rank=3, for_all=True),
    Cue.ROLL: Tune((*_RATTLE, (_C7, 140)), rank=3, for_all=True),
    Cue.TIME_UP: Tune(((_C8, 170), (_B7, 170), _rest(60)) * 4, rank=4, for_all=True),
    Cue.SHOUT: Tune(((_A7, 90), (_B7, 240), (_A7, 90), (_C8, 420)), rank=4, for_all=True),
    Cue.WIN: Tune(
        ((_C6, 130), (_E6, 130), (_G6, 130), (_C7, 300), _rest(50), (_G6, 130), (_C7, 650)),
        rank=5,
        for_all=True,
    ),
}

BLINKS: dict[Light, Blink] = {
    Light.OFF: (0, 0),
    Light.READY: (1, 0),
    Light.WAITED_FOR: (600, 600),
    Light.CHALLENGED: (200, 200),
    Light.OVERDUE: (70, 70),
    Light.REFUSED: (30, 90),
    Light.WINNER: (900, 150),
}
