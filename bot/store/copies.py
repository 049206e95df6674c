"""Copying the database's file, and the copies that are kept for a month after a migration or a restore."""

import glob
import re
from collections.abc import Awaitable, Callable
from pathlib import Path

import aiosqlite

KEPT_SECONDS = 30 * 86_400


def automatic_copy(database: Path, why: str, at: float) -> Path:
    """The name for a copy that the bot makes of its own accord, and later deletes."""
    return database.with_name(f"{database.name}.{why}.{int(at)}.bak")


def delete_old_copies(database: Path, now: float) -> float | None:
    """They hold names that may since have been erased. Returns when the next one is due to go."""
    due = []
    for path in database.parent.glob(f"{glob.escape(database.name)}.*.bak*"):
        if made := re.search(r"\.(?:schema-[0-9]+|replaced)\.([0-9]+)\.bak", path.name):
            if int(made[1]) + KEPT_SECONDS <= now:
                path.unlink()
            else:
                due.append(int(made[1]) + KEPT_SECONDS)
    return min(due, default=None)


def read_only(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


async def copy_database(source: Path, target: Path, vet: Callable[[Path], Awaitable[None]] | None = None) -> None:
    """Copy one consistent moment, also while the bot is writing.

    ``target`` appears whole or not at all: ``vet`` is given the copy first, and may raise.
    """
    partial = target.with_name(f"{target.name}.carolus-partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        async with (
            read_only(source) as original,
            aiosqlite.connect(partial) as copy,
        ):
            await original.backup(copy)
            await copy.execute_fetchall("PRAGMA journal_mode = DELETE")  # One file, with no log beside it.
        if vet:
            await vet(partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
