import pytest
from PIL import ImageDraw

from tablekeeper.outputs.display.compose import compose
from tests.display.reader import read
from tests.rig import Rig

pytestmark = pytest.mark.slow

NAMES = ("Éléonore-Françoise de la Tour", "Łukasz", "Þórður Guðmundsson", "Людмила", "Bo")


def table_of(players, settings=""):
    joins = "".join(f"press {seat}; name {seat} {NAMES[seat - 1]};" for seat in players)
    return Rig(settings).play(f"keys 1 2; {joins} keys 1 #")


def pips(screen):
    """Count the dark islands in the die, which is at the left, under the strip."""
    die = screen.convert("L").crop((0, 9, 36, 54))
    die = die.crop(die.getbbox())
    die = die.crop((3, 3, die.width - 3, die.height - 3))
    islands = 0
    for point in ((x, y) for x in range(die.width) for y in range(die.height)):
        if not die.getpixel(point):
            ImageDraw.floodfill(die, point, 255)
            islands += 1
    return islands


@pytest.mark.parametrize("face", range(1, 7))
def test_the_pips_drawn_the_face_reported_and_the_face_scored_agree(face):
    rig = table_of(range(1, 6))
    for guesses in ("12345", "23456"):
        before = rig.report["seats"]
        rig.play(";".join(f"keys {seat} {guess}" for seat, guess in enumerate(guesses, start=1)))
        report = rig.play(f"chance {face}; press roll; wait 1").report
        assert pips(rig.screen()) == report["die"] == report["rolls"][-1]["result"] == face
        gains = [seat["score"] - before[n]["score"] for n, seat in report["seats"].items()]
        assert gains == [int(guess == str(face)) for guess in guesses]


def test_the_tumble_shows_no_score():
    def tumble(guess):
        return table_of([1]).play(f"keys 1 {guess}; press 1").screen().tobytes()

    assert len({tumble(guess) for guess in range(1, 7)}) == 1


@pytest.mark.parametrize("players", [1, 3, 5])
def test_the_records_take_turns_until_somebody_guesses(players):
    def pages():
        game, now = rig.config.registry.games["die"], rig.clock.now()
        return len({compose(rig.view, game, now + 1 + 4 * n).image.tobytes() for n in range(12)})

    seats = range(1, players + 1)
    rig, roll = table_of(seats, "[die]\nrounds = 2"), "".join(f"keys {s} {s};" for s in seats)
    assert pages() == 1
    rig.play(f"{roll} press roll")
    assert pages() == 4
    rig.play(roll)
    assert pages() == 1
    rig.play("press roll")
    assert pages() == 5


def test_a_game_ended_before_any_roll_shows_no_winner():
    rig = table_of([1, 2]).play("press menu; keys 1 *5#; wait 30")
    assert read(rig).startswith("No winner")
