"""The threads whose names may be out of date."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Transaction
from bot.values.rows import GameId


class RenamingAdded:
    pass


class Renaming(NamedTuple):
    id: int
    game_id: GameId
    left_thread: int
    """One that the game has left, or 0 for the one that it is in."""
    failures: int
    due_at: float


async def add(tx: Transaction, threads: Sequence[tuple[GameId, int]]) -> None:
    """Asking again makes a new row, which outlasts a try that is under way."""
    if threads:
        await tx.run_many("REPLACE INTO renamings (game_id, left_thread) VALUES (?, ?)", threads)
        tx.tell(RenamingAdded())


async def earliest(tx: Transaction) -> Renaming | None:
    row = await tx.first(f"SELECT {', '.join(Renaming._fields)} FROM renamings ORDER BY due_at, id LIMIT 1")
    return Renaming(*row) if row else None


async def put_off(tx: Transaction, renaming: Renaming, until: float) -> None:
    await tx.run("UPDATE renamings SET failures = failures + 1, due_at = ? WHERE id = ?", [until, renaming.id])


async def remove(tx: Transaction, renaming: Renaming) -> None:
    await tx.run("DELETE FROM renamings WHERE id = ?", [renaming.id])
