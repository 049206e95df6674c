"""The yearly allowance of days away."""

from datetime import UTC, datetime

import pytest

from bot.game.clocks.absences import away, days_left
from bot.game.refusals import TableError
from bot.values.rows import Preferences


def day(month, number):
    """Autumn is in 2026, and spring in 2027."""
    return datetime(2026 if month > 6 else 2027, month, number, tzinfo=UTC).timestamp()


def left(wishes):
    return days_left(wishes, 2026), days_left(wishes, 2027)


def test_each_day_is_charged_to_its_own_year():
    assert left(away(Preferences(), day(12, 30), day(1, 28))) == (28, 3)


def test_nine_days_left_reach_from_27_december_to_7_january():
    wishes = away(Preferences(), day(8, 1), day(8, 22))
    assert left(wishes) == (9, 30)
    assert left(away(wishes, day(12, 27), day(1, 7))) == (4, 24)


def test_coming_back_refunds_the_rest_to_each_year():
    wishes = away(Preferences(), day(12, 20), day(1, 20))
    assert left(away(wishes, day(12, 25), day(12, 25))) == (25, 30)
    assert days_left(away(wishes, day(1, 5), day(1, 5)), 2027) == 26


def test_another_return_date_replaces_the_first():
    wishes = away(Preferences(), day(12, 20), day(1, 20))
    assert left(away(wishes, day(12, 25), day(1, 3))) == (18, 28)
    assert days_left(away(wishes, day(1, 5), day(1, 31)), 2027) == 0


def test_days_spent_in_january_are_still_spent_in_march():
    wishes = away(Preferences(), day(12, 30), day(1, 28))
    assert days_left(away(wishes, day(3, 1), day(3, 4)), 2027) == 0
    with pytest.raises(TableError):
        away(wishes, day(3, 1), day(3, 5))


@pytest.mark.parametrize(("since", "until"), [((8, 1), (9, 1)), ((12, 1), (1, 2)), ((12, 31), (2, 1))])
def test_no_year_gives_more_than_thirty_days(since, until):
    with pytest.raises(TableError):
        away(Preferences(), day(*since), day(*until))


def test_both_years_can_be_used_up_at_once():
    assert left(away(Preferences(), day(12, 2), day(1, 31))) == (0, 0)
