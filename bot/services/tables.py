"""Loading tables. A position comes from replaying the game's log, and the latest replays are kept."""

import logging
from collections.abc import Callable, Iterable

from cachetools import LRUCache

from bot.game.clocks import deadlines
from bot.game.history import History
from bot.game.refusals import NoGameError, NoGameToModerateError, NoPrivateGameError, WhichGameError
from bot.game.table import Table
from bot.game.voting import votes
from bot.services.reach import Reach, unknown
from bot.services.uptime import Uptime
from bot.store import games, listings, outbox, people, servers
from bot.store.database import Transaction
from bot.values.callers import Caller
from bot.values.rows import Game, GameId, PlayerId, Status
from rules.dice import SCHEME
from rules.records import FORMAT

log = logging.getLogger(__name__)
CACHED_GAMES = 200


class Tables:
    def __init__(self, clock: Callable[[], float], uptime: Uptime, reach: Reach) -> None:
        self._clock, self._uptime, self._reach = clock, uptime, reach
        self._histories: LRUCache[GameId, History] = LRUCache(CACHED_GAMES)

    async def get(self, tx: Transaction, caller: Caller | None, game_id: GameId | None) -> Table:
        """The table with this id, or else the one that the caller means. The bot itself has no caller, and sees any."""
        game_id = game_id or (caller.means if caller else None)
        game = await games.get(tx, game_id) if game_id else await _game_of_channel(tx, caller)
        if game is None:
            raise unknown(caller)
        table = await self._table(tx, game, await self._history(tx, game))
        if caller:
            known = [*table.people(chair.seat for chair in table.chairs), *table.former.values()]
            table.caller = next((p for p in known if p.user and p.user.discord_id == caller.user.discord_id), None)
            table.moderating = caller.moderator
            self._reach.check(table, caller)
        return table

    async def for_list(self, tx: Transaction, listed: Iterable[Game]) -> list[Table]:
        """Their seats, clocks and votes, but no position."""
        return [await self._table(tx, game, None) for game in listed]

    def keep_history(self, table: Table) -> None:
        """Only once it is committed."""
        if table.replayed:
            self._histories[table.game.id] = table.replayed

    async def _table(self, tx: Transaction, game: Game, history: History | None) -> Table:
        chairs, cast = await games.chairs(tx, game), await games.votes(tx, game.id)
        table = Table(game, chairs, cast, self._clock(), history, server=await servers.get(tx, game.guild_id))
        await introduce(tx, table, (stint.player for chair in chairs for stint in table.stints(chair.seat)))
        outages = self._uptime.outages_after(game.clock.since)
        deadlines.catch_up(table, outages, untold=await _is_untold(tx, table))
        votes.catch_up(table, outages)
        return table

    async def _history(self, tx: Transaction, game: Game) -> History | None:
        """None in a lobby, and for a damaged game. The log only grows, so its length shows if a replay still holds."""
        if game.status in (Status.LOBBY, Status.CANCELLED):
            return None
        if (kept := self._histories.get(game.id)) and kept.version == game.version:
            return kept
        try:
            if (game.format, game.dice_scheme) != (FORMAT, SCHEME):
                raise ValueError(f"format {game.format} with dice {game.dice_scheme} is unknown")
            history = History.replayed(game.setup or "", await games.log(tx, game.id))
            if history.version != game.version:
                raise ValueError(f"the log has {history.version} entries")
        except (ValueError, TypeError) as error:
            log.error("%r is damaged: %s", game, error)
            return None
        self._histories[game.id] = history
        return history


async def _is_untold(tx: Transaction, table: Table) -> bool:
    """Whether the bot has not managed to call the player to act. If they refuse its messages, ``excuses`` applies."""
    if not table.game.private:
        return await outbox.holds_the_call(tx, table.game, None)
    chair = table.acting
    if not (chair and chair.person) or chair.shut_out:
        return False
    return await outbox.holds_the_call(tx, table.game, chair.person.id)


async def introduce(tx: Transaction, table: Table, players: Iterable[PlayerId | None]) -> None:
    """Let a table name these players, also those who have no seat at it."""
    for player in players:
        if player and not table.person(player):
            table.former[player] = await people.get(tx, player, table.game.guild_id)


async def _game_of_channel(tx: Transaction, caller: Caller | None) -> Game:
    """Its lobby or running game, or else a dormant one that was the last there."""
    if caller and caller.private:
        return await _only_private_game(tx, caller)
    if caller:
        if game := await games.in_channel(tx, caller.channel_id):
            return game
        if (latest := await games.latest_in_channel(tx, caller.channel_id)) and latest.status is Status.DORMANT:
            return latest
    raise NoGameToModerateError if caller and caller.moderator else NoGameError


async def _only_private_game(tx: Transaction, caller: Caller) -> Game:
    player = await people.player_id(tx, caller.user.discord_id)
    own = [game for game in await listings.of_player(tx, player) if game.private] if player else []
    own = [game for game in own if game.status is not Status.DORMANT] or own
    if len(own) == 1:
        return own[0]
    raise WhichGameError if own else NoPrivateGameError
