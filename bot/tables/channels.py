"""What becomes of the games in a channel that is locked, unlocked or lost."""

from bot.store import listings
from bot.tables.hall import Hall

DELETED, LOCKED, REMOVED = "the channel was deleted", "the thread is locked", "the bot is no longer in the server"


async def obstruct(hall: Hall, guild_id: int, channel_id: int | None, why: str) -> None:
    """Stop the clocks at once, without waiting for a post to fail. No channel means the whole server."""
    async with hall.database.read() as tx:
        running = await listings.running_in(tx, guild_id, channel_id)
    for game in running:
        if game.parked != why:
            async with hall.change(None, game.id) as table:
                table.game.parked = why


async def reopen(hall: Hall, guild_id: int, channel_id: int | None, was: str) -> None:
    """Post again where this obstacle has gone. The clock runs once that post is through."""
    async with hall.database.read() as tx:
        running = await listings.running_in(tx, guild_id, channel_id)
    for game in running:
        if game.parked == was:
            async with hall.change(None, game.id) as table:
                table.post_board()
