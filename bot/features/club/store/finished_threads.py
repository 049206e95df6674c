"""The threads whose games are over, each with the time at which it is to be archived."""

from bot.store.database import Transaction


class ThreadFinished:
    pass


async def put(tx: Transaction, channel_id: int, due_at: float) -> None:
    await tx.run("REPLACE INTO finished_threads VALUES (?, ?)", [channel_id, due_at])
    tx.tell(ThreadFinished())


async def earliest(tx: Transaction) -> tuple[int, float] | None:
    row = await tx.first("SELECT channel_id, due_at FROM finished_threads ORDER BY due_at LIMIT 1")
    return (row["channel_id"], row["due_at"]) if row else None


async def remove(tx: Transaction, channel_id: int, due_at: float) -> None:
    """It stays if another game has ended there since."""
    await tx.run("DELETE FROM finished_threads WHERE channel_id = ? AND due_at = ?", [channel_id, due_at])
