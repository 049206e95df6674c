"""The SQLite file: opening it, and transactions on it."""

from __future__ import annotations

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

from bot.store.copies import clear_scratch, put_in_place, read_only, scratch_file
from bot.store.errors import StorageError
from bot.store.migrations import migrate, schema_version, scripts

log = logging.getLogger(__name__)
Row = sqlite3.Row
Values = Sequence[object] | Mapping[str, object]
BUSY_SECONDS = 2.0


@contextmanager
def explaining(failure: str) -> Iterator[None]:
    """Turn a fault of the file or of SQLite into one line for the host."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"{failure}: {error.strerror if isinstance(error, OSError) else error}.") from error


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Keep any other bot off this database. The lock goes with the process, however that ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(f"{path.resolve()}.lock", thread_local=False).acquire(timeout=0)
    except Timeout:
        raise StorageError(f"A bot is already using the database {path}. Stop it first.") from None
    with held:
        yield


class Transaction:
    """The use of a connection, which no other coroutine has meanwhile."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self.events: list[object] = []

    def tell(self, event: object) -> None:
        """Have the event's listeners called once this unit of work is committed."""
        self.events.append(event)

    async def run(self, sql: str, values: Values = ()) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def first(self, sql: str, values: Values = ()) -> Row | None:
        return next(iter(await self.run(sql, values)), None)

    async def run_many(self, sql: str, rows: Iterable[Values]) -> None:
        if listed := list(rows):
            cursor = await self._connection.executemany(sql, listed)
            await cursor.close()


class Database:
    """One connection writes and another reads, so that looking at a game never waits for the disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._opened = AsyncExitStack()
        self._writing, self._reading = asyncio.Lock(), asyncio.Lock()
        self.last_write: float | None = None
        self.failing_since: float | None = None
        """When a write first failed, if none has succeeded since."""

    async def open(self) -> None:
        """Create or upgrade the file and keep it from any other bot. Raises ``StorageError``."""
        async with AsyncExitStack() as stack:
            with explaining(f"Cannot write the database {self.path} (CAROLUS_DB)"):
                stack.enter_context(sole_use(self.path))
                for folder in {self.path.parent, self.path.resolve().parent}:
                    clear_scratch(folder)
                if not self.path.exists():
                    await _create(self.path.resolve())
                await migrate(self.path)
                self._writer = await stack.enter_async_context(self._connect())
                await self._writer.executescript(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                    "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                    # SQLite opens a read-only file without complaint, so try a write now.
                    "BEGIN IMMEDIATE; DELETE FROM facts WHERE name = ''; COMMIT;"
                )
                # SQLite has rolled back any journal that had something to undo, but leaves an empty one.
                Path(f"{self.path.resolve()}-journal").unlink(missing_ok=True)  # noqa: ASYNC240
                self._reader = await stack.enter_async_context(self._connect())
            self._opened = stack.pop_all()

    async def open_to_read(self) -> None:
        """For looking only, also while a bot is running."""
        with explaining(f"Cannot read the database {self.path}"):
            if await schema_version(self.path) < len(scripts()):
                raise StorageError(f"{self.path} is from an earlier release. `carolus run` upgrades it.")
            self._reader = await self._opened.enter_async_context(read_only(self.path))
            self._reader.row_factory = Row

    async def flush(self) -> None:
        """Move the write-ahead log into the file and empty it, so that what was deleted is in neither."""
        async with self._writing, self._reading:
            ((blocked, *_),) = await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        if blocked:
            log.warning(
                "Another program is reading the database, so the write-ahead log is cleared only at the next stop"
            )

    async def close(self) -> None:
        async with self._writing, self._reading:
            await self._opened.aclose()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """All or nothing. When this ends without an error, the change is on the disk."""
        try:
            async with self._writing, _transaction(self._writer, "BEGIN IMMEDIATE") as transaction:
                yield transaction
        except StorageError:
            self.failing_since = self.failing_since or time.time()
            raise
        self.last_write, self.failing_since = time.time(), None

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        async with self._reading, _transaction(self._reader, "BEGIN") as transaction:
            yield transaction

    @asynccontextmanager
    async def _connect(self) -> AsyncIterator[aiosqlite.Connection]:
        async with aiosqlite.connect(self.path, isolation_level=None, timeout=BUSY_SECONDS) as connection:
            connection.row_factory = Row
            yield connection


async def _create(path: Path) -> None:
    with scratch_file(path) as scratch:
        await migrate(scratch)
        put_in_place(scratch, path)


@asynccontextmanager
async def _transaction(connection: aiosqlite.Connection, begin: str) -> AsyncIterator[Transaction]:
    transaction = Transaction(connection)
    try:
        await transaction.run(begin)
        yield transaction
        await transaction.run("COMMIT")
    except BaseException as error:
        with suppress(sqlite3.Error):
            await connection.rollback()
        if isinstance(error, sqlite3.Error):
            raise StorageError(str(error)) from error
        raise
