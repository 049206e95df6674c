"""Bringing a game into a channel that is free."""

from bot.game import relocating
from bot.game.refusals import ChannelTakenError
from bot.game.table import Table
from bot.services.opening import new_game
from bot.services.reach import unknown
from bot.services.repository import Repository
from bot.store import games
from bot.store.database import Transaction
from bot.values.callers import Caller
from bot.values.rows import NO_CHANNEL, GameId


async def movable(repository: Repository, caller: Caller, game_id: GameId | None) -> Table:
    """The game, if the caller could bring it to their channel."""
    table = await repository.look(caller, game_id)
    async with repository.database.read() as tx:
        await _check(tx, table, caller)
    return table


async def bring_here(repository: Repository, caller: Caller, game_id: GameId) -> Table:
    async with repository.work() as work, work.change(caller, game_id) as table:
        await _check(work.tx, table, caller)
        relocating.bring(table, caller.channel_id, caller.parent_id)
    return table


async def is_private(repository: Repository, game_id: GameId) -> bool:
    async with repository.database.read() as tx:
        game = await games.get(tx, game_id)
    return bool(game and game.private)


async def resume_private(repository: Repository, caller: Caller, game_id: GameId) -> Table:
    """It needs no channel, so it is woken from anywhere."""
    async with repository.change(caller, game_id) as table:
        relocating.bring(table, NO_CHANNEL, None)
    return table


async def _check(tx: Transaction, table: Table, caller: Caller) -> None:
    if table.game.guild_id != caller.guild_id:  # A game never leaves its server.
        raise unknown(caller)
    relocating.check_can_bring(table, caller.channel_id)
    if not caller.moderator:
        await new_game.check_channel(tx, caller.guild_id, caller.parent_id or caller.channel_id)
    if await games.in_channel(tx, caller.channel_id):
        raise ChannelTakenError
