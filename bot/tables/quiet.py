"""Quiet hours, by the clock on the player's own wall."""

from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from bot.store.rows import Preferences

_DAY_MINUTES = 24 * 60


def zone_of(name: str | None) -> tzinfo:
    """A stored zone: an IANA name, or an offset such as ``UTC+05:30``."""
    if name and name.startswith(("UTC+", "UTC-")):
        return datetime.strptime(name.removeprefix("UTC"), "%z").tzinfo or UTC
    return ZoneInfo(name) if name else UTC


def is_quiet(preferences: Preferences, at: float) -> bool:
    length = (preferences.quiet_until - preferences.quiet_from) % _DAY_MINUTES
    if not length:
        return False
    wall = datetime.fromtimestamp(at, zone_of(preferences.zone))
    return (wall.hour * 60 + wall.minute - preferences.quiet_from) % _DAY_MINUTES < length


def past_quiet(preferences: Preferences, at: float) -> float:
    """This time, or the end of the quiet hours that it falls in."""
    if not is_quiet(preferences, at):
        return at
    midnight = datetime.fromtimestamp(at, zone_of(preferences.zone)).replace(hour=0, minute=0, second=0, microsecond=0)
    # When the clocks change, a time on the wall can come twice or not at all, so try each way to read it.
    ends = [
        (midnight + timedelta(days=days, minutes=preferences.quiet_until)).replace(fold=fold).timestamp()
        for days in range(3)
        for fold in (0, 1)
    ]
    return min(end for end in ends if end > at and not is_quiet(preferences, end))
