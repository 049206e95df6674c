"""Keeping a player's stored names the ones that they have on Discord."""

from contextlib import suppress

from bot.services.repository import Repository
from bot.store import people
from bot.store.errors import StorageError
from bot.values.callers import Caller


async def correct(repository: Repository, caller: Caller) -> None:
    """It writes only if a stored name has changed, and is never worth failing for."""
    with suppress(StorageError):
        async with repository.database.read() as tx:
            misnamed = await people.is_misnamed(tx, caller.user, caller.guild_id)
        if misnamed:
            async with repository.work() as work:
                await people.rename(work.tx, caller.user, caller.guild_id)
