"""Adigma's part of the paper kit."""

from tablekeeper.api.text import _
from tablekeeper.games.adigma.game import Adigma
from tablekeeper.games.adigma.paper import (
    cards,
    docks,
    envelopes,
    examples,
    flags,
    guide,
    notepads,
    pieces,
    squares,
)
from tablekeeper.games.adigma.paper.art import COLOUR, emblem
from tablekeeper.printing.contract import Paper, Part

PAPER = Paper[Adigma](
    COLOUR,
    emblem,
    _("Five envelopes, five puzzles, and a path full of surprises."),
    guide.topics,
    guide.keys,
    parts=(
        Part("examples", lambda game, request: [examples.batch()], needed=flags.has_pictures),
        Part("envelopes", lambda game, request: [envelopes.batch()], needed=envelopes.are_needed),
        Part("pieces", lambda game, request: [pieces.batch()]),
        Part("notepads", lambda game, request: [notepads.batch(request)]),
        Part("squares", lambda game, request: [squares.batch(game.settings, request)]),
        Part(
            "challenges",
            lambda game, request: cards.batches(flags.deck(request), request),
            flags.add_flags,
        ),
    ),
    dock_mats=docks.dock_mats,
    with_one_keypad={"track_envelopes": False},
)
