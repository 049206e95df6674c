"""Keeping someone from one's seeks, lobbies and invitations. Nothing tells them of it."""

from collections.abc import Iterable

from bot.store import blocks
from bot.store.database import Transaction
from bot.values.rows import User


async def between(tx: Transaction, one: User, other: User) -> bool:
    """Whether either has blocked the other."""
    ids = one.discord_id, other.discord_id
    return await blocks.exists(tx, *ids) or await blocks.exists(tx, *reversed(ids))


async def with_any(tx: Transaction, one: User, others: Iterable[User]) -> bool:
    return any([await between(tx, one, other) for other in others])
