"""Where quiet hours move a deadline."""

from datetime import datetime

import pytest

from bot.values.quiet_hours import QuietHours

HOUR = 3600


@pytest.mark.parametrize(
    ("start", "end", "due", "moved_to"),
    [
        (22, 7, 21.5, 21.5),
        (22, 7, 23, 32),
        (22, 7, 30.25, 32),
        (22, 7, 31.5, 32),
        (22, 7, 32, 32),
        (1, 7, 26, 32),
        (20, 16, 31, 41),
        (20, 9, 21, 34),
        (20, 19, 21, 43.5),
        (20, 19, 43.75, 43.75),
    ],
)
def test_a_deadline_moves_to_the_hour_after_the_quiet_hours_however_long(start, end, due, moved_to):
    assert QuietHours("UTC", start * 60, end * 60).spare(due * HOUR) == moved_to * HOUR


@pytest.mark.parametrize(
    ("zone", "end", "due", "moved_to"),
    [
        ("Europe/Berlin", 7, "2027-03-27T23:00+01:00", "2027-03-28T08:00+02:00"),
        ("Europe/Berlin", 7, "2027-10-30T23:00+02:00", "2027-10-31T08:00+01:00"),
        ("Europe/Berlin", 7, "2027-10-31T02:30+01:00", "2027-10-31T08:00+01:00"),
        ("Europe/Berlin", 2, "2027-03-28T01:00+01:00", "2027-03-28T04:00+02:00"),
        ("Europe/Berlin", 3, "2027-10-31T02:30+02:00", "2027-10-31T04:00+01:00"),
        ("Australia/Lord_Howe", 7, "2027-10-02T23:00+10:30", "2027-10-03T08:00+11:00"),
        ("America/Santiago", 7, "2027-09-04T23:30-04:00", "2027-09-05T08:00-03:00"),
        ("UTC+01:00", 7, "2027-03-27T23:00+01:00", "2027-03-28T08:00+01:00"),
    ],
)
def test_the_morning_is_the_one_on_the_wall_when_the_clocks_change(zone, end, due, moved_to):
    due, moved_to = (datetime.fromisoformat(time).timestamp() for time in (due, moved_to))
    assert QuietHours(zone, 22 * 60, end * 60).spare(due) == moved_to


@pytest.mark.parametrize("night", ["2027-03-27T20:00Z", "2027-10-30T20:00Z"])
@pytest.mark.parametrize("end", [120, 150, 180, 420])
def test_a_moved_deadline_is_never_earlier_or_in_quiet_hours_when_the_clocks_change(night, end):
    quiet, evening = QuietHours("Europe/Berlin", 22 * 60, end), datetime.fromisoformat(night).timestamp()
    for due in (evening + 900 * quarter for quarter in range(60)):
        assert due <= quiet.spare(due) <= due + 11 * HOUR
        assert not quiet.hold(quiet.spare(due))
