"""When each game next needs attention."""

from bot.store.database import Transaction
from bot.store.rows import GameId


async def put(tx: Transaction, game_id: GameId, due_at: float | None) -> None:
    if due_at is None:
        await tx.each("DELETE FROM timers WHERE game_id = ?", [[game_id]])
    else:
        await tx.each("REPLACE INTO timers VALUES (?, ?)", [[game_id, due_at]])


async def earliest(tx: Transaction, most: int) -> list[tuple[GameId, float]]:
    rows = await tx.run("SELECT game_id, due_at FROM timers ORDER BY due_at LIMIT ?", [most])
    return [(row["game_id"], row["due_at"]) for row in rows]


async def credit(tx: Transaction, seconds: float) -> None:
    """Give this time back to every open game. Their timers are then early, which does no harm."""
    await tx.run(
        "UPDATE games INDEXED BY one_game_to_a_channel SET active_at = active_at + :seconds,"
        " clock_start = clock_start + iif(paused_at IS NULL, :seconds, 0) WHERE status IN ('lobby', 'playing')",
        {"seconds": seconds},
    )
