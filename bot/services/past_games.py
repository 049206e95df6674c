"""The game that someone means when they may be looking back."""

from bot.game.refusals import NoGameError, WhichGameError
from bot.game.table import Table
from bot.services.repository import Repository
from bot.store import games, listings, people
from bot.values.callers import Caller
from bot.values.rows import GameId, Status


async def here(repository: Repository, caller: Caller) -> Table:
    """The channel's lobby or running game, or else the one that was played there last."""
    try:
        return await repository.look(caller)
    except NoGameError:
        return await latest(repository, caller)


async def latest(repository: Repository, caller: Caller, game_id: GameId | None = None) -> Table:
    """The game with this id, or else the channel's running game, or else the one that was played there last."""
    game_id = game_id or caller.means
    if game_id is None and caller.private:
        return await _latest_private(repository, caller)
    if game_id is None:
        async with repository.database.read() as tx:
            game = await games.latest_in_channel(tx, caller.channel_id)
        game_id = game.id if game else None
    return await repository.look(caller, game_id)


async def finished(repository: Repository, caller: Caller, game_id: GameId | None = None) -> Table:
    """The same, for what only a finished game has. Outside servers the running ones are passed over."""
    if game_id is None and caller.private:
        async with repository.database.read() as tx:
            player = await people.player_id(tx, caller.user.discord_id)
            game = await listings.latest_private(tx, player) if player else None
        game_id = game.id if game else None
    return await latest(repository, caller, game_id)


async def _latest_private(repository: Repository, caller: Caller) -> Table:
    async with repository.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        unfinished = await listings.of_player(tx, player) if player else []
        running = [game for game in unfinished if game.private and game.status is Status.PLAYING]
        game = running[0] if running else await listings.latest_private(tx, player) if player else None
    if len(running) > 1:
        raise WhichGameError
    return await repository.look(caller, game.id if game else None)
