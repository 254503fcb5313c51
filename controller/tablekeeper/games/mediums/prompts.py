"""What The Mediums asks of each seat, and of the table as a whole."""

from tablekeeper.api.gestures import Senses
from tablekeeper.api.places import Seat
from tablekeeper.api.questions import BIG, Action, Ask, Question
from tablekeeper.api.signals import Light
from tablekeeper.api.text import who
from tablekeeper.errors import counted
from tablekeeper.games.mediums import rounds, sensed, turns
from tablekeeper.games.mediums.settings import CENTRE, COLOUR_KEYS, Board, Settings
from tablekeeper.games.mediums.state import State


def headline(settings: Settings, state: State, senses: Senses) -> str:
    if state.phase == "scored":
        return f"Press a big button for round {state.round + 1}."
    chores = _chores(settings, state)
    if state.moving is None:
        return f"{chores}{who(state.turn)}: tap a card, or press its colour's key."
    sight = sensed.look(settings.boards[state.moving], state, senses)
    reading = sensed.read(state, state.moving, sight)
    if reading.status in ("unmoved", "lifted") or not (sight.covered or sight.unknown):
        # A bare board is no mistake to nag about: these tokens may have no magnets.
        move = f"move your {state.moving} token, or type the space and #. The centre is 0#."
        return f"{chores}{who(state.turn)}: {move}"
    if reading.status == "differs":
        return sensed.advice(state, state.moving, reading)
    if reading.space is None:
        return f"{chores}{sensed.advice(state, state.moving, reading)}"
    place = f"{state.moving} {reading.space}"
    if state.next_to_play is None:
        return f"{who(state.turn)}: {place} is the last move. Press # to score."
    return f"{chores}{who(state.turn)} is on {place}. {who(state.next_to_play)}: play a card."


def question(settings: Settings, state: State, seat: Seat, senses: Senses) -> Question:
    if state.phase == "scored":
        deal = Action(BIG, f"Start round {state.round + 1}", "start")
        return Question("Gather and shuffle all the cards.", (deal,), light=Light.READY)
    chores, board = _chores(settings, state), settings.boards.get(state.moving or "")
    reading = _reading(board, state, senses) if board else None
    if board and reading and seat == state.turn:
        return _move(board, state, reading, chores)
    if seat == state.next_to_play and (reading is None or reading.status == "moved"):
        return _play(state, chores)
    if seat == state.next_to_play:
        return Question(f"{chores}You are next, once {who(state.turn)} has moved.")
    return Question(f"{chores}It is {who(state.turn)}'s turn.")


def _reading(board: Board, state: State, senses: Senses) -> sensed.SensedMove:
    return sensed.read(state, board.colour, sensed.look(board, state, senses))


def _chores(settings: Settings, state: State) -> str:
    """What everybody must do before the next card, as the start of a longer text."""
    chores = ""
    if not state.cards:
        chores += f"All tokens to the centre. Deal {state.hand(state.first)} cards each. "
    if cards := rounds.to_pass(settings, state):
        chores += f"Pass {counted(cards, 'card')} to the right: give before you look. "
    return chores


def _play(state: State, chores: str) -> Question:
    playable = turns.playable(state)
    actions = tuple(
        Action(key, f"Play a {colour} card", f"card-{colour}")
        for key, colour in COLOUR_KEYS.items()
        if colour in playable
    )
    topic = str(len(state.cards))
    return Question(f"{chores}Play a card.", actions, light=Light.WAITED_FOR, topic=topic)


def _move(board: Board, state: State, reading: sensed.SensedMove, chores: str) -> Question:
    colour, free = board.colour, turns.open_spaces(board, state)
    barred = tuple(space for space in range(board.highest + 1) if space not in free)
    ask = Ask(f"{colour.capitalize()} space", CENTRE, board.highest, barred, optional=True)
    topic = str(len(state.cards))
    if reading.space is None:
        prompt = f"{chores}Move your {colour} token to a free space. The centre is 0."
        return Question(prompt, (), ask, Light.WAITED_FOR, topic)
    done = Action("#", f"Leave it on {colour} {reading.space}", "confirm")
    landed = f"Your token is on {colour} {reading.space}."
    if state.next_to_play is None:
        prompt = f"{landed} Confirm that, and the round is scored."
        return Question(prompt, (done,), ask, Light.WAITED_FOR, topic)
    prompt = f"{chores}{landed} That counts when {who(state.next_to_play)} plays."
    return Question(prompt, (done,), ask, Light.READY, topic)
