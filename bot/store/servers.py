"""What each server's moderators have set."""

from dataclasses import asdict, fields

from bot.store.database import Transaction
from bot.values.rows import ServerSettings

_SETTINGS = [field.name for field in fields(ServerSettings)]


async def get(tx: Transaction, guild_id: int) -> ServerSettings:
    row = await tx.first("SELECT * FROM servers WHERE guild_id = ?", [guild_id])
    if row is None:
        return ServerSettings()
    stored = {name: row[name] for name in _SETTINGS}
    stored |= {"channels": tuple(map(int, stored["channels"].split())), "threads": bool(stored["threads"])}
    return ServerSettings(**stored)


async def put(tx: Transaction, guild_id: int, settings: ServerSettings) -> None:
    await tx.run(
        f"REPLACE INTO servers (guild_id, {', '.join(_SETTINGS)}) VALUES (:guild_id, :{', :'.join(_SETTINGS)})",
        {"guild_id": guild_id, **asdict(settings), "channels": " ".join(map(str, settings.channels))},
    )
