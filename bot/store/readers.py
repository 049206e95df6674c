"""How far each person of a private game has been told of its log."""

from bot.store.database import Transaction
from bot.values.rows import GameId, PlayerId


async def advance(tx: Transaction, player: PlayerId, game_id: GameId, unposted: int) -> int | None:
    """Note where their next board begins. Returns where this one does, or None if it is their first."""
    row = await tx.first("SELECT unposted FROM readers WHERE player_id = ? AND game_id = ?", [player, game_id])
    await tx.run("REPLACE INTO readers VALUES (?, ?, ?)", [player, game_id, unposted])
    return row["unposted"] if row else None
