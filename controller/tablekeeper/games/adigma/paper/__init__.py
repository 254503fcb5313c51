"""Adigma's part of the paper kit."""

from tablekeeper.games.adigma.game import Adigma
from tablekeeper.games.adigma.paper import cards, envelopes, flags, guide, notepads, pieces, squares
from tablekeeper.games.adigma.paper.art import COLOUR, emblem
from tablekeeper.printing.contract import Paper, Part

PAPER = Paper[Adigma](
    COLOUR,
    emblem,
    "Five envelopes, five puzzles, and a path full of surprises.",
    guide.topics,
    guide.KEYS,
    parts=(
        Part("envelopes", lambda game, request: [envelopes.batch()]),
        Part("pieces", lambda game, request: [pieces.batch()]),
        Part("notepads", lambda game, request: [notepads.batch()]),
        Part("squares", lambda game, request: [squares.batch(game.settings, request.source)]),
        Part(
            "challenges", lambda game, request: [cards.batch(flags.deck(request))], flags.add_flags
        ),
    ),
)
