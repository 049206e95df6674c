"""The way to everything that is stored: looking at a table, and changing anything in one unit of work."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from bot.game import access, alarms
from bot.game.access import Access
from bot.game.table import Table
from bot.limits import Limits
from bot.services import allowance, blocks, codes, posting, reach
from bot.services.events import Events, GameChanged, GameOver, ParkedGameVisited, TableSaved
from bot.services.languages import ChosenLanguages
from bot.services.tables import Tables
from bot.services.uptime import Uptime, UptimeKeeper
from bot.store import games, outbox, people, timers
from bot.store.database import Database, Transaction
from bot.values.callers import Caller
from bot.values.personal import PersonalData
from bot.values.posts import game_lane
from bot.values.rows import NO_SERVER, GameId, Status

log = logging.getLogger(__name__)
TimeSource = Callable[[], float]
"""Gives the time in Unix seconds."""


class Repository:
    def __init__(
        self, database: Database, clock: TimeSource, limits: Limits = Limits(), personal: Sequence[PersonalData] = ()
    ) -> None:
        self.database, self.clock, self.limits = database, clock, limits
        self.personal = personal
        """What the features store about players."""
        self.events = Events[UnitOfWork]()
        self.uptime = Uptime(clock)
        self.uptime_keeper = UptimeKeeper(database, clock, self.uptime, self.events.tell_listeners)
        self.reach = reach.Reach(clock)
        self.tables = Tables(clock, self.uptime, self.reach)
        self.languages = ChosenLanguages(database)
        self.events.listen(people.PreferencesChanged, lambda _: self.languages.forget())
        self.events.listen(TableSaved, self._note_saved)

    async def look(self, caller: Caller | None, game_id: GameId | None = None) -> Table:
        """A table to read: the one with this id, or else the caller's channel's. The bot itself has no caller."""
        async with self.database.read() as tx:
            table = await self.tables.get(tx, caller, game_id)
        if table.game.private and table.own_chair and table.own_chair.shut_out:
            async with self.change(caller, table.game.id) as table:  # Opening it starts their clock again.
                pass
        if caller and table.game.parked:
            self.events.tell_listeners(ParkedGameVisited(table))
        return table

    @asynccontextmanager
    async def change(self, caller: Caller | None, game_id: GameId | None = None) -> AsyncIterator[Table]:
        """The same to change, in a unit of work of its own."""
        async with self.work() as work, work.change(caller, game_id) as table:
            yield table

    @asynccontextmanager
    async def work(self) -> AsyncIterator[UnitOfWork]:
        """All of it is saved when the block ends, or none of it if the block raises."""
        async with self.uptime_keeper.write() as tx:
            yield UnitOfWork(self, tx)
        for event in tx.events:
            self.events.tell_listeners(event)

    def _note_saved(self, saved: TableSaved) -> None:
        table = saved.table
        self.tables.keep_history(table)
        for entry in table.new_entries:
            log.info("game %s move %d: %s %s (%s)", table.game.id, entry.seq, entry.kind, entry.body, entry.origin)


@dataclass(frozen=True, slots=True)
class UnitOfWork:
    """One write transaction. Its events, such as each table that it saved, are told once it is committed."""

    repository: Repository
    tx: Transaction

    @asynccontextmanager
    async def change(self, caller: Caller | None, game_id: GameId | None = None) -> AsyncIterator[Table]:
        table = await self.repository.tables.get(self.tx, caller, game_id)
        async with self.saving(table):
            if caller:
                await _greet(self.tx, table, caller)
            with reach.changing(table, caller):
                yield table

    @asynccontextmanager
    async def saving(self, table: Table) -> AsyncIterator[None]:
        """Write what the block changes at a table, with the timer and the posts that follow from it."""
        tx, game, chairs = self.tx, table.stored, list(table.chairs)
        yield
        await blocks.check_lobby(tx, table, chairs)
        alarms.settle(table)
        codes.settle(table, self.repository.limits)
        await allowance.settle(tx, table, chairs)
        await games.update(tx, game, table.game)
        if table.chairs != chairs:
            await games.put_chairs(tx, game.id, table.chairs)
        if table.votes != table.stored_votes:
            await games.put_votes(tx, game.id, table.votes)
        await games.append(tx, game.id, table.new_entries)
        await posting.save(tx, table, game, chairs)
        table.next_alarm = alarms.next_due(table)
        await timers.put(tx, game.id, table.next_alarm)
        table.note_stored()
        await self.publish(TableSaved(table))
        if (table.game.status, table.game.channel_id, table.chairs) != (game.status, game.channel_id, chairs):
            await self.publish(GameChanged(table, game, chairs))
        if table.game.status is Status.OVER and game.status is not Status.OVER:
            await self.publish(GameOver(table))

    async def publish(self, event: object) -> None:
        """Its reactions run now, and its listeners after the commit."""
        self.tx.tell(event)
        await self.repository.events.run_reactions(self, event)


async def _greet(tx: Transaction, table: Table, caller: Caller) -> None:
    """Whoever acts in the game's server has their present names, is a member, and can see the channel they are in.

    Acting from outside it shows none of that, and nothing is stored about a mere moderator.
    """
    if table.game.private:
        await _greet_in_private(tx, table, caller)
        return
    if caller.guild_id != table.game.guild_id or (caller.moderator and not table.caller):
        return
    if not table.caller or table.caller.user != caller.user or table.caller.gone:
        table.caller = await people.enrol(tx, caller.user, caller.guild_id)
    if own := table.own_chair:
        table.put(replace(own, person=table.caller))
        access.note_presence(table, own.seat, caller.channel_id)


async def _greet_in_private(tx: Transaction, table: Table, caller: Caller) -> None:
    """From wherever they come. Someone who opens the game needs none of the posts that could not reach them."""
    known = table.caller
    if not known or (known.user, known.spoken) != (caller.user.known_in(NO_SERVER), caller.language):
        known = table.caller = await people.enrol(tx, caller.user, NO_SERVER, caller.language)
    if own := table.own_chair:
        table.put(replace(own, person=known))
        if own.shut_out:
            await outbox.clear(tx, game_lane(table.game.id, known.id))
            access.note_direct_messages(table, known.id, Access.SEES)
