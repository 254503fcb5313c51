"""Runs `tablekeeper print`, and hands back the PDF or the refusal."""

import io
import re
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from itertools import takewhile
from math import dist
from pathlib import Path

from hardware.tools.scad import read_sizes
from tablekeeper.cli.main import main
from tests.paper.reader import Pdf

MOUNTS = read_sizes()
MARGIN = 5
SAMPLE = Path(__file__).with_name("challenges.csv")


def run(*arguments, settings="", challenges=None):
    """The exit status, all that was said, and the file's bytes if there is one."""
    said = io.StringIO()
    with tempfile.TemporaryDirectory() as name, redirect_stdout(said), redirect_stderr(said):
        output, config, csv = (Path(name, file) for file in ("kit.pdf", "table.toml", "own.csv"))
        config.write_text(settings, encoding="utf-8")
        flags = ["--config", str(config), "--output", str(output)]
        flags += [] if "--data" in arguments else ["--no-house-rules"]
        if challenges is not None:
            csv.write_bytes(challenges if isinstance(challenges, bytes) else challenges.encode())
            flags += ["--challenges", str(csv)]
        status = main(["print", *flags, *map(str, arguments)])
        data = output.read_bytes() if output.exists() else None
    return status, said.getvalue().replace(f"{name}/", ""), data


@cache
def printed(*arguments, **files):
    status, said, data = run(*arguments, **files)
    assert status == 0, said
    pdf = Pdf(data)
    pdf.said = said
    return pdf


def refusal(*arguments, **files):
    status, said, data = run(*arguments, **files)
    assert (status, data) == (2, None)
    assert said.count("\n") == 1
    return said.strip()


def through_window(front, envelope, shift=(0, 0)):
    """What shows of a challenge card in that envelope, if it is `shift` from its resting place."""
    return front.inside(*window_on_card(envelope, shift))


def window_on_card(envelope, shift=(0, 0)):
    (x, y), (width, height) = MOUNTS.window_centres[envelope - 1], MOUNTS.window_size
    x -= MOUNTS.challenge_card_origin[0] + shift[0]
    y -= MOUNTS.challenge_card_origin[1] + shift[1]
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


@cache
def cut_up(pdf):
    """The fronts of the challenge cards by name, and the round cards as fronts and backs."""
    cards, round_cards = {}, []
    for front, back in pdf.cut_out():
        if front.strings[0] == "Adigma":
            assert front.strings[1] == back.strings[0]
            cards[front.strings[1]] = front
        else:
            round_cards.append((front, back))
    return cards, round_cards


def play(pdf):
    """Load the envelopes as each round card says. Give what shows, its solution and points."""
    cards, round_cards = cut_up(pdf)
    for number, (front, back) in enumerate(round_cards, start=1):
        assert re.findall(r"\d+", front.strings[0] + back.strings[0]) == [str(number)] * 2
        rows = solutions_on(back)
        yield [
            (through_window(cards[card_for(front, envelope)], envelope), *rows[envelope - 1])
            for envelope in range(1, 6)
        ]


def card_for(round_card, envelope):
    """The name that stands just above the envelope's number."""
    names = (text for text in round_card.texts if re.fullmatch(r"\d+[A-E]", text.text))
    return min(
        names, key=lambda name: dist(name.centre, round_card.find(str(envelope)).centre)
    ).text


def solutions_on(back):
    """Each row's solution and points. A row starts with its envelope's number, in white."""
    rows = []
    for text in back.texts[2:]:
        if min(text.fill) == 1:
            assert text.text == str(len(rows) + 1)
            rows.append([])
        else:
            rows[-1].append(text.text)
    return [(" ".join(row[:-1]), int(row[-1])) for row in rows]


def assert_tidy(page, size):
    """Nothing is where a printer cannot reach, and no text runs into another."""
    assert page.within(MARGIN, MARGIN, size[0] - MARGIN, size[1] - MARGIN) == page.all
    assert_apart(page.texts)


def assert_apart(texts):
    boxes = sorted((text.bounds, text.text) for text in texts)
    for index, (a, one) in enumerate(boxes, start=1):
        for b, other in takewhile(lambda box, right=a[2]: box[0][0] < right - 0.01, boxes[index:]):
            assert min(a[3], b[3]) <= max(a[1], b[1]), (one, other)
