"""The Mediums on the virtual table: four boards with their tokens, and a deck that it deals."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import msgspec

from tablekeeper.api.places import TABLE_PAD, Seat, pad, split
from tablekeeper.api.text import Text, _, ngettext, who
from tablekeeper.api.view import View
from tablekeeper.api.virtual_layout import Glance, Item, Layout, Top, hand
from tablekeeper.games.mediums.game import Mediums
from tablekeeper.games.mediums.scene import Scene
from tablekeeper.games.mediums.settings import CARDS, CENTRE, COLOUR_NAMES, COLOURS
from tablekeeper.games.mediums.state import COUNT, Card
from tablekeeper.games.mediums.web.top_cards import DECK, Cards
from tablekeeper.games.mediums.web.top_tokens import Token, Tokens


class _Memory(msgspec.Struct):
    deals: dict[int, Cards]
    """By round."""
    tokens: list[tuple[Token, int]]


class MediumsTop(Top[Mediums]):
    """Deals each round, and carries tokens. In a light game it alone follows the cards."""

    def __init__(self, game: Mediums, sensed: Mediums, random: Random) -> None:
        super().__init__(game, sensed, random)
        self._seed = random.random()
        self._deals: dict[int, Cards] = {}
        self._tokens = Tokens(None, frozenset(), (), {})
        self._looked = self._was_paused = False
        self._round: int | None = None
        """The round for which the tokens were last set out."""

    def memory(self) -> _Memory:
        return _Memory(self._deals, list(self._tokens.spaces.items()))

    def restore(self, memory: Any) -> None:
        stored = msgspec.convert(memory, _Memory, str_keys=True)
        self._deals, self._tokens.spaces = stored.deals, dict(stored.tokens)

    def follow(self, glance: Glance) -> Sequence[str]:
        view = glance.view
        scene: Scene | None = view.scene
        if not self._looked:
            self._tokens = Tokens(scene, glance.tokens, self.sensed.spaces, self._tokens.spaces)
            self._looked, self._round = True, view.round
        if scene:
            self._follow_cards(view, scene)
        just_resumed, self._was_paused = self._was_paused, view.menu is not None
        if view.menu:  # what moves in a pause would be listed as moved
            return ()
        spaces = self._tokens.note(scene)
        if scene and not scene.cards and self._round != view.round:
            spaces = dict.fromkeys(self._tokens.spaces, CENTRE) | spaces
        elif scene and just_resumed and not scene.light:  # a card may have been undone
            spaces = self._tokens.out_of_place(scene)
        self._round = view.round
        return () if glance.watching else self._tokens.tidy(spaces)

    def notice(self, glance: Glance, words: Sequence[str]) -> None:
        if (scene := glance.view.scene) is None:
            return
        cards = self._cards(glance.view)
        cards.finish_pass()
        match words:
            case "token", colour, space, "on":
                self._tokens.arrive(scene, colour, int(space))
            case "token", colour, space, "off":
                self._tokens.leave(colour, int(space))
            case "put", thing, place if thing in DECK and cards.hands.get(split(place)[1]):
                cards.bring(split(place)[1], Card(*split(thing)))

    def lay(self, glance: Glance) -> Layout:
        view = glance.view
        cards = self._cards(view) if view.scene else None
        cloth = [
            {
                "colour": board.colour,
                "name": COLOUR_NAMES[board.colour],
                "cards": CARDS[board.colour],
                "played": cards.count_played(board.colour) if cards else 0,
                "spaces": [{"number": n, "bonus": board.bonus(n)} for n in board.spaces],
            }
            for board in self.game.settings.boards.values()
        ]
        if cards is None:
            return Layout(tuple(_face_down(slot, "deck") for slot in range(len(DECK))), cloth=cloth)
        items = (*self._lay_cards(glance), *self._lay_tokens(view))
        if homes := self._tokens.in_the_way(view.scene):
            chore = "" if view.menu else _("Put the tokens back")
            return Layout(items, _put_back(*next(iter(homes.items()))), chore, cloth)
        tip, pad_of = _tip(view, cards)
        return Layout(items, tip, _chore(view, cards), cloth, _prompts(view, cards), pad_of)

    def move(self, glance: Glance, item: Item, spot: str) -> Sequence[str]:
        if item.kind == "token":
            token, space = (item.look["colour"], item.look["seat"]), split(spot)[1]
            return [*self._tokens.move(token, space), *_typed_move(glance.view, token, space)]
        cards, slot = self._cards(glance.view), split(item.id)[1]
        if spot.startswith("pad-"):
            return [f"tap {cards.faces[slot]} {spot}"]
        if spot.startswith("played-"):
            cards.play(slot)
        else:
            cards.give(split(item.at)[1], slot)
        return ()

    def do_chore(self, glance: Glance) -> Sequence[str]:
        view, cards = glance.view, self._cards(glance.view)
        if homes := self._tokens.in_the_way(view.scene):
            return self._tokens.tidy(homes)
        if view.phase == "tally":
            return list(self._type_the_tally(view, cards))
        cards.finish_pass()
        return ()

    def _follow_cards(self, view: View, scene: Scene) -> None:
        cards = self._cards(view)
        if not scene.light:
            cards.follow(scene.cards)
        while view.phase == "tally" and (seat := cards.next_to_play):
            cards.play(cards.hands[seat][0])  # the players have said that the round is over
        cards.call_pass(scene.passes if view.phase == "play" else ())

    def _type_the_tally(self, view: View, cards: Cards) -> Iterator[str]:
        """The counts come first, and then each seat is asked for its own tokens."""
        entered = {(entry.colour, entry.seat) for entry in view.scene.entries}
        counts = {(colour, COUNT): cards.count_played(colour) for colour in COLOURS[:-1]}
        yield from (f"keys {seat.number} *" for seat in view.joined if seat.typed)
        for (colour, seat), value in (counts | self._tokens.spaces).items():
            if (colour, seat) not in entered:
                yield f"keys {seat or view.scene.first} {value}#"

    def _cards(self, view: View) -> Cards:
        number, seats = view.round or 0, [player.seat for player in view.scene.players]
        if number not in self._deals:
            first = seats.index(view.scene.first)
            order = seats[first:] + seats[:first]
            self._deals[number] = Cards.deal(order, Random(self._seed + number))
        return self._deals[number]

    def _lay_cards(self, glance: Glance) -> Iterator[Item]:
        cards = self._cards(glance.view)
        holders = {slot: seat for seat, held in cards.hands.items() for slot in held}
        for slot in sorted(range(len(DECK)), key=lambda slot: DECK.index(cards.faces[slot])):
            face, seat = cards.faces[slot], holders.get(slot)
            if face in glance.places:
                yield _face_up(slot, face, glance.places[face])
            elif slot in cards.played:
                yield _face_up(slot, face, f"played-{split(face)[0]}")
            elif seat and slot not in cards.given.get(seat, ()) and not glance.watching:
                yield _held(glance.view, cards, seat, slot)
            else:
                given = seat and slot in cards.given.get(seat, ())
                owner = cards.receiver(seat) if seat and given else seat
                yield _face_down(slot, hand(owner) if owner else "deck")

    def _lay_tokens(self, view: View) -> Iterator[Item]:
        move, boards = view.scene.move, self.game.settings.boards
        asked = list(self._tokens.in_the_way(view.scene))
        if move and not move.reading.space:
            asked.append((move.colour, move.seat))
        for (colour, seat), space in self._tokens.spaces.items():
            free = [n for n in boards[colour].spaces if not self._tokens.on(colour, n)]
            goes = tuple(f"space-{colour}-{n}" for n in (*free, CENTRE) if n != space)
            wanted = (colour, seat) in asked[:1]
            label = _("{player}'s {colour} token", player=who(seat), colour=COLOUR_NAMES[colour])
            at, look = f"space-{colour}-{space}", {"colour": colour, "seat": seat, "space": space}
            yield Item(f"token-{colour}-{seat}", "token", label, at, goes, wanted, look)


def _typed_move(view: View, token: Token, space: int) -> list[str]:
    """A player who puts their token where no sensor can see it types that space."""
    move, (colour, seat) = view.scene.move, token
    if view.menu or not move or (move.colour, move.seat) != token or space not in move.open:
        return []
    board = next(board for board in view.scene.boards if board.colour == colour)
    if any(each.number == space and each.covered is not None for each in board.spaces):
        return []
    return [f"keys {seat} {'*' if view.seat(seat).typed else ''}{space}#"]


def _put_back(token: Token, home: int) -> Text:
    colour, player = COLOUR_NAMES[token[0]], who(token[1])
    if home == CENTRE:
        return _("Put {player}'s {colour} token in the centre.", player=player, colour=colour)
    return _("Put {player}'s {colour} token on {space}.", player=player, colour=colour, space=home)


def _may_play(view: View, cards: Cards, seat: Seat) -> bool:
    if view.scene.light:
        return seat == cards.next_to_play and not view.menu
    return any(offer.icon.startswith("card") for offer in view.seat(seat).question.actions)


def _held(view: View, cards: Cards, seat: Seat, slot: int) -> Item:
    face, may_play = cards.faces[slot], _may_play(view, cards, seat)
    if view.scene.light:
        goes = [f"played-{split(face)[0]}"] if may_play else []
    else:
        goes = [pad(seat), TABLE_PAD] if may_play else [pad(seat)]
    if cards.owed(seat):
        goes.append(hand(cards.receiver(seat)))
    return _face_up(slot, face, hand(seat), tuple(goes), may_play and not cards.owed(seat))


def _face_up(
    slot: int, face: str, at: str, goes: tuple[str, ...] = (), wanted: bool = False
) -> Item:
    colour = split(face)[0]
    label = _("A {colour} card", colour=COLOUR_NAMES[colour])
    return Item(f"card-{slot}", "card", label, at, goes, wanted, {"colour": colour})


def _face_down(slot: int, at: str) -> Item:
    return Item(f"card-{slot}", "card", _("A card, face down"), at)


def _chore(view: View, cards: Cards) -> Text:
    if view.menu:
        return ""
    if view.phase == "tally":
        return _("Type it all in")
    return _("Pass for everyone") if cards.passing else ""


def _prompts(view: View, cards: Cards) -> dict[Seat, Text]:
    """The game calls a pass until the next card. Only this table sees it being done."""
    if view.menu or view.scene.strays or not (view.scene.to_pass or cards.passing):
        return {}
    return {seat: _prompt_in_a_pass(view, cards, seat) for seat in cards.order}


def _prompt_in_a_pass(view: View, cards: Cards, seat: Seat) -> Text:
    move = view.scene.move
    if move and move.seat == seat and not move.reading.space:
        colour = COLOUR_NAMES[move.colour]
        return _("Move your {colour} token to a free space, or to the centre.", colour=colour)
    if owed := cards.owed(seat):
        return ngettext(
            "Pass {count} card to {player}: give before you look.",
            "Pass {count} cards to {player}: give before you look.",
            owed,
            player=who(cards.receiver(seat)),
        )
    if cards.passing:
        return _("Waiting for the others to pass.")
    if _may_play(view, cards, seat):
        return _("Play a card.")
    turn = move.seat if move and not move.reading.space else cards.next_to_play
    return _("It is {player}'s turn.", player=who(turn or seat))


def _tip(view: View, cards: Cards) -> tuple[Text, Seat | None]:
    """With none, the headline says what to do. The seat is the one whose pad it points at."""
    tip, seat = _tip_without_a_pad(view, cards), view.scene.next_to_play
    if tip is None and seat:
        return _("Drag a card from {player}'s hand to their pad.", player=who(seat)), seat
    return tip or "", None


def _tip_without_a_pad(view: View, cards: Cards) -> Text | None:
    """None if it is time for the next card."""
    scene: Scene = view.scene
    move = scene.move
    if view.phase == "scored":
        return _("Any big button clears the boards and deals again.")
    unclear = move and move.reading.status == "differs"
    if view.phase != "play" or scene.strays or unclear:
        return ""
    if move and not move.reading.space:
        return _(
            "Drag {player}'s token to the number of {colour} cards that they expect.",
            player=who(move.seat),
            colour=COLOUR_NAMES[move.colour],
        )
    if giver := next((seat for seat in cards.order if cards.owed(seat)), None):
        return ngettext(
            "Drag {count} card from {player}'s hand to {receiver}'s.",
            "Drag {count} cards from {player}'s hand to {receiver}'s.",
            cards.owed(giver),
            player=who(giver),
            receiver=who(cards.receiver(giver)),
        )
    if scene.light:
        return _("Drag each card to its pile, and move that token. Press # to score the round.")
    return None


TOP = MediumsTop
