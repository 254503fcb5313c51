import pytest

from benchmarks.soak import ReaderSoak, Soak, soak
from tablekeeper.games import GAMES
from tablekeeper.journal import history

pytestmark = pytest.mark.slow


def test_each_game_is_played_to_its_end_among_faults(tmp_path):
    table, _ = soak(Soak, tmp_path, len(GAMES), broker_cycle=2)
    assert [game.game for game in history.games(tmp_path / "data")] == [game.key for game in GAMES]
    assert min(table.faults, table.shared) > 0
    assert table.broker_returns == 2


def test_each_kind_of_reader_is_tapped_during_a_game(tmp_path):
    table, _ = soak(ReaderSoak, tmp_path, 1)
    assert all(table.taps.values())
