"""Changes to a player that have not reached all their games yet, so that one which is cut off can be finished."""

from typing import NamedTuple

from bot.store.database import Transaction
from bot.values.rows import PlayerId


class FollowUp(NamedTuple):
    id: int
    player: PlayerId
    erasure: bool


async def add(tx: Transaction, player: PlayerId, *, erasure: bool = False) -> FollowUp:
    (row,) = await tx.run("INSERT INTO follow_ups (player_id, erasure) VALUES (?, ?) RETURNING id", [player, erasure])
    return FollowUp(row["id"], player, erasure)


async def waiting(tx: Transaction) -> list[FollowUp]:
    return [FollowUp(*row) for row in await tx.run("SELECT id, player_id, erasure FROM follow_ups ORDER BY id")]


async def remove(tx: Transaction, follow_up: FollowUp) -> None:
    await tx.run("DELETE FROM follow_ups WHERE id = ?", [follow_up.id])
