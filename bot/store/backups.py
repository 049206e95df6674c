"""The host's own backups, and restoring one."""

import time
from pathlib import Path

from bot.store.copies import automatic_copy, copy_database, read_only
from bot.store.database import Transaction, explaining, sole_use
from bot.store.errors import StorageError
from bot.store.inspection import check_exists, file_faults
from bot.store.migrations import schema_version


def _check_distinct(database: Path, other: Path) -> None:
    if str(other.resolve()) in [f"{database.resolve()}{suffix}" for suffix in ("", "-wal", "-shm", ".lock")]:
        raise StorageError(f"{other} is the live database itself. Name another file.")


def _check_replaceable(target: Path) -> None:
    if target.exists():
        with target.open("rb") as file:
            if file.read(16) not in (b"", b"SQLite format 3\0"):
                raise StorageError(f"{target} exists and is not an earlier backup. Name another file.")


async def back_up(database: Path, target: Path) -> None:
    check_exists(database)
    _check_distinct(database, target)
    with explaining(f"Cannot back up to {target}"):
        _check_replaceable(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        await copy_database(database, target)


async def restore(database: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the file that was there has gone."""
    check_exists(backup)
    _check_distinct(database, backup)
    with explaining(f"Cannot restore {backup}"), sole_use(database):
        async with read_only(backup) as connection:
            if not await schema_version(backup) or await file_faults(Transaction(connection)):
                raise StorageError(f"{backup} is empty or damaged, so nothing was restored.")
        incoming = database.with_name(f"{database.name}.incoming")
        await copy_database(backup, incoming)
        aside = _set_aside(database)
        incoming.replace(database)
    return aside


def _set_aside(database: Path) -> Path | None:
    """With its write-ahead log, which would otherwise be played into the restored file."""
    aside = automatic_copy(database, "replaced", time.time())
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.replace(f"{aside}{suffix}")
    return aside if aside.exists() else None
