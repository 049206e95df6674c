"""Whom each player has blocked. No row holds the other's Discord id or number."""

from dataclasses import dataclass

from bot.store.database import Transaction
from bot.store.draws import digest
from bot.values.rows import PlayerId, User


@dataclass(frozen=True, slots=True)
class Block:
    id: int
    name: str | None
    """None once they have erased their data."""
    made_at: float


async def exists(tx: Transaction, blocker: int, blocked: int) -> bool:
    """Both are Discord ids."""
    sql = "SELECT 1 FROM identities JOIN blocks USING (player_id) WHERE discord_id = ? AND blocked = ? LIMIT 1"
    return bool(await tx.first(sql, [blocker, digest(blocked)]))


async def of_player(tx: Transaction, player: PlayerId) -> list[Block]:
    """The newest first."""
    rows = await tx.run("SELECT id, name, made_at FROM blocks WHERE player_id = ? ORDER BY id DESC", [player])
    return [Block(*row) for row in rows]


async def add(tx: Transaction, player: PlayerId, other: User, now: float) -> None:
    sql = "INSERT OR IGNORE INTO blocks (player_id, blocked, name, made_at) VALUES (?, ?, ?, ?)"
    await tx.run(sql, [player, digest(other.discord_id), other.name, now])


async def remove(tx: Transaction, player: PlayerId, block_id: int) -> Block | None:
    sql = "DELETE FROM blocks WHERE player_id = ? AND id = ? RETURNING id, name, made_at"
    return next((Block(*row) for row in await tx.run(sql, [player, block_id])), None)


async def forget(tx: Transaction, player: PlayerId) -> None:
    """For erasure: their own blocks go, and their name leaves the others'."""
    await tx.run("DELETE FROM blocks WHERE player_id = ?", [player])
    if row := await tx.first("SELECT discord_id FROM identities WHERE player_id = ? LIMIT 1", [player]):
        await tx.run("UPDATE blocks SET name = NULL WHERE blocked = ?", [digest(row["discord_id"])])
