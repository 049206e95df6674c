"""Serving the timers, and keeping the bot's own downtime off the players' clocks."""

import logging

from bot.store import facts, timers
from bot.store.errors import StorageError
from bot.store.rows import GameId
from bot.tables import alarms
from bot.tables.hall import ALIVE_AT, Hall
from bot.tables.table import Table
from bot.workers import Worker

log = logging.getLogger(__name__)
_BATCH = 20
_AFTER_A_FAULT = 3600.0
_BLIP_SECONDS = 60.0
"""A gateway reconnects as a matter of routine. One that takes less than this is not downtime."""


class Timekeeper:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self.worker = Worker("timer", self._serve, hall.clock)
        self.down_since: float | None = None
        """Since when nobody could have moved. No timer is served until that time has been given back."""
        self._lost_shards: set[int] = set()

    async def start(self) -> None:
        """After a crash the last write stands for the end of the last run, which errs in the players' favour."""
        async with self._hall.database.read() as tx:
            alive_at = await facts.get(tx, ALIVE_AT)
        await self._credit(float(alive_at) if alive_at else self._hall.clock())

    async def stop(self) -> None:
        async with self._hall.database.write() as tx:
            await facts.put(tx, ALIVE_AT, str(self.down_since or self._hall.clock()))

    def lost(self, shard: int) -> None:
        self._lost_shards.add(shard)
        self.down_since = self.down_since or self._hall.clock()

    def regained(self, shard: int) -> None:
        self._lost_shards.discard(shard)
        self.worker.wake()

    def notice(self, table: Table) -> None:
        if (due := alarms.next_due(table)) is not None:
            self.worker.wake(due)

    async def _credit(self, since: float) -> None:
        async with self._hall.database.write() as tx:
            now = self._hall.clock()
            if now > since:
                await timers.credit(tx, now - since)
            await facts.put(tx, ALIVE_AT, str(now))

    async def _serve(self) -> float | None:
        """Ring the alarms that are due, and say when the next one is."""
        if self._lost_shards:
            return None
        if self.down_since and self._hall.clock() - self.down_since > _BLIP_SECONDS:
            await self._credit(self.down_since)
        self.down_since = self._hall.clock() if self._lost_shards else None
        async with self._hall.database.read() as tx:
            earliest = await timers.earliest(tx, _BATCH)
        for game_id, due_at in earliest:
            if due_at > self._hall.clock():
                return due_at
            await self._ring(game_id)
        return self._hall.clock() if earliest else None

    async def _ring(self, game_id: GameId) -> None:
        try:
            async with self._hall.change(None, game_id) as table:
                alarms.ring(table)
        except StorageError:
            raise
        except Exception:  # One game's fault must not hold up the timers behind it.
            log.exception("game %s: its timer failed", game_id)
            async with self._hall.database.write() as tx:
                await timers.put(tx, game_id, self._hall.clock() + _AFTER_A_FAULT)
