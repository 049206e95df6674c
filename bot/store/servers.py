"""What each server's moderators have set: a row for each setting, with its value in JSON."""

import json

from bot.store.database import Transaction
from bot.values.rows import ServerSettings


async def get(tx: Transaction, guild_id: int) -> ServerSettings:
    rows = await tx.run("SELECT name, value FROM server_settings WHERE guild_id = ?", [guild_id])
    return ServerSettings({name: json.loads(value) for name, value in rows})


async def put(tx: Transaction, guild_id: int, name: str, value: object) -> None:
    if value:
        await tx.run("REPLACE INTO server_settings VALUES (?, ?, ?)", [guild_id, name, json.dumps(value)])
    else:
        await tx.run("DELETE FROM server_settings WHERE guild_id = ? AND name = ?", [guild_id, name])
