"""What becomes of the games in a channel that is locked or lost."""

from enum import StrEnum

from bot.game import relocating
from bot.services.repository import Repository
from bot.store import games, listings, outbox, parked
from bot.values.rows import Game, GameId, Status


class Obstacle(StrEnum):
    """Why a game is parked. The values are stored."""

    DELETED = "deleted"
    LOCKED = "locked"
    REMOVED = "removed"
    HIDDEN = "hidden"
    FORBIDDEN = "forbidden"
    TIMED_OUT = "timed-out"
    """A moderator has timed the bot itself out."""
    CROWDED = "crowded"
    """The thread is archived, and the server has too many active ones to reopen it."""
    REFUSED = "refused"
    """For no reason that the bot knows."""


async def all_parked(repository: Repository) -> dict[GameId, int]:
    """The running games that are parked, each with its server."""
    async with repository.database.read() as tx:
        return await parked.running(tx)


async def parked_in(repository: Repository, guild_id: int, channel_id: int | None) -> list[GameId]:
    """Those of a channel and its threads, or of the whole server."""
    async with repository.database.read() as tx:
        return [game.id for game in await listings.running_in(tx, guild_id, channel_id) if game.parked]


async def parked_game(repository: Repository, game_id: GameId) -> Game | None:
    """The game, if it is running and still parked."""
    async with repository.database.read() as tx:
        game = await games.get(tx, game_id)
    return game if game and game.parked and game.status is Status.PLAYING else None


async def obstruct(repository: Repository, guild_id: int, channel_id: int | None, why: Obstacle) -> None:
    """Stop the clocks at once, without waiting for a post to fail. No channel means the whole server."""
    async with repository.database.read() as tx:
        running = await listings.running_in(tx, guild_id, channel_id)
    for game in running:
        if game.parked != why:
            async with repository.change(None, game.id) as table:
                relocating.shut(table, why, just_now=True)


async def knock(repository: Repository, game_id: GameId) -> None:
    """Give a parked game a post to try its channel with, unless one is waiting already."""
    async with repository.work() as work, work.change(None, game_id) as table:
        if table.game.parked and table.acting and not await outbox.of_game(work.tx, game_id):
            table.post_board()
