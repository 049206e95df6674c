"""Time away, and the yearly allowance for it. Years are counted in UTC."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.game.clocks import excuses
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.values.rows import PostKind, Preferences

DAYS_A_YEAR = 30
_DAY = 86_400


@dataclass
class AllowanceError(TableError):
    days_left: int
    year: int


def days_left(wishes: Preferences, year: int) -> float:
    """What is neither spent nor booked of this year's allowance."""
    return DAYS_A_YEAR - _charged(wishes, year) / _DAY


def away(wishes: Preferences, now: float, until: float) -> Preferences:
    """Away from now until then, in place of any earlier return date. ``until=now`` is coming back."""
    year = year_of(now)
    refund = max(0.0, min(wishes.away_until, _start_of(year + 1)) - now)
    spent = _charged(wishes, year) - refund
    changed = replace(wishes, away_until=until, away_year=year, away_used=spent + until - now)
    for asked, left in ((year, DAYS_A_YEAR - spent / _DAY), (year + 1, DAYS_A_YEAR)):
        if until > now and round(days_left(changed, asked), 6) < 0:
            raise AllowanceError(max(0, int(left)), asked)
    return changed


def note_change(table: Table, before: Preferences) -> None:
    """Going away is posted, and so is another return date. The return is posted as the clock starts."""
    chair = table.own_chair
    if not (table.acting and chair and chair.person and table.humans(besides=chair.seat)):
        return
    if excuses.away_until(table, chair) not in (None, before.away_until):
        table.announce(PostKind.AWAY, [chair.person])


def year_of(at: float) -> int:
    return datetime.fromtimestamp(at, UTC).year


def _charged(wishes: Preferences, year: int) -> float:
    into_next_year = max(0.0, wishes.away_until - _start_of(wishes.away_year + 1)) if wishes.away_year else 0
    if year == wishes.away_year:
        return wishes.away_used - into_next_year
    return into_next_year if year == wishes.away_year + 1 else 0


def _start_of(year: int) -> float:
    return datetime(year, 1, 1, tzinfo=UTC).timestamp()
