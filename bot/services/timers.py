"""Serving the timers, and noting the bot's own downtime so that it stays off the players' clocks."""

import logging
import secrets

from bot.background.loop import Worker
from bot.game import alarms, restoring
from bot.game.table import Table
from bot.services import players, privacy
from bot.services.events import TableSaved
from bot.services.repository import Repository, UnitOfWork
from bot.services.uptime import ALIVE_AT, STORAGE, StorageFailed
from bot.store import facts, follow_ups, listings, outages, timers
from bot.store.errors import StorageError
from bot.values.clock import Outage
from bot.values.rows import GameId, Person, PostKind
from rules.dice import SECRET_BYTES

log = logging.getLogger(__name__)
RESTORED = "restored"
"""The fact that ``carolus restore`` leaves for the next start."""
PULSE_SECONDS = 30.0
_STARTING = "starting"
_BATCH = 20
_AFTER_A_FAULT = 3600.0
_RETRY_SECONDS = 30.0
TOGETHER_SECONDS = 30 * 60
"""How much earlier a reminder may come, to share a direct message with another."""
_MOST_TOGETHER = 9
"""With the first, as many as one direct message holds."""


class Timekeeper:
    def __init__(self, repository: Repository, pulse_seconds: float | None) -> None:
        self._repository, self._uptime = repository, repository.uptime
        self._uptime.pulse_seconds = pulse_seconds
        self.worker = Worker("timer", self._serve, repository.clock)
        self.pulse = Worker("pulse", self._pulse, repository.clock)
        repository.events.listen(StorageFailed, self._note_storage_fault)
        repository.events.listen(TableSaved, self._expect_alarm)
        self._follow_ups_at: float | None = None
        """When to look for those that a fault of the database has cut off."""
        self._lost_shards: set[int] = set()

    @property
    def down_since(self) -> float | None:
        """Since when the gateway has been lost."""
        return min(filter(None, map(self._uptime.trouble_since, self._lost_shards)), default=None)

    async def start(self) -> None:
        """After a crash the last write stands for the end of the last run, which errs in the players' favour."""
        async with self._repository.work() as work:
            self._uptime.remember(await outages.still_needed(work.tx))
            if alive_at := await facts.get(work.tx, ALIVE_AT):
                self._uptime.add(Outage(float(alive_at), self._repository.clock()))
            restored = await listings.unfinished(work.tx) if await facts.get(work.tx, RESTORED) == "1" else None
        self._uptime.lost(_STARTING)
        if restored is not None:
            await self._restore(restored)
        await self._finish_follow_ups()

    async def stop(self) -> None:
        await self._repository.uptime_keeper.save()

    def ready(self) -> None:
        self._uptime.regained(_STARTING)
        self.pulse.wake()

    def lost(self, shard: int) -> None:
        self._lost_shards.add(shard)
        self._uptime.lost(shard)

    def regained(self, shard: int) -> None:
        self._lost_shards.discard(shard)
        self._uptime.regained(shard)
        self.worker.wake()
        self.pulse.wake()

    def _expect_alarm(self, saved: TableSaved) -> None:
        if saved.table.next_alarm is not None:
            self.worker.wake(saved.table.next_alarm)

    def _note_storage_fault(self, _: StorageFailed) -> None:
        self._follow_ups_at = self._repository.clock() + _RETRY_SECONDS
        self.pulse.wake()

    async def _finish_follow_ups(self) -> None:
        async with self._repository.database.read() as tx:
            waiting = await follow_ups.waiting(tx)
        for follow_up in waiting:
            finish = privacy.finish_erasure if follow_up.erasure else players.settle_games
            try:
                await finish(self._repository, follow_up)
            except StorageError:
                raise
            except Exception:  # One game's fault must not keep the bot from starting.
                log.exception("A change to player %d could not be carried into all their games", follow_up.player)

    async def _restore(self, unfinished: list[GameId]) -> None:
        async with self._repository.work() as work:
            for game_id in unfinished:
                async with work.change(None, game_id) as table:
                    restoring.change_dice(table, secrets.token_bytes(SECRET_BYTES))
                    restoring.restore(table)
                work.tx.events.clear()  # No worker runs yet. Each will find its work in the store.
            await facts.put(work.tx, RESTORED, "")

    async def _pulse(self) -> float | None:
        """Save any outage that has ended, and find out when the database can be written again."""
        self._uptime.pulse()
        try:
            if self._uptime.unsaved or self._uptime.trouble_since(STORAGE):
                await self._repository.uptime_keeper.save()
            if self._follow_ups_at and self._follow_ups_at <= self._repository.clock():
                self._follow_ups_at = None
                await self._finish_follow_ups()
        except StorageError:
            self._follow_ups_at = self._repository.clock() + _RETRY_SECONDS
            return self._follow_ups_at
        if self._uptime.unsaved:
            return self._repository.clock()
        beat = self._uptime.pulse_seconds and self._repository.clock() + self._uptime.pulse_seconds
        return min(filter(None, [beat, self._follow_ups_at]), default=None)

    async def _serve(self) -> float | None:
        """Ring the alarms that are due, and say when the next one is."""
        if self._lost_shards:
            return None
        async with self._repository.database.read() as tx:
            earliest = await timers.earliest(tx, _BATCH)
        for game_id, due_at in earliest:
            if due_at > self._repository.clock():
                return due_at
            await self._ring(game_id)
        return self._repository.clock() if earliest else None

    async def _ring(self, game_id: GameId, *, gathers: bool = True) -> None:
        try:
            async with self._repository.work() as work:
                async with work.change(None, game_id) as table:
                    alarms.ring(table)
                if gathers and (person := _reminded_directly(table)):
                    await self._remind_of_the_others(work, person, game_id)
        except StorageError:
            raise
        except Exception:  # One game's fault must not hold up the timers behind it.
            if gathers:  # The fault may have been another game's.
                await self._ring(game_id, gathers=False)
                return
            log.exception("game %s: its timer failed", game_id)
            async with self._repository.work() as work:
                await timers.put(work.tx, game_id, self._repository.clock() + _AFTER_A_FAULT)

    async def _remind_of_the_others(self, work: UnitOfWork, person: Person, rung: GameId) -> None:
        """In the same transaction, so that the outbox finds all of the player's reminders at once."""
        by = self._repository.clock() + TOGETHER_SECONDS
        for game_id in await listings.due_to_move(work.tx, person.id, by, _MOST_TOGETHER):
            if game_id != rung:
                async with work.change(None, game_id) as table:
                    alarms.ring(table, reminders_by=by)


def _reminded_directly(table: Table) -> Person | None:
    person = table.acting.person if table.acting else None
    reminded = any(post.kind is PostKind.REMINDER for post in table.happenings)
    return person if reminded and person and person.preferences.remind_by_dm else None
