"""The clock as a value. Times are in hours."""

from itertools import permutations

import pytest

from bot.values.clock import Cause, Clock, Outage
from bot.values.quiet_hours import QuietHours

H = 3600
EIGHT_HOURS = Clock.begun(0, 8 * H)
AT_NIGHT = Clock.begun(15 * H, 8 * H, QuietHours("UTC", 22 * 60, 7 * 60))


def test_it_runs_out_at_its_deadline():
    assert (EIGHT_HOURS.deadline, EIGHT_HOURS.left(3 * H)) == (8 * H, 5 * H)
    assert [EIGHT_HOURS.has_run_out(at) for at in (8 * H - 1, 8 * H)] == [False, True]


@pytest.mark.parametrize(("first", "second"), list(permutations(Cause, 2)))
def test_causes_that_overlap_do_not_cancel_each_other(first, second):
    clock = EIGHT_HOURS.stopped(first, H).stopped(second, 2 * H).freed(first, 20 * H)
    assert (clock.deadline, clock.left(99 * H)) == (None, 7 * H)
    assert clock.freed(second, 30 * H).deadline == 37 * H


def test_stopping_after_the_deadline_does_not_lift_it():
    clock = EIGHT_HOURS.stopped(Cause.AWAY, 9 * H)
    assert clock.has_run_out(10 * H)
    assert clock.freed(Cause.AWAY, 11 * H).has_run_out(11 * H)


def test_outages_are_skipped_once_however_they_overlap():
    clock = EIGHT_HOURS
    for since, until in [(1, 4), (1, 4), (2, 3), (3, 6)]:
        clock = clock.skipping(Outage(since * H, until * H))
    assert clock.deadline == 13 * H


def test_an_outage_gives_nothing_to_a_clock_that_stands_still_or_has_run_out():
    stopped = EIGHT_HOURS.stopped(Cause.AWAY, H).skipping(Outage(2 * H, 5 * H))
    assert stopped.freed(Cause.AWAY, 6 * H).deadline == 13 * H
    assert EIGHT_HOURS.skipping(Outage(9 * H, 20 * H)).has_run_out(20 * H)


@pytest.mark.parametrize(("at", "deadline"), [(3, 10), (30, 32)])
def test_more_time_counts_from_the_deadline_or_from_now(at, deadline):
    assert EIGHT_HOURS.granted(2 * H, at * H).deadline == deadline * H


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda clock: clock,
        lambda clock: clock.skipping(Outage(5 * H, 6 * H)),
        lambda clock: clock.skipping(Outage(9 * H, 10 * H)),
        lambda clock: clock.stopped(Cause.AWAY, 5 * H).freed(Cause.AWAY, 6 * H),
    ],
    ids=["nothing", "a restart", "a restart after the deadline", "an absence"],
)
def test_an_unnoticed_cause_gives_back_all_that_was_not_confirmed(meanwhile):
    clock = meanwhile(EIGHT_HOURS.confirmed_at(2 * H)).given_back(20 * H).stopped(Cause.SHUT, 20 * H)
    assert clock.freed(Cause.SHUT, 50 * H).deadline == 56 * H


def test_an_unnoticed_cause_does_not_lift_a_deadline_that_was_confirmed():
    assert EIGHT_HOURS.confirmed_at(8 * H).given_back(9 * H).has_run_out(9 * H)


def test_time_that_quiet_hours_added_survives_a_stop():
    assert AT_NIGHT.deadline == 32 * H
    assert AT_NIGHT.stopped(Cause.AWAY, 30 * H).freed(Cause.AWAY, 36 * H).deadline == 38 * H


def test_a_stop_before_the_night_does_not_carry_it_into_the_day():
    assert AT_NIGHT.stopped(Cause.AWAY, 21 * H).freed(Cause.AWAY, 36 * H).deadline == 38 * H
