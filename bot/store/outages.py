"""The times in which nobody could have moved."""

from collections.abc import Iterable

from bot.store.database import Transaction
from bot.values.clock import Outage


async def add(tx: Transaction, outages: Iterable[Outage]) -> None:
    await tx.run_many(
        "INSERT OR IGNORE INTO outages VALUES (?, ?)", ([outage.until, outage.since] for outage in outages)
    )


async def still_needed(tx: Transaction) -> list[Outage]:
    """Oldest first. Those that every running clock has skipped are forgotten."""
    await tx.run(
        "DELETE FROM outages WHERE until <= (SELECT coalesce(min(clock_since), until) FROM games"
        " INDEXED BY one_game_to_a_channel WHERE status IN ('lobby', 'playing') AND clock_causes = '')"
    )
    return [Outage(*row) for row in await tx.run("SELECT since, until FROM outages ORDER BY until")]
