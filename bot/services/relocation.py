"""Bringing a game into a channel that is free."""

from bot.game import relocating
from bot.game.refusals import ChannelTakenError, UnknownGameError
from bot.game.table import Table
from bot.services import new_game
from bot.services.repository import Repository
from bot.store import games
from bot.store.database import Transaction
from bot.values.callers import Caller
from bot.values.rows import GameId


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


async def _check(tx: Transaction, table: Table, caller: Caller) -> None:
    if table.game.guild_id != caller.guild_id:  # A game never leaves its server.
        raise UnknownGameError
    relocating.check_can_bring(table, caller.channel_id)
    if not caller.moderator:
        await new_game.check_channel(tx, caller.guild_id, caller.parent_id or caller.channel_id)
    if await games.in_channel(tx, caller.channel_id):
        raise ChannelTakenError
