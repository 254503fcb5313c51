"""What The Mediums asks of each seat, and of the table as a whole."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from tablekeeper.api.gestures import Senses
from tablekeeper.api.places import TABLE_PAD, Seat, pad
from tablekeeper.api.questions import BIG, Action, Ask, Question
from tablekeeper.api.signals import Light
from tablekeeper.api.text import Message, Text, _, any_of, ngettext, sentences, who
from tablekeeper.games.mediums import rounds, score_entry, sensed, turns
from tablekeeper.games.mediums.settings import (
    CENTRE,
    COLOUR_KEYS,
    COLOUR_NAMES,
    COLOUR_TITLES,
    Board,
    Settings,
)
from tablekeeper.games.mediums.state import COUNT, Entry, State

_FIX = Action(score_entry.BY_NAME, _("Fix a slip"), takes_text=True, steady=True)


def headline(settings: Settings, state: State, senses: Senses) -> Text:
    if state.phase == "scored":
        number = state.round + 1
        task = _("Press a big button for round {number}.", number=number)
        return task.on_pages(_("Anybody can start round {number}.", number=number))
    if state.phase == "tally":
        task = tally_task(score_entry.blanks(state)[0])
        return sentences(task, _("Type it, then {enter}.")).on_pages(task)
    if not settings.track_turns:
        task = sentences(*_light_round(settings, state))
        return sentences(task, _("After the last card, press {enter}.")).on_pages(task)
    put_back = sensed.put_back(state, sensed.all_strays(settings, state, senses))
    return sentences(put_back, *_chores(settings, state), _turn_headline(settings, state, senses))


def tally_task(blank: score_entry.Blank) -> Message:
    colour = COLOUR_NAMES[blank.colour]
    if blank.seat == COUNT:
        return _("How many {colour} cards were played?", colour=colour)
    return _("Where is {player}'s {colour} token?", player=who(blank.seat), colour=colour)


def _turn_headline(settings: Settings, state: State, senses: Senses) -> Text:
    player = who(state.turn)
    if state.moving is None:
        play = _("{player}: play a card.", player=player)
        if senses.on(pad(state.turn)) is None and senses.on(TABLE_PAD) is None:
            return _("{player}: play a card, and press its key.", player=player).on_pages(play)
        return _("{player}: tap a card, or press its colour's key.", player=player).on_pages(play)
    colour = COLOUR_NAMES[state.moving]
    sight = sensed.look(settings.boards[state.moving], state, senses)
    reading = sensed.read(state, state.moving, sight)
    # A bare board is no mistake to nag about: these tokens may have no magnets.
    bare = not (sight.covered or sight.unknown)
    if bare or reading.strays or reading.status in ("unmoved", "lifted"):
        move = _("{player}: move your {colour} token.", player=player, colour=colour)
        return sentences(move, _("Or type the space and {enter}. The centre is 0.")).on_pages(move)
    if (space := reading.space) is None:
        return sensed.advice(state, state.moving, reading)
    landed = score_entry.described(Entry(state.moving, state.turn, space))
    if state.next_to_play is None:
        return sentences(landed, _("Press {enter} to score.")).on_pages(landed)
    return sentences(landed, _("{player}: play a card.", player=who(state.next_to_play)))


def question(settings: Settings, state: State, seat: Seat, senses: Senses) -> Question:
    if state.phase == "scored":
        deal = Action(BIG, _("Start round {number}", number=state.round + 1), "start")
        actions = (deal,) if settings.track_turns else (deal, _FIX)
        return Question(_("Gather and shuffle all the cards."), actions, light=Light.READY)
    if state.phase == "tally":
        return _tally(settings, state, seat)
    if not settings.track_turns:
        end = Action("#", _("Score the round"), "confirm")
        return Question(sentences(*_light_round(settings, state, seat)), (end,), light=Light.READY)
    asked = _turn_question(settings, state, seat, senses)
    return replace(asked, prompt=sentences(*_chores(settings, state, seat), asked.prompt))


def _light_round(settings: Settings, state: State, seat: Seat | None = None) -> Iterator[Text]:
    yield _deal(state)
    if passes := rounds.passes(settings, state):
        hands = any_of(hand for hand, _cards in passes)
        if seat:
            player = who(state.right_of(seat))
            yield _(
                "With {hands} cards in hand, pass half to {player}.", hands=hands, player=player
            )
        else:
            yield _("With {hands} cards in hand, pass half to the right.", hands=hands)
    yield ngettext("{player} plays first.", "{player} play first.", player=who(state.first))


def _tally(settings: Settings, state: State, seat: Seat) -> Question:
    blank = score_entry.asked_of(state, seat)
    board, title = settings.boards[blank.colour], COLOUR_TITLES[blank.colour]
    if blank.seat == COUNT:
        counts = score_entry.possible_counts(state, blank.colour)
        ask = Ask(_("{colour} cards", colour=title), counts[0], counts[-1])
    else:
        ask = _ask_space(board, {CENTRE, *board.spaces} - set(state.occupants(blank.colour)))
    # The table's own keypad can take back anybody's entry.
    back = (Action("*", _("Back"), "back", keypad_only=True),) if state.entries else ()
    if own := score_entry.latest(state, seat):
        label = _("Take back your entry: {entry}", entry=score_entry.named(own))
        back = (Action("*", label, "back", steady=True),)
    light = Light.WAITED_FOR if seat == (blank.seat or state.first) else Light.OFF
    return Question(tally_task(blank), (*back, _FIX), ask, light)


def _ask_space(board: Board, free: Collection[int], optional: bool = False) -> Ask:
    barred = tuple(space for space in range(board.highest + 1) if space not in free)
    label = _("{colour} space", colour=COLOUR_TITLES[board.colour])
    return Ask(label, CENTRE, board.highest, barred, optional)


def _turn_question(settings: Settings, state: State, seat: Seat, senses: Senses) -> Question:
    board = settings.boards.get(state.moving or "")
    reading = sensed.read(state, board.colour, sensed.look(board, state, senses)) if board else None
    if board and reading and seat == state.turn:
        return _move(board, state, reading)
    if seat == state.next_to_play and (reading is None or reading.status == "moved"):
        return _play(state)
    if seat == state.next_to_play:
        return Question(_("You are next, after {player}'s move.", player=who(state.turn)))
    return Question(_("It is {player}'s turn.", player=who(state.turn)))


def _chores(settings: Settings, state: State, seat: Seat | None = None) -> Iterator[Text]:
    """What everybody must do before the next card. A `seat` is told who gets its cards."""
    if not state.cards:
        yield _deal(state)
    if (cards := rounds.to_pass(settings, state)) and seat:
        yield ngettext(
            "Pass {count} card to {player}: give before you look.",
            "Pass {count} cards to {player}: give before you look.",
            cards,
            player=who(state.right_of(seat)),
        )
    elif cards:
        yield rounds.pass_text(cards)


def _deal(state: State) -> Text:
    return _("All tokens to the centre. Deal {hand} cards each.", hand=state.hand(state.first))


def _play(state: State) -> Question:
    playable = turns.playable(state)
    actions = tuple(
        Action(key, _("Play a {colour} card", colour=COLOUR_NAMES[colour]), f"card-{colour}")
        for key, colour in COLOUR_KEYS.items()
        if colour in playable
    )
    return Question(_("Play a card."), actions, light=Light.WAITED_FOR, topic=str(len(state.cards)))


def _move(board: Board, state: State, reading: sensed.SensedMove) -> Question:
    colour, topic = COLOUR_NAMES[board.colour], str(len(state.cards))
    ask = _ask_space(board, turns.open_spaces(board, state), optional=True)
    if (space := reading.space) is None:
        prompt = _("Move your {colour} token to a free space, or to the centre.", colour=colour)
        return Question(prompt, (), ask, Light.WAITED_FOR, topic)
    done = Action("#", _("Leave it on {colour} {space}", colour=colour, space=space), "confirm")
    landed = _("Your token is on {colour} {space}.", colour=colour, space=space)
    if state.next_to_play is None:
        prompt = sentences(landed, _("Confirm that, and the round is scored."))
        return Question(prompt, (done,), ask, Light.WAITED_FOR, topic)
    counts = _("That counts with {player}'s card.", player=who(state.next_to_play))
    return Question(sentences(landed, counts), (done,), ask, Light.READY, topic)
