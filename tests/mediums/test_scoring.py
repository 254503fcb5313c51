import pytest

from tablekeeper.games.mediums.scoring import score
from tablekeeper.games.mediums.settings import CARDS, STANDARD_BOARDS

#: A row for each number of cards that the board has a space for, and a column for each space.
POINTS = {
    "red": """
        cards  1  2  3  4  5  6
            1  5  2 -1 -1 -1 -2
            2  3  4  1 -1 -1 -2
            3 -3  2  3  1 -1 -2
            4 -3 -2  1  3  1 -2
            5 -3 -2 -1  1  3  2
            6 -3 -2 -1 -1  1  4""",
    "blue": """
        cards  2  3  4  5  6  7  8
            2  5  2 -1 -1 -1 -1 -3
            3  3  4  1 -1 -1 -1 -3
            4 -3  2  3  1 -1 -1 -3
            5 -3 -2  1  3  1 -1 -3
            6 -3 -2 -1  1  3  1 -3
            7 -3 -2 -1 -1  1  3  3
            8 -3 -2 -1 -1 -1  1  5""",
    "green": """
        cards  3  4  5  6  7  8  9 10
            3  5  2 -1 -1 -1 -1 -2 -3
            4  3  4  1 -1 -1 -1 -2 -3
            5 -3  2  3  1 -1 -1 -2 -3
            6 -3 -2  1  3  1 -1 -2 -3
            7 -3 -2 -1  1  3  1 -2 -3
            8 -3 -2 -1 -1  1  3  2 -3
            9 -3 -2 -1 -1 -1  1  4  3
           10 -3 -2 -1 -1 -1 -1  2  5""",
    "yellow": """
        cards  5  6  7  8  9 10 11
            5  5  2 -1 -1 -1 -2 -3
            6  3  4  1 -1 -1 -2 -3
            7 -3  2  3  1 -1 -2 -3
            8 -3 -2  1  3  1 -2 -3
            9 -3 -2 -1  1  3  2 -3
           10 -3 -2 -1 -1  1  4  3
           11 -3 -2 -1 -1 -1  2  5""",
}


@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=lambda board: board.colour)
def test_every_space_against_every_number_of_cards(board):
    head, *lines = (line.split() for line in POINTS[board.colour].strip().splitlines())
    rows = {int(cards): list(map(int, points)) for cards, *points in lines}
    assert list(board.spaces) == list(map(int, head[1:]))
    for cards in range(CARDS[board.colour] + 1):
        expected = rows.get(cards, [0] * len(board.spaces))
        assert [score(board, cards, 1, space).points for space in board.spaces] == expected
        assert score(board, cards, 1, 0).points == 0


@pytest.mark.parametrize(
    ("cards", "space", "reason"),
    [
        (8, 8, "exactly right"),
        (9, 10, "1 away, on a single bonus"),
        (8, 5, "3 away, on a double bonus"),
        (12, 11, "the board has no space 12"),
        (8, 0, "in the centre"),
    ],
)
def test_a_score_says_why(cards, space, reason):
    assert str(score(STANDARD_BOARDS[3], cards, 1, space).reason) == reason
