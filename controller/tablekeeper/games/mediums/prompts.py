"""What The Mediums asks of each seat, and of the table as a whole."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablekeeper.api.gestures import Senses
from tablekeeper.api.places import Seat
from tablekeeper.api.questions import BIG, Action, Ask, Question
from tablekeeper.api.signals import Light
from tablekeeper.api.text import Text, _, sentences, who
from tablekeeper.games.mediums import rounds, sensed, turns
from tablekeeper.games.mediums.settings import (
    CENTRE,
    COLOUR_KEYS,
    COLOUR_NAMES,
    COLOUR_TITLES,
    Board,
    Settings,
)
from tablekeeper.games.mediums.state import State


def headline(settings: Settings, state: State, senses: Senses) -> Text:
    if state.phase == "scored":
        number = state.round + 1
        task = _("Press a big button for round {number}.", number=number)
        return task.on_pages(_("Anybody can start round {number}.", number=number))
    return sentences(*_chores(settings, state), _turn_headline(settings, state, senses))


def _turn_headline(settings: Settings, state: State, senses: Senses) -> Text:
    player = who(state.turn)
    if state.moving is None:
        task = _("{player}: tap a card, or press its colour's key.", player=player)
        return task.on_pages(_("{player}: play a card.", player=player))
    colour = COLOUR_NAMES[state.moving]
    sight = sensed.look(settings.boards[state.moving], state, senses)
    reading = sensed.read(state, state.moving, sight)
    if reading.status in ("unmoved", "lifted") or not (sight.covered or sight.unknown):
        # A bare board is no mistake to nag about: these tokens may have no magnets.
        return _(
            "{player}: move your {colour} token, or type the space and {enter}. The centre is 0.",
            player=player,
            colour=colour,
        ).on_pages(_("{player}: move your {colour} token.", player=player, colour=colour))
    if reading.space is None:
        return sensed.advice(state, state.moving, reading)
    landed = _(
        "{player} is on {colour} {space}.", player=player, colour=colour, space=reading.space
    )
    if state.next_to_play is None:
        return sentences(landed, _("Press {enter} to score.")).on_pages(landed)
    return sentences(landed, _("{player}: play a card.", player=who(state.next_to_play)))


def question(settings: Settings, state: State, seat: Seat, senses: Senses) -> Question:
    if state.phase == "scored":
        deal = Action(BIG, _("Start round {number}", number=state.round + 1), "start")
        return Question(_("Gather and shuffle all the cards."), (deal,), light=Light.READY)
    asked = _turn_question(settings, state, seat, senses)
    return replace(asked, prompt=sentences(*_chores(settings, state), asked.prompt))


def _turn_question(settings: Settings, state: State, seat: Seat, senses: Senses) -> Question:
    board = settings.boards.get(state.moving or "")
    reading = sensed.read(state, board.colour, sensed.look(board, state, senses)) if board else None
    if board and reading and seat == state.turn:
        return _move(board, state, reading)
    if seat == state.next_to_play and (reading is None or reading.status == "moved"):
        return _play(state)
    if seat == state.next_to_play:
        return Question(_("You are next, once {player} has moved.", player=who(state.turn)))
    return Question(_("It is {player}'s turn.", player=who(state.turn)))


def _chores(settings: Settings, state: State) -> Iterator[Text]:
    """What everybody must do before the next card."""
    if not state.cards:
        yield _("All tokens to the centre. Deal {hand} cards each.", hand=state.hand(state.first))
    if cards := rounds.to_pass(settings, state):
        yield rounds.pass_text(cards)


def _play(state: State) -> Question:
    playable = turns.playable(state)
    actions = tuple(
        Action(key, _("Play a {colour} card", colour=COLOUR_NAMES[colour]), f"card-{colour}")
        for key, colour in COLOUR_KEYS.items()
        if colour in playable
    )
    return Question(_("Play a card."), actions, light=Light.WAITED_FOR, topic=str(len(state.cards)))


def _move(board: Board, state: State, reading: sensed.SensedMove) -> Question:
    colour, free = COLOUR_NAMES[board.colour], turns.open_spaces(board, state)
    barred = tuple(space for space in range(board.highest + 1) if space not in free)
    label = _("{colour} space", colour=COLOUR_TITLES[board.colour])
    ask, topic = Ask(label, CENTRE, board.highest, barred, optional=True), str(len(state.cards))
    if (space := reading.space) is None:
        prompt = _("Move your {colour} token to a free space, or to the centre.", colour=colour)
        return Question(prompt, (), ask, Light.WAITED_FOR, topic)
    done = Action("#", _("Leave it on {colour} {space}", colour=colour, space=space), "confirm")
    landed = _("Your token is on {colour} {space}.", colour=colour, space=space)
    if state.next_to_play is None:
        prompt = sentences(landed, _("Confirm that, and the round is scored."))
        return Question(prompt, (done,), ask, Light.WAITED_FOR, topic)
    counts = _("That counts when {player} plays.", player=who(state.next_to_play))
    return Question(sentences(landed, counts), (done,), ask, Light.READY, topic)
