"""When each game next needs attention."""

from bot.store.database import Transaction
from bot.values.rows import GameId

_PUT = (
    "INSERT INTO timers VALUES (?, ?)"
    " ON CONFLICT (game_id) DO UPDATE SET due_at = excluded.due_at WHERE due_at != excluded.due_at"
)
"""Most taps leave the timer as it is, and then none of its pages is written."""


async def put(tx: Transaction, game_id: GameId, due_at: float | None) -> None:
    if due_at is None:
        await tx.run("DELETE FROM timers WHERE game_id = ?", [game_id])
    else:
        await tx.run(_PUT, [game_id, due_at])


async def earliest(tx: Transaction, most: int) -> list[tuple[GameId, float]]:
    rows = await tx.run("SELECT game_id, due_at FROM timers ORDER BY due_at LIMIT ?", [most])
    return [(row["game_id"], row["due_at"]) for row in rows]
