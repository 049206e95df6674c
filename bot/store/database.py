"""The SQLite file: opening it, and transactions on it."""

from __future__ import annotations

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

from bot.store.errors import StorageError
from bot.store.migrations import migrate

Row = sqlite3.Row
Values = Sequence[object] | Mapping[str, object]
BUSY_SECONDS = 2.0


class Transaction:
    """The use of a connection, which no other coroutine has meanwhile."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, values: Values = ()) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def first(self, sql: str, values: Values = ()) -> Row | None:
        return next(iter(await self.run(sql, values)), None)

    async def each(self, sql: str, rows: Iterable[Values]) -> None:
        if listed := list(rows):
            await self._connection.executemany(sql, listed)


class Database:
    """One connection writes and another reads, so that looking at a game never waits for the disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._opened = AsyncExitStack()
        self._writing, self._reading = asyncio.Lock(), asyncio.Lock()

    async def open(self) -> None:
        """Create or upgrade the file and keep it from any other bot. Raises ``StorageError``."""
        async with AsyncExitStack() as stack:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(f"{self.path.resolve()}.lock", timeout=0, thread_local=False))
                if not self.path.exists():
                    self.path.touch(mode=0o600)  # It holds the secrets behind the dice.
                await migrate(self.path)
                self._writer = await stack.enter_async_context(self._connect())
                await self._writer.executescript(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                    "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                    # SQLite opens a read-only file without complaint, so try a write now.
                    "BEGIN IMMEDIATE; DELETE FROM facts WHERE name = ''; COMMIT;"
                )
                self._reader = await stack.enter_async_context(self._connect())
            except Timeout:
                raise StorageError(f"Another bot is using the database {self.path}. Stop that one first.") from None
            except (OSError, sqlite3.Error) as error:
                why = error.strerror if isinstance(error, OSError) else error
                raise StorageError(f"Cannot write the database {self.path}: {why}. Check CAROLUS_DB.") from error
            self._opened = stack.pop_all()

    async def close(self) -> None:
        async with self._writing, self._reading:
            await self._opened.aclose()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """All or nothing. When this ends without an error, the change is on the disk."""
        async with self._writing, _transaction(self._writer, "BEGIN IMMEDIATE") as transaction:
            yield transaction

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        async with self._reading, _transaction(self._reader, "BEGIN") as transaction:
            yield transaction

    @asynccontextmanager
    async def _connect(self) -> AsyncIterator[aiosqlite.Connection]:
        async with aiosqlite.connect(self.path, isolation_level=None, timeout=BUSY_SECONDS) as connection:
            connection.row_factory = Row
            yield connection


@asynccontextmanager
async def _transaction(connection: aiosqlite.Connection, begin: str) -> AsyncIterator[Transaction]:
    try:
        await connection.execute_fetchall(begin)
        yield Transaction(connection)
        await connection.commit()
    except BaseException as error:
        with suppress(sqlite3.Error):
            await connection.rollback()
        if isinstance(error, sqlite3.Error):
            raise StorageError(str(error)) from error
        raise
