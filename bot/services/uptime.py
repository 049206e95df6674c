"""When the bot could not have taken a move: it was stopped, suspended, cut off from Discord or unable to save."""

from bisect import bisect_right
from collections.abc import AsyncIterator, Callable, Hashable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager

from bot.store import facts, outages
from bot.store.database import Database, Transaction
from bot.store.errors import StorageError
from bot.values.clock import Outage

STORAGE = "storage"
_BLIP_SECONDS = 60
ALIVE_AT = "alive_at"
"""The fact from which downtime is measured after a crash. It rides along with other writes."""
_ALIVE_SECONDS = 30


class Uptime:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._past: list[Outage] = []
        self.unsaved: list[Outage] = []
        self._troubles: dict[Hashable, float] = {}
        self._down_since: float | None = None
        self._written_at: float | None = None
        self._awake_at: float | None = None
        self.pulse_seconds: float | None = None
        """How often ``pulse`` is called at least, if it is. A longer silence means that the host was suspended."""

    def trouble_since(self, trouble: Hashable) -> float | None:
        return self._troubles.get(trouble)

    def remember(self, earlier: Sequence[Outage]) -> None:
        self._past = sorted({*earlier, *self._past}, key=lambda outage: outage.until)

    def lost(self, trouble: Hashable) -> None:
        """Nobody can move until this trouble, and any other that overlaps it, is over."""
        self.pulse()
        now = self._clock()
        self._troubles.setdefault(trouble, now)
        self._down_since = self._down_since or now

    def regained(self, trouble: Hashable) -> None:
        if trouble not in self._troubles:
            return
        since = self.down_since()
        del self._troubles[trouble]
        self._down_since = since if self._troubles else None
        if since and not self._troubles:
            self.add(Outage(since, self._clock()))

    def written(self) -> None:
        self.regained(STORAGE)
        self._written_at = self._clock()

    def pulse(self) -> None:
        now = self._clock()
        if self.pulse_seconds and self._awake_at and now - self._awake_at > 2 * self.pulse_seconds:
            self.add(Outage(self._awake_at, now))
        self._awake_at = now

    def add(self, outage: Outage) -> None:
        if outage.until > outage.since:
            self.remember([outage])
            self.unsaved.append(outage)

    def outages_after(self, at: float) -> list[Outage]:
        """By their beginnings, with the one that is going on."""
        self.pulse()
        found = self._past[bisect_right(self._past, at, key=lambda outage: outage.until) :]
        if since := self.down_since():
            found.append(Outage(since, self._clock()))
        return sorted(found, key=lambda outage: outage.since)

    def down_since(self) -> float | None:
        """A fault of the database that lasts may have begun at any time after the last write."""
        failed_at = self._troubles.get(STORAGE)
        if self._down_since and failed_at and self._clock() - failed_at > _BLIP_SECONDS:
            return min(self._down_since, self._written_at or failed_at)
        return self._down_since


class StorageFailed:
    """The event of a first write that fails."""


class UptimeKeeper:
    """Opens write transactions. It learns from them whether the bot can save, and saves the uptime in them."""

    def __init__(
        self, database: Database, clock: Callable[[], float], uptime: Uptime, tell: Callable[[StorageFailed], None]
    ) -> None:
        self._database, self._clock, self._uptime, self._tell = database, clock, uptime, tell
        self._alive_at = 0.0

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """``Database.write``, with the uptime added if there is news of it."""
        uptime, outages_put = self._uptime, 0
        with self._noting_faults():
            async with self._database.write() as tx:
                yield tx
                if self._clock() > self._alive_at + _ALIVE_SECONDS or uptime.unsaved or uptime.down_since():
                    outages_put = await self._put(tx)
        self._committed(outages_put)

    async def save(self) -> None:
        with self._noting_faults():
            async with self._database.write() as tx:
                outages_put = await self._put(tx)
        self._committed(outages_put)

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        """While writes fail, nobody can move."""
        try:
            yield
        except StorageError:
            if not self._uptime.trouble_since(STORAGE):
                self._uptime.lost(STORAGE)
                self._tell(StorageFailed())
            raise

    async def _put(self, tx: Transaction) -> int:
        """Returns how many outages it wrote."""
        self._uptime.pulse()
        self._alive_at = self._uptime.down_since() or self._clock()
        unsaved = list(self._uptime.unsaved)
        await outages.add(tx, unsaved)
        await facts.put(tx, ALIVE_AT, str(self._alive_at))
        return len(unsaved)

    def _committed(self, outages_put: int) -> None:
        del self._uptime.unsaved[:outages_put]
        self._uptime.written()
