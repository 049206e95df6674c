"""A checked backup every day, beside the database, and the scrubbing that must come before it."""

import glob
import logging
import shutil
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.background.loop import Worker
from bot.config.settings import USUAL_BACKUP_DAYS
from bot.store import personal
from bot.store.backups import back_up
from bot.store.database import Database, explaining
from bot.store.errors import StorageError

log = logging.getLogger(__name__)
DAY, RETRY_SECONDS = 86_400, 3600
SETTLING_SECONDS = 600
"""After a start the bot has catching up to do, so a backup waits this long."""
_STAMP = "%Y-%m-%d-%H%M%S"


class DailyBackups:
    """The files are the only record, so a restart or a restore cannot confuse it."""

    def __init__(self, database: Database, days: int, clock: Callable[[], float]) -> None:
        self._database, self._days, self._clock = database, days, clock
        self._prefix = f"{database.path.name}.daily."
        self._first_due = clock() + SETTLING_SECONDS
        self.worker = Worker("backup", self.step, clock)
        self.failure: str | None = None
        """Why the last attempt failed, if it did."""

    @property
    def last(self) -> float | None:
        """One that is dated in the future, by a clock that has since been set back, does not count."""
        return max((made for made in self._made().values() if made <= self._clock()), default=None)

    async def step(self) -> float:
        """Make a backup if one is due. Returns when to look again."""
        now = self._clock()
        await self._finish_erasures()
        if not self._days:
            self._delete_before(now - USUAL_BACKUP_DAYS * DAY)  # Those from before they were turned off.
            return now + DAY
        self._first_due = min(self._first_due, now + SETTLING_SECONDS)  # The clock may have been set back.
        if now < (due := max((self.last or 0) + DAY, self._first_due)):
            return due
        try:
            await self._back_up(now)
        except StorageError as error:
            self.failure = f"The daily backup failed. {error}"
            log.error("%s It is tried again in an hour, and the earlier ones are kept", self.failure)
            return now + RETRY_SECONDS
        self.failure = None
        return now + DAY

    async def _finish_erasures(self) -> None:
        """First, so that no trace of an erased name goes into the backup."""
        try:
            async with self._database.read() as tx:
                owed = await personal.scrub_is_owed(tx)
            if owed:
                async with self._database.write() as tx:
                    await personal.scrub(tx)
                await self._database.flush()
        except StorageError as error:
            log.error("The traces of erased names could not be cleared, and are tried again within a day: %s", error)

    async def _back_up(self, now: float) -> None:
        source = self._database.path
        target = source.with_name(f"{self._prefix}{datetime.fromtimestamp(now, UTC):{_STAMP}}.bak")
        with explaining(f"Cannot back up to {target}"):
            if shutil.disk_usage(source.parent).free < 2 * source.stat().st_size:
                raise StorageError(f"The disk of {source.parent} has too little room left for it and the games.")
            await back_up(source, target)
            self._delete_before(now - self._days * DAY)
            await self._database.flush()  # An erasure cannot clear the write-ahead log while the copy is read.
        log.info("Backed up to %s", target)

    def _delete_before(self, oldest: float) -> None:
        for path, made in self._made().items():
            if made <= oldest:
                path.unlink()

    def _made(self) -> dict[Path, float]:
        made = {}
        for path in self._database.path.parent.glob(f"{glob.escape(self._prefix)}*.bak"):
            with suppress(ValueError):  # The host's own file.
                stamp = path.stem.removeprefix(self._prefix)
                made[path] = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC).timestamp()
        return made
