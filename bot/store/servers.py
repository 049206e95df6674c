"""What each server's moderators have set."""

from dataclasses import asdict, fields

from bot.store.database import Row, Transaction
from bot.values.rows import ServerSettings

_SETTINGS = [field.name for field in fields(ServerSettings)]
_UNSET = ServerSettings()


def from_rows(rows: list[Row]) -> ServerSettings:
    if not rows:
        return _UNSET
    stored = {name: rows[0][name] for name in _SETTINGS}
    stored |= {"channels": tuple(map(int, stored["channels"].split())), "threads": bool(stored["threads"])}
    return ServerSettings(**stored)


async def get(tx: Transaction, guild_id: int) -> ServerSettings:
    return from_rows(await tx.run("SELECT * FROM servers WHERE guild_id = ?", [guild_id]))


async def put(tx: Transaction, guild_id: int, settings: ServerSettings) -> None:
    await tx.run(
        f"REPLACE INTO servers (guild_id, {', '.join(_SETTINGS)}) VALUES (:guild_id, :{', :'.join(_SETTINGS)})",
        {"guild_id": guild_id, **asdict(settings), "channels": " ".join(map(str, settings.channels))},
    )
