"""The state of the file as a whole."""

from pathlib import Path

from bot.store.database import Transaction
from bot.store.errors import StorageError
from bot.store.rows import GameId


def check_exists(path: Path) -> None:
    if not path.is_file():
        raise StorageError(f"There is no database at {path}. Check the path, or CAROLUS_DB.")


async def file_faults(tx: Transaction) -> list[str]:
    faults = [row[0] for row in await tx.run("PRAGMA integrity_check") if row[0] != "ok"]
    return faults + [
        f"a row of {row[0]} points at nothing in {row[2]}" for row in await tx.run("PRAGMA foreign_key_check")
    ]


async def game_ids(tx: Transaction) -> list[GameId]:
    return [row["id"] for row in await tx.run("SELECT id FROM games")]
