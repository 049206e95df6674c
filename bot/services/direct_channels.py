"""Remembering the channel of each player's direct messages."""

from contextlib import suppress

from bot.services.repository import Repository
from bot.store import people
from bot.store.errors import StorageError
from bot.values.rows import User


async def known(repository: Repository, user: User) -> int | None:
    async with repository.database.read() as tx:
        return await people.direct_channel(tx, user.discord_id)


async def remember(repository: Repository, user: User, channel_id: int) -> None:
    """Only for someone of whom something is stored already. It is never worth failing for."""
    with suppress(StorageError):
        async with repository.work() as work:
            await people.put_direct_channel(work.tx, user.discord_id, channel_id)
