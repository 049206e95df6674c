"""Whether a player is still in the server. Without the members intent, the only way to know is to ask."""

import discord

from bot.store.rows import Chair
from bot.tables import players
from bot.tables.hall import Hall
from bot.tables.table import Table
from bot.ui.desk import NETWORK_FAULTS

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013


async def check(client: discord.Client, hall: Hall, table: Table, chair: Chair) -> None:
    """Bring a chair's ``gone`` up to date. Any other answer than a clear yes or no changes nothing."""
    if chair.user is None:
        return
    try:
        # Guild.fetch_member makes the same request, but needs the server to be in the cache already.
        await client.http.get_member(table.game.guild_id, chair.user.discord_id)
    except (discord.HTTPException, discord.RateLimited, *NETWORK_FAULTS) as error:
        if isinstance(error, discord.NotFound) and error.code in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
            await players.note_membership(hall, table, chair, gone=True)
    else:
        await players.note_membership(hall, table, chair, gone=False)
