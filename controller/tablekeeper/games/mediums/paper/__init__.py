"""The Mediums' part of the paper kit."""

from tablekeeper.api.text import _
from tablekeeper.games.mediums.game import Mediums
from tablekeeper.games.mediums.paper import art, boards, cards, characters, guide, tokens
from tablekeeper.printing.contract import Paper, Part

PAPER = Paper[Mediums](
    art.COLOUR,
    art.eye,
    _("Divinare with cards: foresee what is in everyone's hands."),
    guide.topics,
    guide.keys,
    parts=(
        Part("cards", lambda game, request: [cards.batch(game.settings)]),
        Part("boards", lambda game, request: [boards.batch(game.settings, request.tell)]),
        Part("characters", lambda game, request: [characters.batch()]),
        Part("tokens", lambda game, request: tokens.batches(request)),
    ),
)
