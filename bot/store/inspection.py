"""The state of the file as a whole."""

from pathlib import Path

from bot.store.database import Transaction, explaining
from bot.store.errors import StorageError
from bot.values.rows import GameId


def check_exists(path: Path) -> None:
    with explaining(f"Cannot read the database {path}"):
        if not path.is_file():
            raise StorageError(f"There is no database at {path}. Check the path, or CAROLUS_DB.")


async def file_faults(tx: Transaction) -> list[str]:
    faults = [row[0] for row in await tx.run("PRAGMA integrity_check") if row[0] != "ok"]
    return faults + [
        f"a row of {row[0]} points at nothing in {row[2]}" for row in await tx.run("PRAGMA foreign_key_check")
    ]


async def game_ids(tx: Transaction) -> list[GameId]:
    return [row["id"] for row in await tx.run("SELECT id FROM games")]


async def workload(tx: Transaction) -> tuple[int, int, int]:
    """The lobbies and running games; the games whose posts are parked; and the posts that could go at once."""
    ((open_games, parked_games, backlog),) = await tx.run(
        "SELECT (SELECT count(*) FROM games WHERE status IN ('lobby', 'playing')),"
        " count(DISTINCT game_id) FILTER (WHERE parked IS NOT NULL),"
        " count(*) FILTER (WHERE parked IS NULL AND refused_at IS NULL AND due_at = 0)"
        " FROM outbox LEFT JOIN games ON games.id = game_id"
    )
    return open_games, parked_games, backlog
