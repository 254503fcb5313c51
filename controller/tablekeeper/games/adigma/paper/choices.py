"""Multiple choice in people's own challenges: which of a row's choices its answer means."""

import re
from collections.abc import Callable, Sequence
from random import Random
from string import ascii_uppercase as LETTERS

from tablekeeper.csvfile import CsvRow, plain
from tablekeeper.errors import quoted

Choices = Sequence[tuple[str, str]]
"""Each column's heading, with this row's cell."""
Reading = Callable[[str, Choices], list[int]]
"""One way to take an answer. It gives the columns that the answer then means."""


def _as_text(answer: str, choices: Choices) -> list[int]:
    exact = [at for at, (_, text) in enumerate(choices) if text == answer]
    alike = [at for at, (_, text) in enumerate(choices) if text.casefold() == answer.casefold()]
    return (exact or alike)[:1]


def _as_labels(labels: Callable[[int, str], str]) -> Reading:
    """The answer is a label, such as `B` or `b)`, or several, or one before the choice's text."""

    def read(answer: str, choices: Choices) -> list[int]:
        known = {labels(at, heading): at for at, (heading, _) in enumerate(choices)}
        if both := re.fullmatch(r"\(?(\w)[).:] *(?!0$)(.+)", answer):
            at = known.get(both[1].casefold())
            return [at] if at is not None and _as_text(both[2], [choices[at]]) else []
        words = [re.sub(r"\.0$|[()]", "", word.strip()) for word in re.split("[,;&/]", answer)]
        found = [known.get(plain(word), -1) for word in words]
        return sorted(set(found)) if all(at >= 0 and choices[at][1] for at in found) else []

    return read


_READINGS = (
    _as_text,
    _as_labels(lambda at, heading: plain(heading)),
    _as_labels(lambda at, heading: LETTERS[at].lower()),
    _as_labels(lambda at, heading: str(at + 1)),
)
_COUNTING_FROM_0 = _as_labels(lambda at, heading: str(at))


def with_choices(rows: Sequence[CsvRow]) -> list[tuple[str, str]]:
    """Each row's question and solution, with its choices spelt out if it has any."""
    readings = _readings([row for row in rows if _choices(row)])
    return [_spelt_out(row, readings) for row in rows]


def _choices(row: CsvRow) -> Choices:
    choices = row.groups["Choice"][: len(LETTERS)]
    return choices if sum(bool(text) for _, text in choices) > 1 else []


def _readings(rows: Sequence[CsvRow]) -> Sequence[Reading]:
    """One row's 3 may be a choice or its number. The way that suits every row settles that."""

    def suits(reading: Reading) -> bool:
        return all(reading(row.cells["Solution"], _choices(row)) for row in rows)

    from_0 = any(row.cells["Solution"] == "0" for row in rows)
    return list(filter(suits, (*_READINGS, *[_COUNTING_FROM_0] * from_0))) or _READINGS


def _spelt_out(row: CsvRow, readings: Sequence[Reading]) -> tuple[str, str]:
    question, answer = row.cells["Challenge"], row.cells["Solution"]
    if not (question and answer):
        return question, answer
    if choices := _choices(row):
        texts, right = [text for _, text in choices], _meant(row, readings)
    elif wrong := [text for _, text in row.groups["Wrong answer"][: len(LETTERS) - 1] if text]:
        texts = Random(question).sample([answer, *wrong], len(wrong) + 1)
        right = [texts.index(answer)]
    else:
        return question, answer
    # A space that does not break keeps each letter with its choice.
    lettered = {at: f"{LETTERS[at]})\u00a0{text}" for at, text in enumerate(texts) if text}
    return f"{question}\n{'   '.join(lettered.values())}", " / ".join(lettered[at] for at in right)


def _meant(row: CsvRow, readings: Sequence[Reading]) -> Sequence[int]:
    answer = row.cells["Solution"]
    meanings = {tuple(reading(answer, _choices(row))) for reading in readings} - {()}
    if not meanings:
        fix = "Write the letter of the right choice, or its text."
        row.refuse(f"has the solution {quoted(answer, 30)}, which is none of its choices. {fix}")
    if len(meanings) > 1:
        one, other, *_ = (f"{LETTERS[at]}) {_choices(row)[at][1]}" for at, *_ in sorted(meanings))
        fix = f"Write the letter with the text, such as {quoted(one, 30)}."
        both = f"{quoted(one, 30)} or {quoted(other, 30)}"
        row.refuse(f"has the solution {quoted(answer, 30)}, which may mean {both}. {fix}")
    return meanings.pop()
