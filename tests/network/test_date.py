"""The date on a Pi that has none."""

from functools import partial
from types import SimpleNamespace

import pytest

from tablekeeper.app.storage import open_journal
from tablekeeper.journal import store
from tablekeeper.network.date import TableDate, is_synchronised
from tablekeeper.virtual.clock import InlineWorker
from tests.rig import Rig

DAY = 86_400
STALE, TRUE = 1_800_000_000, 1_800_000_000 + 40 * DAY


@pytest.fixture
def pi(tmp_path):
    """Its clock stands at the last shutdown, and a game has begun."""
    rig = Rig(journal=partial(open_journal, tmp_path))
    clock, table = rig.clock, rig.table
    pi = SimpleNamespace(rig=rig, started_at=STALE, synchronised=False)
    pi.date = TableDate(
        clock,
        InlineWorker(),
        rig.hands.daemon.journal.shift_dates,
        lambda: pi.synchronised,
        lambda: pi.started_at + clock.now(),
    )
    table.records.date = pi.date.now

    def days_of_plays():
        clock.advance(15)
        plays = store.read(tmp_path, lambda tables: list(tables.every_play()))
        return sorted(round((play.started - STALE) / DAY) for play in plays)

    pi.days_of_plays = days_of_plays
    rig.play("press 1; press 2; keys 1 ##")
    assert days_of_plays() == [0]
    yield pi
    rig.close()


def test_the_first_phone_puts_this_runs_plays_right_and_dates_the_next(pi):
    pi.date.hear(TRUE)
    pi.date.hear(TRUE + 9 * DAY)
    pi.rig.play("press menu; keys 1 *5#; keys 1 *; keys 1 ##")
    assert pi.days_of_plays() == [40, 40]


def test_a_synchronised_system_outranks_a_phone(pi):
    pi.synchronised = True
    pi.date.hear(TRUE)
    assert pi.days_of_plays() == [0]


@pytest.mark.parametrize("wrong", [0, STALE - 2 * DAY, 1e300, float("nan"), float("inf")])
def test_a_date_that_cannot_be_is_passed_over(pi, wrong):
    pi.date.hear(wrong)
    assert pi.days_of_plays() == [0]
    pi.date.hear(TRUE)
    assert pi.days_of_plays() == [40]


@pytest.mark.parametrize("phones_date", [None, TRUE, TRUE + 5 * DAY])
def test_the_networks_time_corrects_plays_once_whatever_a_phone_said(pi, phones_date):
    if phones_date:
        pi.date.hear(phones_date)
        pi.days_of_plays()
    pi.started_at, pi.synchronised = TRUE, True
    assert pi.days_of_plays() == [40]
    assert pi.date.now() == pytest.approx(TRUE + pi.rig.clock.now(), abs=60)


def test_a_wrong_phone_is_overruled_when_the_system_turns_out_to_be_right(pi):
    pi.date.hear(TRUE)
    assert pi.days_of_plays() == [40]
    pi.synchronised = True
    pi.rig.clock.advance(600)
    assert pi.days_of_plays() == [0]


def test_a_system_that_cannot_be_asked_is_not_synchronised():
    assert not is_synchronised()
