"""What becomes of the games in a channel that is locked or lost."""

from enum import StrEnum

from bot.game import relocating
from bot.services.repository import Repository
from bot.store import listings


class Obstacle(StrEnum):
    """Why a place is shut, and so a game is parked. The values are stored."""

    DELETED = "deleted"
    LOCKED = "locked"
    REMOVED = "removed"
    HIDDEN = "hidden"
    FORBIDDEN = "forbidden"
    TIMED_OUT = "timed-out"
    """A moderator has timed the bot itself out."""
    CROWDED = "crowded"
    """The thread is archived, and the server has too many active ones to reopen it."""
    CLOSED = "closed"
    """A user takes no direct messages."""
    REFUSED = "refused"
    """For no reason that the bot knows."""


async def obstruct(repository: Repository, guild_id: int, channel_id: int | None, why: Obstacle) -> None:
    """Stop the clocks at once, without waiting for a post to fail. No channel means the whole server."""
    async with repository.database.read() as tx:
        running = await listings.running_in(tx, guild_id, channel_id)
    for game in running:
        if game.parked != why:
            async with repository.change(None, game.id) as table:
                relocating.shut(table, why, just_now=True)
