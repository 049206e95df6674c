"""Reading and changing what a server's moderators have set."""

from bot.services.events import SettingsChanged
from bot.services.repository import Repository, UnitOfWork
from bot.store import servers
from bot.values.rows import ServerSettings


async def get(repository: Repository, guild_id: int) -> ServerSettings:
    async with repository.database.read() as tx:
        return await servers.get(tx, guild_id)


async def within(work: UnitOfWork, guild_id: int) -> ServerSettings:
    return await servers.get(work.tx, guild_id)


async def put(work: UnitOfWork, guild_id: int, name: str, value: object) -> None:
    """A value that is empty, zero or false unsets it."""
    before = await servers.get(work.tx, guild_id)
    await servers.put(work.tx, guild_id, name, value)
    if (after := await servers.get(work.tx, guild_id)) != before:
        await work.publish(SettingsChanged(guild_id, before, after))
