"""A file of challenges, from its bytes to what goes on the cards."""

import io
from contextlib import suppress

from tablekeeper.csvfile import parse_rows
from tablekeeper.errors import BadInput
from tablekeeper.games.adigma.paper.spreadsheet import COLUMNS, challenges_in
from tablekeeper.textfile import read_stream

SEEDS = [
    b'Challenge,Solution,Points\n"One, ""two""",three,1E+00\nIf so, why?,7\n',
    "sep=;\nQuiz\nFrage;Lösung\nGröße?;Acht\n".encode(),
    "Question #\tText\tAnswer\n1\tΠόσα;\t8\n".encode("utf-8-sig"),
    b"Question,A,B,C,Answer\nFish?,Otter,Pike,Newt,B) Pike\nSum?,2,3,4,1\n",
    b"Question,Correct,Wrong 1,Wrong 2\nFish?,Pike,Otter,Newt\n",
    b"| Challenge | Solution |\n|---|:-:|\n| a \\| b<br>c | **M\xc3\x83\xc2\xa1laga** |\n",
]
WORDS = [b"Question", b"Answer", b"Correct", b"Option 1", b"Points", b"#NAME?", b"\xc2\xa0"]


def fuzz(data):
    with suppress(BadInput):
        text = read_stream(io.BytesIO(data), "own.csv")
        challenges_in(parse_rows(text, "own.csv", COLUMNS, str), "own.csv", str)
