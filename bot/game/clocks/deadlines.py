"""The owner of a table's clock: it begins each wait, and stops the clock for as long as its player cannot move."""

from collections.abc import Iterable
from dataclasses import replace

from bot.game import pings
from bot.game.clocks import excuses
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.values.clock import Cause, Clock, Outage
from bot.values.quiet_hours import QuietHours
from bot.values.rows import Chair, Motion, PostKind, Status

ABSENT_SECONDS = 7 * 86_400
POSTING_SECONDS = 5 * 60
"""A turn post that takes longer than this to go out has kept its player waiting."""


class OwnClockError(TableError):
    pass


class TimeLeftError(TableError):
    pass


class WaitedAlreadyError(TableError):
    pass


def begin(table: Table) -> None:
    game, chair = table.game, table.acting
    quiet = chair.person.preferences.quiet if chair and chair.person else QuietHours()
    game.clock, game.active_at = Clock.begun(table.now, _for_a_move(table), quiet), table.now
    for cause in _causes(table):
        game.clock = game.clock.stopped(cause, table.now)
    table.chairs = [replace(chair, has_waited=False) for chair in table.chairs]
    pings.begin(game, table.now)


def catch_up(table: Table, outages: Iterable[Outage], *, untold: bool) -> None:
    """On loading: skip the bot's outages, and the time in which it has not managed to call the player."""
    game = table.game
    if game.status not in (Status.LOBBY, Status.PLAYING):
        return
    if untold and table.now - game.clock.began > POSTING_SECONDS:
        outages = [Outage(game.clock.began, table.now)]
    for outage in outages:
        before, game.clock = game.clock, game.clock.skipping(outage)
        if game.clock is not before:
            game.active_at = min(table.now, game.active_at + outage.until - max(outage.since, before.since))


def settle(table: Table) -> None:
    """Stop or start the clock, to suit the table as it now is."""
    game, causes = table.game, _causes(table)
    if table.own_chair:
        game.active_at = table.now
    if game.status not in (Status.PLAYING, Status.DORMANT):
        return
    began, ended = causes - game.clock.causes, game.clock.causes - causes
    chair = table.acting
    if Cause.SHUT in began:  # Nobody knows since when.
        game.clock = game.clock.given_back(table.now)
    # Leaving is one's own doing, and a refused direct message is known at once.
    if Cause.SHUT_OUT in began and chair and chair.person and not (chair.person.gone or game.private):
        give_back(table)
    for cause in began:
        game.clock = game.clock.stopped(cause, table.now)
    for cause in ended:
        game.clock = game.clock.freed(cause, table.now)
    excuses.count(table)
    if ended & {Cause.AWAY, Cause.SHUT_OUT}:
        _announce_restart(table, ended)
    pings.follow_clock(game, table.now)


def _announce_restart(table: Table, ended: frozenset[Cause]) -> None:
    """The player to act is back from their time away, or their excuses are used up."""
    chair = table.acting
    if not chair or not chair.person or chair.person.gone:
        return
    still_absent = excuses.is_unable(table, chair) or chair.person.preferences.away_until > table.now
    if still_absent and not table.game.clock.causes:
        table.announce(PostKind.EXCUSED_NO_LONGER, [chair.person])
        pings.summoned(table.game, table.now)
    elif Cause.AWAY in ended and not table.new_entries:
        if not table.callers_move or table.humans(besides=chair.seat):
            table.announce(PostKind.BACK, [chair.person])
        if not table.callers_move:
            pings.summoned(table.game, table.now)


def give_back(table: Table) -> None:
    """The player to act has been unable to move, and nobody knows since when."""
    if chair := table.acting:
        counted = table.game.clock.counted_to(table.now)
        table.game.clock = table.game.clock.given_back(table.now, most=excuses.left(table, chair))
        excuses.charge(table, chair, counted.used - table.game.clock.used)


def confirm(table: Table) -> None:
    """The channel is open, and the player to act can see it: their time so far counts, whatever is found later."""
    table.game.clock = table.game.clock.confirmed_at(table.now)


def carry_over(table: Table) -> None:
    """The game goes on afresh. Only the time from here can be skipped while its player has not been told."""
    table.game.clock = table.game.clock.counted_to(table.now)


def stop(table: Table, cause: Cause) -> None:
    """For a cause that was seen to begin, so that no time is given back for it."""
    table.game.clock = table.game.clock.stopped(cause, table.now)


def runs_out_at(table: Table) -> float | None:
    """None while the clock is stopped, and where no other person is kept waiting."""
    return table.game.clock.deadline if keeps_others_waiting(table) else None


def deadline(table: Table) -> float | None:
    """The time that the players are shown: only a game with a pace has one."""
    return runs_out_at(table) if table.game.pace and not has_run_out(table) else None


def has_run_out(table: Table) -> bool:
    return keeps_others_waiting(table) and table.game.clock.has_run_out(table.now)


def extend(table: Table) -> None:
    """One of the others chooses to wait, for as long again as a move may take."""
    table.check_not_strict()
    chair = table.player()
    if chair == table.acting:
        raise OwnClockError
    if not has_run_out(table):
        raise TimeLeftError
    if not may_wait(table, chair):
        raise WaitedAlreadyError
    table.put(replace(chair, has_waited=True))
    grant(table, _for_a_move(table))


def may_wait(table: Table, chair: Chair) -> bool:
    """Where others are kept waiting too, once for each move, so that nobody can hold them up for ever."""
    return not chair.has_waited or table.humans(besides=table.game.to_act) == [chair.seat]


def grant(table: Table, seconds: float) -> None:
    """Give the player to act more time. The votes against them lapse."""
    game = table.game
    against = {vote for vote in table.votes if vote.subject == game.to_act and vote.motion != Motion.TAKEBACK}
    game.clock, table.votes = game.clock.granted(seconds, table.now), table.votes - against
    voters = sorted({vote.voter for vote in against if vote.is_yes})
    table.announce(PostKind.EXTENDED, table.people([table.state.actor.seat, *voters]))
    pings.summoned(game, table.now)


def warn(table: Table) -> None:
    """The player to act has missed a strict game's deadline, and gets as long again."""
    table.game.clock = table.game.clock.granted(_for_a_move(table), table.now)
    table.announce(PostKind.WARNED, table.people([table.state.actor.seat]))
    pings.summoned(table.game, table.now)


def _for_a_move(table: Table) -> int:
    return table.game.pace or ABSENT_SECONDS


def keeps_others_waiting(table: Table) -> bool:
    chair = table.acting
    return bool(chair and chair.person and table.humans(besides=chair.seat))


def _causes(table: Table) -> frozenset[Cause]:
    game = table.game
    chair = next((chair for chair in table.chairs if chair.seat == game.to_act and chair.person), None)
    holds = {
        Cause.DORMANT: game.status is Status.DORMANT,
        Cause.SHUT: game.parked,
        Cause.AWAY: chair and excuses.away_until(table, chair),
        Cause.SHUT_OUT: chair and excuses.is_unable(table, chair) and excuses.left(table, chair),
    }
    return frozenset(cause for cause, held in holds.items() if held)
