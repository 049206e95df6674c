"""A length of time in words."""

from rules.wording import plural_phrase

HOUR, DAY = 3600, 86_400


def span(seconds: float) -> str:
    """``36 hours``, ``2 days``: exact where that is short, and otherwise rounded down."""
    if seconds >= 3 * DAY or (seconds >= DAY and not seconds % DAY):
        return plural_phrase("{n} day", "{n} days", int(seconds // DAY))
    if seconds >= 3 * HOUR or (seconds >= HOUR and not seconds % HOUR):
        return plural_phrase("{n} hour", "{n} hours", int(seconds // HOUR))
    return plural_phrase("{n} minute", "{n} minutes", int(seconds // 60))
