"""People's own challenges, from a CSV file as any spreadsheet saves it."""

import re
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

from tablekeeper.csvfile import Column, CsvRow, read_rows
from tablekeeper.errors import BadInput, quoted
from tablekeeper.games.adigma.paper.cards import LARGEST_ROUND_CARD
from tablekeeper.games.adigma.paper.choices import with_choices
from tablekeeper.games.adigma.paper.deck import Challenge
from tablekeeper.games.adigma.paper.puzzles.puzzle import (
    SMALLEST_WRITING,
    WORK_SPACE,
    WRITTEN_STYLE,
    Written,
)
from tablekeeper.printing.geometry import Size
from tablekeeper.printing.lettering import Style, fitted, printable_part

MOST_CHALLENGES = 1000
USUAL_POINTS = 2
MOST_POINTS = 19
"""Five of these are the most that a seat can type as a grade."""

_LONGEST_CELL = 1000

# Headings in English, Spanish, German and French, as `csvfile.plain` leaves them.
_QUESTION = (
    "(challenge|question|puzzle|riddle|pregunta|reto|desafio|acertijo|adivinanza|enigma|enunciado"
    "|frage|aufgabe|ratsel|defi|enigme|devinette|enonce)"
)
_ANSWER = "(solution|answer|respuesta|solucion|antwort|losung|loesung|reponse)"
_OPTION = f"({_ANSWER}|option|choice|alternativ[ea]|opcion|auswahl|choix|proposition)"
_RIGHT = "(correct[aeo]?|right|richtige?|korrekte?|bonne|bon)"
_WRONG = "(incorrect[aeo]?|wrong|falsche?|mauvaise|distractor)"
_TEXT = "(text[eo]?)"
_ENDING = "(s|n|en|es)?"
COLUMNS = (
    Column(
        "Challenge",
        (f"{_QUESTION}n?{_TEXT}|{_TEXT}dela{_QUESTION}", f"(quiz|trivia)?{_QUESTION}{_ENDING}"),
        vague=(f"{_TEXT}|prompt|clue|problem|task|q",),
    ),
    Column(
        "Solution",
        (f"({_RIGHT}{_OPTION}|{_OPTION}{_RIGHT}){_ENDING}", f"{_ANSWER}({_ENDING}|{_TEXT}|key)"),
        vague=(f"{_RIGHT}|key|ans", "a"),
    ),
    Column("Points", ("(point|pt|score|value|coin|punto|valor|punkte?|wert)s?",), needed=False),
    Column("Choice", (f"{_OPTION}(number)?[a-h0-8]", "[a-h]", "[1-8]"), needed=False, group_of=2),
    Column(
        "Wrong answer", (f"({_WRONG}{_OPTION}?|{_OPTION}{_WRONG})[1-8]?",), needed=False, group_of=1
    ),
)
_POINTS = re.compile(
    r"\+?(\d{1,9}(?:[.,]0{0,2})?|\d(?:[.,]\d{1,20})?e[-+]?\d{1,2})"
    r"(?: ?(?:points?|pts?\.?|coins?|puntos?|punkte?))?",
    re.IGNORECASE,
)
_FAILED_FORMULA = re.compile(r"#(NAME\?|VALUE!|REF!|DIV/0!|NUM!|N/A|ERROR!)|Err:5\d\d")


def read_challenges(path: Path, tell: Callable[[str], None]) -> list[Challenge]:
    return challenges_in(read_rows(path, COLUMNS, tell), str(path), tell)


def challenges_in(
    file: Iterable[CsvRow], source: str, tell: Callable[[str], None]
) -> list[Challenge]:
    rows = list(islice(file, MOST_CHALLENGES + 1))
    if not rows:
        raise BadInput(f"{source}: has no challenges. Write one in each row, below the headings.")
    if len(rows) > MOST_CHALLENGES:
        raise BadInput(f"{source}: has over {MOST_CHALLENGES} challenges. Split it into parts.")
    if all(row.cells["Challenge"].rstrip(".)") == str(n) for n, row in enumerate(rows, start=1)):
        fix = 'Head that column "Number", and the one with the questions "Challenge".'
        raise BadInput(f"{source}: has only the rows' numbers as its challenges. {fix}")
    return [
        _challenge(row, *texts, tell) for row, texts in zip(rows, with_choices(rows), strict=True)
    ]


def _challenge(row: CsvRow, question: str, solution: str, tell: Callable[[str], None]) -> Challenge:
    space, card = (WORK_SPACE.width, WORK_SPACE.height), LARGEST_ROUND_CARD
    question = _printed(row, "Challenge", question, WRITTEN_STYLE, space, tell)
    solution = _printed(row, "Solution", solution, card.solution_style, card.solution_size, tell)
    return Challenge(Written(solution, question), _points(row))


def _printed(
    row: CsvRow, column: str, text: str, style: Style, space: Size, tell: Callable[[str], None]
) -> str:
    name = column.lower()
    if not text:
        row.refuse(f"has no {name}. Write one in the {column} column, or delete the row.")
    if _FAILED_FORMULA.fullmatch(text):
        fix = "Type an apostrophe before a cell that starts with =, + or -."
        row.refuse(f"has the spreadsheet's error {text} as its {name}. {fix}")
    kept = printable_part(text[:_LONGEST_CELL], f"The {name} in row {row.number}", tell)
    if not kept:
        fix = "Write it another way, or install a font for it (and fontconfig and libfribidi)."
        row.refuse(f"has the {name} {quoted(text, 30)}, of which nothing can be printed. {fix}")
    if len(text) > _LONGEST_CELL or not fitted(kept, style, space, SMALLEST_WRITING):
        fix = "Shorten it, or use fewer lines" if "\n" in text else "Shorten it"
        row.refuse(f"has a {name} that will not fit on a card: {quoted(text, 30)}. {fix}.")
    return kept


def _points(row: CsvRow) -> int:
    text = row.cells["Points"]
    if not text:
        return USUAL_POINTS
    number = _POINTS.fullmatch(text)
    points = float(number[1].replace(",", ".")) if number else 0
    if points not in range(1, MOST_POINTS + 1):
        fix = f"Use a whole number from 1 to {MOST_POINTS}, or leave it empty for {USUAL_POINTS}."
        row.refuse(f"has {quoted(text)} as its points. {fix}")
    return int(points)
