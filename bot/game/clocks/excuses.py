"""Who cannot move, and for how long that may stop their clock. Nothing shelters anyone for ever."""

from dataclasses import replace

from bot.game.table import Table
from bot.values.clock import Cause
from bot.values.rows import Chair

MOST_DAYS = 14
"""For each player in a game. Time that is given back counts too."""
_MOST_SECONDS = MOST_DAYS * 86_400


def is_unable(table: Table, chair: Chair) -> bool:
    """Whether its player was last found outside the server or the game's channel, or is timed out."""
    return chair.person is not None and (chair.person.gone or chair.shut_out or is_timed_out(table, chair))


def is_timed_out(table: Table, chair: Chair) -> bool:
    return chair.timed_out_until > table.now


def away_until(table: Table, chair: Chair) -> float | None:
    """When its player is back, if their time away stops this game's clock."""
    until = chair.person.preferences.away_until if chair.person else 0
    return until if until > table.now and (Cause.AWAY not in limited(table) or left(table, chair)) else None


def limited(table: Table) -> frozenset[Cause]:
    """The causes that use up the days. Time away has a yearly allowance instead, except in a strict game."""
    return frozenset({Cause.SHUT_OUT, Cause.AWAY} if table.game.strict else {Cause.SHUT_OUT})


def last_until(table: Table, chair: Chair) -> float:
    """When this player's clock runs again, even if they still cannot move."""
    return (chair.excused_since or table.now) + _MOST_SECONDS - chair.excused


def left(table: Table, chair: Chair) -> float:
    return max(0, last_until(table, chair) - table.now)


def charge(table: Table, chair: Chair, seconds: float) -> None:
    table.put(replace(chair, excused=chair.excused + seconds))


def count(table: Table) -> None:
    """Start or stop using up the days. Nobody is charged while the clock would stand still anyway."""
    causes = table.game.clock.causes
    for chair in list(table.chairs):
        excused = chair.seat == table.game.to_act and causes and causes <= limited(table)
        if excused and chair.excused_since is None:
            table.put(replace(chair, excused_since=table.now))
        elif not excused and chair.excused_since is not None:
            table.put(replace(chair, excused=_MOST_SECONDS - left(table, chair), excused_since=None))
