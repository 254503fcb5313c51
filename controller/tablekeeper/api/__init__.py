"""All that a game needs of the table. The names here are public, and keep working.

    from tablekeeper.api import Change, Command, Game, Press, Standing

`Game` shows a whole game in a few lines, and `docs/writing-a-game.md` builds one step by step.
The modules in this package hold more, which is private.
"""

from tablekeeper.api.game import (
    OVER,
    Admit,
    Change,
    Command,
    Correct,
    Correctable,
    Decide,
    End,
    Event,
    Fields,
    Game,
    Glass,
    Preset,
    Row,
    SeatClock,
    SheetLine,
    Standing,
    TimeUp,
    best,
)
from tablekeeper.api.gestures import (
    Button,
    Gesture,
    Key,
    Moved,
    Number,
    Press,
    Ruling,
    Senses,
    World,
)
from tablekeeper.api.places import Kind, Seat, clockwise
from tablekeeper.api.questions import BIG, Action, Ask, Question
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.section import Section
from tablekeeper.api.signals import Cue, Light
from tablekeeper.api.text import Text, _, ngettext, who, whom

__all__ = [
    "BIG",
    "OVER",
    "Action",
    "Admit",
    "Ask",
    "Button",
    "Change",
    "Code",
    "Command",
    "Correct",
    "Correctable",
    "Cue",
    "Decide",
    "End",
    "Event",
    "Fields",
    "Game",
    "Gesture",
    "Glass",
    "Key",
    "Kind",
    "Light",
    "Moved",
    "Number",
    "Preset",
    "Press",
    "Question",
    "Refused",
    "Row",
    "Ruling",
    "Seat",
    "SeatClock",
    "Section",
    "Senses",
    "SheetLine",
    "Standing",
    "Text",
    "TimeUp",
    "World",
    "_",
    "best",
    "clockwise",
    "ngettext",
    "who",
    "whom",
]
