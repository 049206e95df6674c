"""Bringing a game into a channel: a dormant one by its players, any by a moderator."""

from bot.store import games
from bot.store.rows import GameId, PostKind, Status
from bot.tables import play
from bot.tables.hall import Caller, Hall
from bot.tables.refusals import ChannelTakenError, TableError
from bot.tables.table import Table


async def bring_here(hall: Hall, caller: Caller, game_id: GameId | None) -> Table:
    async with hall.changing(caller, game_id) as (tx, table):
        game = table.game
        if game.status not in (Status.PLAYING, Status.DORMANT):
            raise TableError("Only a game that has started and is not over can go on here.")
        if not caller.moderator and not table.own_chair:
            raise TableError("Only its players can resume a game.")
        if game.status is Status.PLAYING and (game.channel_id == caller.channel_id or not caller.moderator):
            raise TableError("That game is already running, so nothing changed.")
        if await games.in_channel(tx, caller.channel_id):
            raise ChannelTakenError
        if game.channel_id != caller.channel_id:
            game.channel_id, game.parent_id = caller.channel_id, caller.parent_id
            table.announce(PostKind.MOVED)
        game.parked = None
        if game.status is Status.DORMANT:
            game.status, clock = Status.PLAYING, (game.clock_start, game.grace, game.overdue)
            play.post_afresh(table)
            if not table.callers_move:  # The player who let it go dormant is still absent.
                game.clock_start, game.grace, game.overdue = clock
        else:
            table.post_board()
    return table
