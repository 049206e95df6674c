"""All the tables: finding one, and saving what happened at it in one transaction."""

import logging
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from bot.features.ratings.services import rating_updates
from bot.game import access, alarms, deadlines
from bot.game.history import History
from bot.game.refusals import NoGameError, NoGameToModerateError, UnknownGameError
from bot.game.table import Table
from bot.game.voting import votes as voting
from bot.limits import Limits
from bot.services import allowance
from bot.services.game_end import ChangeReaction, GameChange, GameEnd, Reaction
from bot.services.histories import Histories
from bot.services.languages import ChosenLanguages
from bot.services.uptime import Uptime, UptimeKeeper
from bot.store import games, outbox, people, timers
from bot.store.database import Database, Transaction
from bot.values.rows import Game, GameId, PlayerId, Status, User

log = logging.getLogger(__name__)
TimeSource = Callable[[], float]
"""Gives the time in Unix seconds."""


@dataclass(frozen=True, slots=True)
class Caller:
    """Who is asking, and where."""

    user: User
    guild_id: int
    channel_id: int
    parent_id: int | None = None
    moderator: bool = False
    """Whether they are using a moderator's command, which reaches every game of the server."""
    language: str | None = None

    @property
    def in_dm(self) -> bool:
        return self.guild_id < 0


class Repository:
    def __init__(self, database: Database, clock: TimeSource, limits: Limits = Limits()) -> None:
        self.database, self.clock, self.limits = database, clock, limits
        self.watchers: list[Callable[[Table], None]] = []
        """Told of each table that was saved, or that someone looked at while its posts were parked."""
        self.on_game_end: list[Reaction] = [rating_updates.on_game_end]
        self.on_change: list[ChangeReaction] = []
        self.uptime = Uptime(clock)
        self.uptime_keeper = UptimeKeeper(database, clock, self.uptime)
        self.languages = ChosenLanguages(database)
        self._histories = Histories()

    async def look(self, caller: Caller | None, game_id: GameId | None = None) -> Table:
        """A table to read: the one with this id, or else the caller's channel's. The bot itself has no caller."""
        async with self.database.glance() as tx:
            table = await self.find(tx, caller, game_id)
        if caller and table.game.parked:
            self._tell(table)
        return table

    async def here(self, caller: Caller) -> Table:
        """The channel's lobby or running game, or else the one that was played there last."""
        try:
            return await self.look(caller)
        except NoGameError:
            return await self.latest(caller)

    async def latest(self, caller: Caller, game_id: GameId | None = None) -> Table:
        """The game with this id, or else the channel's running game, or else the one that was played there last."""
        if game_id is None:
            async with self.database.read() as tx:
                game = await games.latest_in_channel(tx, caller.channel_id)
            game_id = game.id if game else None
        return await self.look(caller, game_id)

    @asynccontextmanager
    async def change(self, caller: Caller | None, game_id: GameId | None = None) -> AsyncIterator[Table]:
        """A table to change. It is saved when the block ends, and left as it was if the block raises."""
        async with self.changing(caller, game_id) as (_, table):
            yield table

    @asynccontextmanager
    async def changing(self, caller: Caller | None, game_id: GameId | None) -> AsyncIterator[tuple[Transaction, Table]]:
        """The same, for a change that must also consult other rows."""
        async with self.transaction() as (tx, saved):
            table = await self.find(tx, caller, game_id)
            async with self.saving(tx, table, saved):
                if caller and (table.caller or not caller.moderator):  # Nothing is stored about a mere moderator.
                    await _greet(tx, table, caller)
                yield tx, table

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[tuple[Transaction, list[Table]]]:
        """For changes that go beyond one table. Pass the list to ``saving``."""
        saved: list[Table] = []
        async with self.uptime_keeper.write() as tx:
            yield tx, saved
        for table in saved:
            if table.replayed:
                self._histories.keep(table.game, table.replayed)
            for entry in table.new_entries:
                log.info("game %s move %d: %s %s (%s)", table.game.id, entry.seq, entry.kind, entry.body, entry.origin)
            self._tell(table)

    @asynccontextmanager
    async def saving(self, tx: Transaction, table: Table, saved: list[Table]) -> AsyncIterator[None]:
        """Write what the block changes at a table, with the timer and the posts that follow from it."""
        game, chairs, votes = table.stored, list(table.chairs), table.stored_votes
        yield
        alarms.settle(table)
        await allowance.settle(tx, table, chairs)
        await games.update(tx, game, table.game)
        if table.chairs != chairs:
            await games.put_chairs(tx, game.id, chairs, table.chairs)
        if table.votes != votes:
            await games.put_votes(tx, game.id, table.votes)
        await games.append(tx, game.id, table.new_entries)
        if table.new_entries and table.game.status is Status.OVER:
            await games.put_checkpoint(tx, game.id, None)
        elif table.replayed and any(step.is_turn for step in table.replayed.steps[game.version :]):
            await games.put_checkpoint(tx, game.id, table.replayed.checkpoint())
        await outbox.add(tx, game.id, table.new_posts)
        table.next_alarm = alarms.next_due(table)
        await timers.put(tx, game.id, table.next_alarm)
        table.note_stored()
        saved.append(table)
        if (table.game.status, table.game.channel_id, table.chairs) != (game.status, game.channel_id, chairs):
            for notice in self.on_change:
                await notice(GameChange(table, tx, game, chairs))
        if table.game.status is Status.OVER and game.status is not Status.OVER:
            for react in self.on_game_end:
                await react(GameEnd(table, tx, saved))

    async def load(self, tx: Transaction, game: Game) -> Table:
        kept = self._histories.kept(game.id)
        parts = await games.parts(tx, game, with_log=not kept or kept.version != game.version)
        return await self._with_history(tx, game, parts, kept)

    async def _with_history(self, tx: Transaction, game: Game, parts: games.Parts, kept: History | None) -> Table:
        """The log only grows, so its length tells whether the history that was kept is still the game's."""
        history = kept if kept and kept.version == game.version else None
        if history is None and game.status not in (Status.LOBBY, Status.CANCELLED):
            history = self._histories.replay(game, parts.log, parts.checkpoint)
        return await self._table(tx, game, parts, history)

    async def at_a_glance(self, tx: Transaction, listed: Iterable[Game]) -> list[Table]:
        """Tables for a list: their seats, clocks and votes, but no position."""
        return [await self._table(tx, game, await games.parts(tx, game, with_log=False), None) for game in listed]

    async def _table(self, tx: Transaction, game: Game, parts: games.Parts, history: History | None) -> Table:
        table = Table(game, parts.chairs, parts.votes, self.clock(), history, server=parts.server)
        await introduce(tx, table, (stint.player for chair in table.chairs for stint in table.stints(chair.seat)))
        outages = self.uptime.outages_after(game.clock.since)
        deadlines.catch_up(table, outages, untold=parts.untold)
        voting.catch_up(table, outages)
        return table

    async def find(self, tx: Transaction, caller: Caller | None, game_id: GameId | None) -> Table:
        wanted = game_id or await _game_of_channel(tx, caller)
        kept = self._histories.kept(wanted)
        if not (found := await games.with_parts(tx, wanted, kept.version if kept else None)):
            raise UnknownGameError
        game, parts = found
        table = await self._with_history(tx, game, parts, kept)
        if caller:
            known = [*table.people(chair.seat for chair in table.chairs), *table.former.values()]
            table.caller = next((p for p in known if p.user and p.user.discord_id == caller.user.discord_id), None)
            table.moderating = caller.moderator
            entitled = table.caller or caller.moderator or game.channel_id == caller.channel_id
            if game.guild_id != caller.guild_id or not entitled:
                raise UnknownGameError
        return table

    def _tell(self, table: Table) -> None:
        for watcher in self.watchers:
            watcher(table)


async def _game_of_channel(tx: Transaction, caller: Caller | None) -> GameId:
    """Its lobby or running game, or else a dormant one that was the last there."""
    if caller:
        if game := await games.in_channel(tx, caller.channel_id):
            return game.id
        if (latest := await games.latest_in_channel(tx, caller.channel_id)) and latest.status is Status.DORMANT:
            return latest.id
    raise NoGameToModerateError if caller and caller.moderator else NoGameError


async def introduce(tx: Transaction, table: Table, players: Iterable[PlayerId | None]) -> None:
    """Let a table name these players, also those who have no seat at it."""
    for player in players:
        if player and not table.person(player):
            table.former[player] = await people.get(tx, player, table.game.guild_id)


async def _greet(tx: Transaction, table: Table, caller: Caller) -> None:
    """Whoever is here has their present names, is in the server, and can see this channel."""
    if not table.caller or table.caller.user != caller.user or table.caller.gone:
        table.caller = await people.enrol(tx, caller.user, caller.guild_id)
    if own := table.own_chair:
        table.put(replace(own, person=table.caller))
        access.note_presence(table, own.seat, caller.channel_id)
