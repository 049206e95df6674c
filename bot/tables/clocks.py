"""How long the player to act has had. The clock stops while they are away, or cannot be told."""

from bot.store.rows import Chair, PostKind, Status
from bot.tables.refusals import TableError
from bot.tables.table import Table

ABSENT_SECONDS = 7 * 86_400


def restart(table: Table) -> None:
    game = table.game
    game.waiting_since = game.clock_start = game.told_at = game.active_at = table.now
    game.paused_at, game.ping_due, game.grace, game.overdue, game.reminders = None, None, 0, False, 0


def settle(table: Table) -> None:
    """Stop or start the clock, to suit the table as it now is."""
    game = table.game
    if table.own_chair:
        game.active_at = table.now
    stopped = game.status is Status.PLAYING and bool(game.parked or (table.acting and away_until(table, table.acting)))
    if stopped and game.paused_at is None:
        game.paused_at = table.now
    elif not stopped and game.paused_at is not None:
        game.clock_start, game.paused_at = game.clock_start + table.now - game.paused_at, None


def away_until(table: Table, chair: Chair) -> float | None:
    until = chair.person.preferences.away_until if chair.person else 0
    return until if until > table.now else None


def used(table: Table) -> float:
    """Seconds on the clock."""
    return (table.game.paused_at or table.now) - table.game.clock_start


def allowed(table: Table) -> float | None:
    """Seconds until the player to act is absent. There is no limit where no other person is kept waiting."""
    game, chair = table.game, table.acting
    if chair and chair.person and table.humans(besides=chair.seat):
        return (game.pace or ABSENT_SECONDS) + game.grace
    return None


def runs_out_at(table: Table) -> float | None:
    """None while the clock is stopped, too."""
    seconds = allowed(table)
    return table.game.clock_start + seconds if seconds and table.game.paused_at is None else None


def deadline(table: Table) -> float | None:
    """The time that the players are shown: only a game with a pace has one."""
    return runs_out_at(table) if table.game.pace else None


def has_run_out(table: Table) -> bool:
    seconds = allowed(table)
    return seconds is not None and used(table) >= seconds


def start_afresh(table: Table) -> None:
    """Allow as long again for this move."""
    table.game.grace, table.game.overdue = used(table), False
    table.votes = {vote for vote in table.votes if vote.subject != table.game.to_act}


def extend(table: Table) -> None:
    """One of the others chooses to wait, for as long again as a move may take."""
    if table.player() == table.acting:
        raise TableError("Only the other players can give you more time. `/carolus board` has your move.")
    if not has_run_out(table):
        raise TableError("The time has not run out, or has been extended already, so nothing changed.")
    start_afresh(table)
    table.announce(PostKind.EXTENDED)
