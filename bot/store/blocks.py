"""Whom each player has blocked. No row holds the other's Discord id or number."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import permutations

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


@dataclass(frozen=True, slots=True)
class BlockedPairs:
    """It holds a pair of players if one has blocked the other."""

    digests: Mapping[PlayerId, str]
    made: Mapping[PlayerId, set[str]]

    def __contains__(self, pair: object) -> bool:
        assert isinstance(pair, frozenset)
        return any(self.digests.get(other) in self.made.get(one, ()) for one, other in permutations(pair))


async def among(tx: Transaction, discord_ids: Mapping[PlayerId, int]) -> BlockedPairs:
    rows = await tx.run(
        "SELECT player_id, group_concat(blocked, ' ') FROM blocks"
        " WHERE player_id IN (SELECT value FROM json_each(?)) GROUP BY player_id",
        [json.dumps(list(discord_ids))],
    )
    digests = {player: digest(discord_id) for player, discord_id in discord_ids.items()}
    return BlockedPairs(digests, {player: set(blocked.split()) for player, blocked in rows})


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
