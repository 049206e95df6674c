"""Copies of the database."""

from pathlib import Path

import aiosqlite


def read_only(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


async def copy_database(source: Path, target: Path) -> None:
    """Copy one consistent moment, also while the bot is writing. ``target`` appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        async with (
            read_only(source) as original,
            aiosqlite.connect(partial) as copy,
        ):
            await original.backup(copy)
            await copy.execute_fetchall("PRAGMA journal_mode = DELETE")  # One file, with no log beside it.
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
