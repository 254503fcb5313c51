"""What is on the sheets, with the default settings and with unusual ones."""

import json
import re
from collections import Counter
from math import dist

import pytest

from tablekeeper.games import GAMES
from tablekeeper.games.mediums.settings import CARDS
from tablekeeper.printing.key_cards import MENU
from tests.paper.kit import assert_tidy, printed
from tests.paper.reader import Marks
from tests.rig import Rig

pytestmark = pytest.mark.slow

SAYINGS = ["W" * 200, "Swap places with the player on your left, then sing! " * 3 + "Ça va? Ωж"]
SQUARES = [*(f"say {text}" for text in SAYINGS), "lose 999", "forward 999", "gain 1"]
UNUSUAL = f"""
[adigma]
hourglass_seconds = 45
squares = {json.dumps(SQUARES + ["nothing"] * 94)}
[die]
rounds = 12
[mediums]
show_totals = true
passes = {{ 2 = [2, 4, 6, 8, 10, 12], 3 = [] }}
[mediums.boards]
red = {{ spaces = [1, 4], single = [], double = [4] }}
yellow = {{ spaces = [13, 24], single = [13, 20], double = [24] }}
"""
GUIDES = [f"{game.key}-guide" for game in GAMES]


def whole_kit():
    return printed("--paper", "letter", "--black-and-white", "--rounds", 5)


def test_every_page_of_the_kit_is_tidy_and_grey_and_has_a_true_ruler():
    pdf = whole_kit()
    assert pdf.size == (215.9, 279.4)
    for page in pdf:
        assert_tidy(page, pdf.size)
        assert all(len(set(ink)) == 1 for m in page.all for ink in (m.fill, m.line) if ink)
        (ruler,) = page.strokes(100)
        assert page.find("10 cm").centre[0] == pytest.approx(ruler.bounds[2], abs=0.1)


def test_the_cover_says_where_each_part_is_and_which_pages_have_two_sides():
    pdf = whole_kit()
    cover = pdf.page(1)
    jobs = re.search(
        r"print pages 1 to (\d+) on one side, and pages (\d+) to (\d+) on both", pdf.said
    )
    assert jobs[0] in cover.words
    one_sided, first, last = map(int, jobs.groups())
    sides = [re.findall(r", (fronts|backs) \d", page.words) for page in pdf]
    assert not any(sides[:one_sided])
    assert sides[first - 1 :] == [["fronts"], ["backs"]] * ((last - first + 1) // 2)
    assert (first % 2, last) == (1, len(pdf))
    entries = [
        (title, int(number))
        for title, pages in zip(cover.strings, cover.strings[1:], strict=False)
        if re.fullmatch(r"pages? [\d to]+", pages)
        for number in re.findall(r"\d+", pages)
    ]
    assert len({title for title, _ in entries}) == 22
    assert all(title in pdf.page(number).words for title, number in entries)


def test_the_widest_sheets_fit_a4_in_colour():
    for part in ("table-keys", "adigma-envelopes", "adigma-squares"):
        pdf = printed(part)
        assert pdf.size == (210, 297)
        assert_tidy(pdf.page(1), pdf.size)
        assert any(len(set(shape.fill)) == 3 for shape in pdf.page(1).shapes if shape.fill)


def test_each_seat_has_a_key_card_for_every_game():
    cards = [Marks(front.all + back.all) for front, back in printed("table-keys").cut_out()]
    assert [card.strings[0] for card in cards] == [f"Seat {seat}" for seat in range(1, 9)]
    for key, game in enumerate(GAMES, start=1):
        assert f"Choose {game.title} {key}" in cards[0].words
        assert str(game.title) in cards[0].strings
    assert "That key was a slip *" in cards[0].words


def test_the_key_cards_explain_every_key_that_the_menu_offers():
    rig = Rig().play("press 1; press 2; keys 1 ##; press menu; keys 1 *")
    offered = {action.id for action in rig.view.seats[0].question.actions}
    rig.close()
    assert {"1", "7"} <= offered <= {line.keys.split()[0] for line in MENU}


def test_each_guide_is_one_page_and_follows_the_settings():
    guides = [printed(name, settings=UNUSUAL) for name in GUIDES]
    for key, pdf in enumerate(guides, start=1):
        (page,) = pdf
        assert_tidy(page, pdf.size)
        assert f"Lobby key {key}" in page.words
    adigma, die, mediums, _ = (pdf.page(1).words for pdf in guides)
    assert "99 numbered squares" in adigma
    assert "45 seconds" in adigma
    assert "lasts 12 rolls" in die
    assert "2 players: 12, 10, 8, 6, 4 or 2 cards 3 players: never" in mediums
    assert "Totals are shown as you go" in mediums


def test_the_guides_cover_lifted_envelopes_slips_the_light_ways_and_the_tables_keypad():
    adigma, mediums, table = (
        printed(f"{n}-guide").page(1).words for n in ("adigma", "mediums", "table")
    )
    assert "already lifted the envelope from its dock, use the pad, or press its number" in adigma
    assert "After a wrong key, press *." in adigma
    assert "In the light way, nobody tells the table" in adigma
    assert "In the light way, the table only keeps the score" in mediums
    assert "pass the keypad to that player" in table


def test_a_game_that_is_played_the_light_way_is_not_told_the_other():
    settings = "adigma.track_envelopes = false\nmediums.track_turns = false"
    words = " ".join(page.words for page in printed("table-keys", *GUIDES, settings=settings))
    assert "Turn or stop the hourglass" in words
    assert "All the cards are played" in words
    assert not re.search("lifted|was a slip|sensed move|Tap the card", words)


def test_each_seat_has_a_character_card_like_its_tokens():
    page = printed("mediums-characters", "--name", "", "--name", "Zoë").page(1)
    cards = [page.inside(*cell).strings for cell in page.cells()]
    animals = ["Fox", "Owl", "Frog", "Cat", "Bear", "Rabbit", "Panda", "Lion"]
    assert [(card[0], card[-1]) for card in cards] == [
        (name, f"Seat {seat}") for seat, name in enumerate(animals, 1)
    ]
    assert ["Zoë" in card for card in cards] == [False, True] + [False] * 6


def test_the_squares_carry_their_numbers_and_surprises_and_no_back_gives_one_away():
    *numbered, origin, destination = printed("adigma-squares").cut_out()
    assert [front.strings[0] for front, _ in numbered] == [str(n) for n in range(1, 21)]
    captions = {number: numbered[number - 1][0].strings[-1] for number in (1, 6, 11, 16)}
    assert captions == {
        1: "Double your coins",
        6: "Gain 3 coins",
        11: "Go back 3 squares",
        16: "Back to the Origin",
    }
    assert len({_look(back) for _, back in numbered}) == 1
    assert (origin[1].strings, destination[1].strings) == (["Origin"], ["Destination"])


def _look(side):
    return tuple((m.text, m.fill, *(round(n + 0.013, 1) for n in m.bounds)) for m in side.all)


def test_99_squares_with_the_longest_sayings_all_fit():
    pdf = printed("adigma-squares", settings=UNUSUAL)
    assert len(pdf) == 12
    assert_tidy(pdf.page(1), pdf.size)
    fronts = [front for front, _ in pdf.cut_out(last=2)]
    assert "".join(fronts[0].strings[2:]) == SAYINGS[0]
    assert " ".join(fronts[1].strings[2:]) == SAYINGS[1]
    assert fronts[2].strings == ["3", "−999", "Lose 999 coins"]
    assert fronts[4].strings == ["5", "+1", "Gain 1 coin"]
    assert "99" in pdf.page(9).strings


def test_a_saying_is_printed_without_what_cannot_be_and_a_note_names_its_square():
    pdf = printed("adigma-squares", settings='adigma.squares = ["nothing", "say Dance \\u0007"]')
    assert "Dance" in pdf.page(1).strings
    assert 'Square 2 is printed without "\\x07"' in pdf.said


def test_the_36_cards_are_told_apart_by_words_and_not_by_their_backs():
    cards = list(printed("mediums-cards").cut_out())[:36]
    names = [re.search(r"(\w+) (\d+) of \d+ · key (\d)", front.words) for front, _ in cards]
    assert len({name.group(1, 2) for name in names}) == 36
    assert Counter(f"{name[1].lower()} {name[3]}" for name in names) == {
        f"{colour} {key}": count for key, (colour, count) in enumerate(CARDS.items(), start=1)
    }
    assert len({_look(back) for _, back in cards}) == 1


def test_a_card_that_is_printed_sideways_has_the_top_of_both_sides_at_one_edge():
    front, back = list(printed("mediums-cards").cut_out())[-1]
    assert front.find("First player").centre[0] == pytest.approx(
        87 - back.find("Scoring").centre[0], abs=0.1
    )
    assert (front.find("First player").turn, back.find("Scoring").turn) == (90, 270)
    assert "Spot on +3 +4 +5 One away +1 +2 +3 Further −1 −2 −3" in back.words


def test_boards_have_the_spaces_and_bonuses_of_the_settings():
    pdf = printed("mediums-boards", settings=UNUSUAL)
    red, _, _, yellow = (top for top, _ in pdf.cut_out())
    assert _bonuses(red) == {1: "", 2: "", 3: "", 4: "dot"}
    assert _bonuses(yellow) == dict.fromkeys(range(13, 25), "") | {
        13: "ring",
        20: "ring",
        24: "dot",
    }
    assert_tidy(pdf.page(7), pdf.size)
    assert "The yellow board has 12 spaces, but the default mount has 7." in pdf.said
    assert "blue" not in pdf.said


def _bonuses(board):
    pips = [shape for shape in board.shapes if dist(shape.extent, (3.6, 3.6)) < 0.02]
    return {
        int(number.text): "".join(
            "ring" if min(pip.fill) == 1 else "dot"
            for pip in pips
            if dist(pip.centre, number.centre) < 9
        )
        for number in board.texts
        if number.size > 30
    }
