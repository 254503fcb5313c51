"""Any inputs at all, in every registered game."""

import random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablekeeper.games import GAMES
from tablekeeper.testing import random_move
from tests.acts import SHORT_GAMES, mishap_lines, openings, play_lines
from tests.rig import Rig

PLUG_IN = "plug seat-1; plug seat-7; plug pad-3; plug boards; plug display; wait 3"

pytestmark = pytest.mark.slow

#: A number stands for that many offered moves, which carry the game into its later phases.
evenings = st.lists(
    st.one_of(play_lines, play_lines, mishap_lines, st.integers(1, 12)), min_size=10, max_size=40
)


def check_invariants(rig):
    report, view = rig.report, rig.view
    assert view.headline
    assert all(seat.question.prompt for seat in view.seats)
    assert (report["phase"] == "over") >= bool(report["winners"])
    msgspec.json.encode(view)
    if report["game"] == "adigma" and report["phase"] != "lobby":
        check_adigma(report)


def check_adigma(report):
    seats = {int(number): seat for number, seat in report["seats"].items()}
    holding = {number: seat["holding"] for number, seat in seats.items() if seat["holding"]}
    assert len(set(holding.values())) == len(holding), "an envelope is in two hands"
    assert all(envelope in seats[number]["held"] for number, envelope in holding.items())
    assert all(seat["score"] >= 0 and 0 <= seat["square"] <= 9 for seat in seats.values())

    challengers = [challenge["seat"] for challenge in report["challenges"]]
    assert len(set(challengers)) == len(challengers)
    assert not set(challengers) & set(holding), "a seat has one envelope and is owed a second"
    wanted = {challenge["envelope"] for challenge in report["challenges"]}
    assert set(report["overdue"]) <= wanted
    assert len(set(report["overdue"])) == len(report["overdue"])
    if glass := report["hourglass"]:
        assert {"seat": glass["challenger"], "envelope": glass["envelope"]} in report["challenges"]
        assert glass["envelope"] not in report["overdue"]
    else:
        assert not wanted & set(holding.values()) - set(report["overdue"]), "the glass stands idle"


def play_offered(rig, rng):
    line = random_move(rig.view, rng)
    rig.play(line)
    assert rig.report["refused"] is None, f"{line} was offered: {rig.view.notice.text}"


def settle_down(rig):
    """Plug the cables in, resume, and use up any loan of a keypad."""
    rig.play(PLUG_IN)
    if not rig.report["paused"]:
        rig.play("press menu")
    rig.play("press menu")


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
@settings(max_examples=20)
@given(data=st.data(), session=evenings, seed=st.integers(0, 999))
def test_nothing_breaks_the_table_and_keys_alone_can_always_finish(game, data, session, seed):
    rig, rng = Rig(SHORT_GAMES, seed), random.Random(seed)
    rig.play(data.draw(openings(game)))
    for item in session:
        for _ in range(1 if isinstance(item, str) else item):
            rig.play(item if isinstance(item, str) else random_move(rig.view, rng))
            check_invariants(rig)
    rig.screen()

    settle_down(rig)
    for _ in range(3000):
        if rig.report["phase"] in ("over", "lobby"):
            break
        play_offered(rig, rng)
        check_invariants(rig)
    assert rig.report["phase"] in ("over", "lobby")
    rig.close()
