"""The bot, wired together."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Coroutine
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.store import facts
from bot.store.database import Database
from bot.tables import alarms
from bot.tables.hall import Hall
from bot.tables.table import Table
from bot.tables.timekeeper import serve_timers
from bot.ui.commands import Carolus
from bot.ui.courier import BURST, Courier
from bot.ui.delivery import Delivery
from bot.ui.desk import Desk
from bot.ui.router import route
from bot.workers import Idle, Worker

log = logging.getLogger(__name__)


async def _simply_wait(sleep: Coroutine[Any, Any, None]) -> None:
    await sleep


class Bot(discord.AutoShardedClient):
    """Give it an open database. Its workers start at login, and run until ``rest``."""

    def __init__(self, database: Database, *, shard_count: int | None = None, burst: int = BURST) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30.0,
        )
        if shard_count:
            self.shard_count = shard_count
        self.idle: Idle = _simply_wait
        self.hall = Hall(database, lambda: discord.utils.utcnow().timestamp())
        self.desk = Desk(self.hall)
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(Carolus(self.desk))
        self.delivery = Delivery(self.hall, Courier(self, burst))
        self._timers = Worker("timer", partial(serve_timers, self.hall), self.hall.clock)
        self.hall.watchers += [self.delivery.notice, self._set_timer]
        self._workers: list[asyncio.Task[None]] = []

    async def setup_hook(self) -> None:
        await self._sync_commands()
        self._workers = [asyncio.create_task(worker.run(self.idle)) for worker in (self.delivery.worker, self._timers)]

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await route(self.desk, interaction)

    async def rest(self) -> None:
        """Stop the workers. What they have not done is in the database for the next start."""
        for task in self._workers:
            task.cancel()
        await asyncio.gather(*self._workers, return_exceptions=True)
        await self.delivery.stop(patience=3)

    def _set_timer(self, table: Table) -> None:
        if (due := alarms.next_due(table)) is not None:
            self._timers.wake(due)

    async def _sync_commands(self) -> None:
        """Only when they have changed, because Discord limits how often commands are made."""
        definitions = [self.application_id, [command.to_dict(self.tree) for command in self.tree.get_commands()]]
        digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
        async with self.hall.database.read() as tx:
            unchanged = await facts.get(tx, "commands") == digest
        if unchanged and len(await self.tree.fetch_commands()) == len(self.tree.get_commands()):
            return
        await self.tree.sync()
        async with self.hall.database.write() as tx:
            await facts.put(tx, "commands", digest)
        log.info("The slash commands are synced")
