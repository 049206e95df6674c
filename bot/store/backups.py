"""Making a checked backup, and restoring one. Neither ever replaces a file that is not ours."""

# ruff: noqa: ASYNC240 - a look at a local file is quicker than a trip to a thread

import os
import shutil
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

import aiosqlite

from bot.store.copies import SIDE_FILES, automatic_copy, copy_database, put_in_place, read_only, scratch_file
from bot.store.database import BUSY_SECONDS, Transaction, explaining, sole_use
from bot.store.errors import StorageError
from bot.store.inspection import check_exists, file_faults
from bot.store.migrations import is_foreign, migrate, schema_version, scripts

_MAGIC = b"SQLite format 3\0"
_JOURNAL_BYTE, _WRITE_AHEAD = 18, 2
"""Where a file's header tells a live database, which has a write-ahead log, from a backup, which has none."""


async def back_up(database: Path, target: Path) -> None:
    """``target`` changes only if the copy passes SQLite's checks."""
    with explaining(f"Cannot back up to {target}"):
        check_exists(database)
        _check_distinct(database, target)
        await _check_replaceable(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        failure = f"{database} is empty or damaged, so it was not backed up"
        await copy_database(database, target, partial(_check_sound, failure))


async def back_up_to_stream(database: Path, stream: BinaryIO) -> None:
    with explaining("Cannot back up"):
        check_exists(database)
        with scratch_file(database) as scratch:
            await back_up(database, scratch)
            with scratch.open("rb") as file:
                shutil.copyfileobj(file, stream)
            stream.flush()


async def restore(database: Path, backup: Path, name: str = "") -> Path | None:
    """Put a backup in the database's place. Returns where the file that was there has gone."""
    name = name or str(backup)
    with explaining(f"Cannot restore {name} to {database}"):
        if not _header(backup).startswith(_MAGIC):
            raise StorageError(f"{name} is not a database, so nothing was restored.")
        _check_distinct(database, backup)
        await _check_ours(database)
        with sole_use(database), scratch_file(database.resolve()) as incoming:
            _keep_owner(database, [Path(f"{database.resolve()}.lock"), incoming.parent])
            if await is_foreign(backup):
                raise StorageError(f"{name} is another program's database, so nothing was restored.")
            await schema_version(backup)  # Refuses a newer release's.
            failure = f"{name} is empty or damaged, so nothing was restored"
            await copy_database(backup, incoming, partial(_check_sound, failure))
            await _mark_restored(incoming)
            _keep_owner(database, [incoming])
            await _make_one_file(database)
            aside = _copy_aside(database)
            put_in_place(incoming, database.resolve())
    return aside


async def restore_from_stream(database: Path, stream: BinaryIO) -> Path | None:
    with explaining(f"Cannot restore to {database}"):
        database.parent.mkdir(parents=True, exist_ok=True)
        with scratch_file(database) as scratch:
            with scratch.open("wb") as file:
                shutil.copyfileobj(stream, file)
            return await restore(database, scratch, "the input")


@asynccontextmanager
async def as_upgraded(database: Path) -> AsyncIterator[Path]:
    """The database itself or, if it is an earlier release's, an upgraded copy that is deleted afterwards."""
    check_exists(database)
    with explaining(f"Cannot read the database {database}"):
        version = await schema_version(database)
    if not version:
        raise StorageError(f"{database} is empty. Check the path, or CAROLUS_DB.")
    if version == len(scripts()):
        yield database
        return
    with ExitStack() as stack:
        with explaining(f"{database} is from an earlier release, and no upgraded copy could be made beside it"):
            scratch = stack.enter_context(scratch_file(database))
            await copy_database(database, scratch)
            await migrate(scratch, keep_a_copy=False)
        yield scratch


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)


def _check_distinct(database: Path, other: Path) -> None:
    if str(other.resolve()) in [f"{database.resolve()}{end}" for end in ("", *SIDE_FILES, ".lock", ".health")]:
        raise StorageError(f"{other} is the live database itself. Name another file.")


async def _check_replaceable(target: Path) -> None:
    refusal = StorageError(f"{target} exists and is not an earlier backup. Name another file.")
    if not target.exists():
        return
    if not target.is_file():
        raise refusal
    if header := _header(target):
        if not header.startswith(_MAGIC) or _WRITE_AHEAD in header[_JOURNAL_BYTE : _JOURNAL_BYTE + 1]:
            raise refusal
        if await is_foreign(target):
            raise refusal


async def _check_ours(database: Path) -> None:
    """What a restore replaces is deleted in the end. It may be damaged, but must not be something else."""
    if not database.exists():
        return
    foreign = not database.is_file() or _header(database)[: len(_MAGIC)] not in (b"", _MAGIC)
    with suppress(sqlite3.DatabaseError):
        foreign = foreign or await is_foreign(database)
    if foreign:
        raise StorageError(f"{database} is not the bot's database. Check CAROLUS_DB, or move that away first.")


async def _check_sound(failure: str, copy: Path) -> None:
    try:
        async with read_only(copy) as connection:
            faults = await file_faults(Transaction(connection))
    except sqlite3.DatabaseError as error:
        faults = [str(error)]
    if faults or not await schema_version(copy):
        raise StorageError(f"{failure}: {' '.join(faults[0].split()) if faults else 'it has no tables'}.")


async def _mark_restored(copy: Path) -> None:
    """The next start tells the games, and syncs the commands, since Discord may have newer ones than the copy knows."""
    async with aiosqlite.connect(copy) as connection:
        await connection.executescript(
            "REPLACE INTO facts VALUES ('restored', '1'); DELETE FROM facts WHERE name = 'commands';"
        )


def _keep_owner(database: Path, made: list[Path]) -> None:
    """Files that root made would be closed to the bot's own user."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = (database if database.exists() else database.parent).stat()
        for path in made:
            with suppress(FileNotFoundError):
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


async def _make_one_file(database: Path) -> None:
    """Have SQLite take the write-ahead log in, so that the file is whole without it. A damaged one stays as it is."""
    if not database.exists():
        return
    try:
        async with aiosqlite.connect(database, timeout=BUSY_SECONDS) as connection:
            await connection.execute_fetchall("PRAGMA journal_mode = DELETE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise StorageError(f"Another program has {database} open, so nothing was restored. Close it.") from None
    else:
        Path(f"{database.resolve()}-journal").unlink(missing_ok=True)  # SQLite leaves one that has nothing to undo.


def _copy_aside(database: Path) -> Path | None:
    """A copy, because a start that found no file in the database's place would begin an empty one."""
    at = time.time()
    while (aside := automatic_copy(database, "replaced", at)).exists():
        at += 1
    for suffix in (*SIDE_FILES, ""):
        if (part := Path(f"{database.resolve()}{suffix}")).exists():
            with scratch_file(aside) as scratch:
                with part.open("rb") as original, scratch.open("wb") as copy:
                    shutil.copyfileobj(original, copy)
                    copy.flush()
                    os.fsync(copy.fileno())
                _keep_owner(database, [scratch])
                scratch.replace(f"{aside}{suffix}")
    return aside if aside.exists() else None
