"""The real bot inside simcord, a simulated Discord, for the demo and the tests."""

from functools import partial
from pathlib import Path

import simcord

from bot.app import Bot
from bot.limits import Limits
from bot.store.database import Database


class Simulation:
    def __init__(self, path: Path, limits: Limits = Limits()) -> None:
        self.database, self.limits = Database(path), limits
        self.bot = self._new_bot()
        self.env = simcord.Env(self.bot, settle_timeout=60)

    async def start(self) -> None:
        await self._prepare()
        await self.env.start()

    async def restart(self, downtime: float = 0) -> None:
        """Replace the bot with one that knows only what is in the database."""
        await self.bot.rest()
        await self.database.close()
        await self.env.advance_time(downtime)
        self.bot = self._new_bot()
        await self._prepare()
        await self.env.restart_bot(self.bot)
        await self.env.settle()

    async def stop(self) -> None:
        await self.bot.rest()
        await self.env.shutdown()
        await self.database.close()

    def now(self) -> float:
        return self.env.now().timestamp()

    def _new_bot(self) -> Bot:
        return Bot(
            self.database, self.limits, clock=self.now, shard_count=1, burst=10**9
        )  # Simulated time stands still, so nothing may be paced.

    async def _prepare(self) -> None:
        await self.database.open()
        self.bot.idle = partial(self.env.external_wait, reason="a worker is idle")
