"""A word in code: as numbers, shifted by a given amount, or shifted by one to be worked out."""

from functools import cache
from importlib.resources import files
from random import Random

from tablekeeper.api.text import ENGLISH, Message, _
from tablekeeper.games.adigma.paper.puzzles.puzzle import WORK_SPACE, Level, Puzzle, prompt_above
from tablekeeper.printing.colours import CREAM, MIST, SLATE, TEAL
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import BOLD, Style
from tablekeeper.printing.pen import Paint, Pen

_SHORTEST = {Level.EASY: 4, Level.MEDIUM: 6, Level.HARD: 7}
_WORD_LISTS = files("tablekeeper.games.adigma.paper") / "words"


class Cipher(Puzzle, frozen=True):
    prompt: Message
    alphabet: str
    code: tuple[str, ...]

    def draw(self, pen: Pen) -> None:
        prompt_above(pen, self.prompt)
        first = WORK_SPACE.width / 2 - (len(self.code) - 1) * 4
        for index, symbol in enumerate(self.code):
            pen.text((first + index * 8, 9.6), symbol, Style(14, BOLD, TEAL))
        numbered = self.code[0].isdecimal()
        strip = Box(0, 0.1, WORK_SPACE.width, 6.6 if numbered else 5)
        pen.box(strip, Paint(CREAM, MIST, 0.2), 1)
        for place, cell in enumerate(strip.inset(0.4).columns(len(self.alphabet), 0)):
            x, y = cell.centre
            pen.text((x, y + 1.5 * numbered), self.alphabet[place], Style(8.5, BOLD))
            if numbered:
                pen.text(
                    (x, y - 1.6), str(place + 1), Style(7.5, colour=SLATE), room=cell.width - 0.5
                )


def has_words(language: str) -> bool:
    return (_WORD_LISTS / f"{language}.txt").is_file()


@cache
def word_list(language: str) -> list[str]:
    """The language's alphabet, and then its words."""
    lines = (_WORD_LISTS / f"{language}.txt").read_text(encoding="utf-8").upper().splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


def make(chance: Random, level: Level, points: int, language: str = ENGLISH) -> Cipher:
    alphabet, *words = word_list(language)
    word = chance.choice([word for word in words if len(word) == _SHORTEST[level] + points - 1])
    places = [alphabet.index(letter) for letter in word]
    if level is Level.EASY:
        prompt = _("Each number stands for a letter. What is the word?")
        return Cipher(word, prompt, alphabet, tuple(str(place + 1) for place in places))
    if level is Level.MEDIUM:
        shift = chance.randint(2, 4)
        prompt = _(
            "Move each letter {shift} places back. Before {first} comes {last}.",
            shift=shift,
            first=alphabet[0],
            last=alphabet[-1],
        )
    else:
        shift = chance.choice((5, 6, 7, 8, 9, -5, -6, -7, -8, -9))
        prompt = _("All letters moved alike. The word starts with {letter}.", letter=word[0])
    code = tuple(alphabet[(place + shift) % len(alphabet)] for place in places)
    return Cipher(word, prompt, alphabet, code)
