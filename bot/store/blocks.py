"""Whom each player has blocked. No row holds the other's Discord id or number."""

import json
from collections.abc import Mapping

from bot.store.database import Transaction
from bot.store.draws import digest
from bot.values.blocks import Block
from bot.values.rows import PlayerId, User


async def exists(tx: Transaction, blocker: int, blocked: int) -> bool:
    """Both are Discord ids."""
    sql = "SELECT 1 FROM identities JOIN blocks USING (player_id) WHERE discord_id = ? AND blocked = ? LIMIT 1"
    return bool(await tx.first(sql, [blocker, digest(blocked)]))


async def of_player(tx: Transaction, player: PlayerId) -> list[Block]:
    """The newest first."""
    rows = await tx.run("SELECT id, name, made_at FROM blocks WHERE player_id = ? ORDER BY id DESC", [player])
    return [Block(*row) for row in rows]


async def among(tx: Transaction, discord_ids: Mapping[PlayerId, int]) -> set[frozenset[PlayerId]]:
    """The pairs of these players in which one has blocked the other."""
    by_digest = {digest(discord_id): player for player, discord_id in discord_ids.items()}
    sql = "SELECT player_id, blocked FROM blocks WHERE player_id IN (SELECT value FROM json_each(?))"
    rows = await tx.run(sql, [json.dumps(list(discord_ids))])
    return {frozenset((player, by_digest[blocked])) for player, blocked in rows if blocked in by_digest}


async def made_by(tx: Transaction, player: PlayerId, users: Mapping[PlayerId, User]) -> set[PlayerId]:
    """Those of these people whom the player has blocked."""
    blocked = {row[0] for row in await tx.run("SELECT blocked FROM blocks WHERE player_id = ?", [player])}
    return {other for other, user in users.items() if digest(user.discord_id) in blocked}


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
