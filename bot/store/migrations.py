"""Bringing a database up to this release's schema, one numbered SQL file at a time.

What SQL cannot do is in a Python file of the same name, whose ``upgrade`` runs after it in the same transaction.
"""

import logging
import sqlite3
import time
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import aiosqlite

from bot.store.copies import automatic_copy, copy_database, read_only
from bot.store.errors import StorageError

log = logging.getLogger(__name__)
_OLDEST_SQLITE = (3, 35)
"""The first with RETURNING."""
_IN_EVERY_SCHEMA = {"facts", "identities", "games", "seats", "log"}


def scripts() -> list[str]:
    """The migrations in order. Running the first N gives schema N."""
    return [(files("data") / "migrations" / f"{name}.sql").read_text(encoding="utf-8") for name in _names(".sql")]


def _names(suffix: str) -> list[str]:
    found = (file.name for file in (files("data") / "migrations").iterdir())
    return sorted(name.removesuffix(suffix) for name in found if name.endswith(suffix))


def _python_steps() -> dict[int, str]:
    """The modules, by the schema that each completes."""
    with_python = _names(".py")
    return {n: f"data.migrations.{name}" for n, name in enumerate(_names(".sql"), 1) if name in with_python}


async def is_foreign(path: Path) -> bool:
    """Whether this is another program's database. A file with no tables is nobody's."""
    async with read_only(path) as connection:
        names = {name for (name,) in await connection.execute_fetchall("SELECT name FROM sqlite_master")}
        ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    return bool(names) and not (version and names >= _IN_EVERY_SCHEMA)


async def schema_version(path: Path) -> int:
    """Refuses a newer release's database, or another program's, without writing to it."""
    if await is_foreign(path):
        raise StorageError(f"{path} is another program's database. Point CAROLUS_DB at a new file.")
    async with read_only(path) as connection:
        ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    if version > len(scripts()):
        raise StorageError(
            f"The database {path} is from a newer release (schema {version}; this one knows {len(scripts())}). "
            "Upgrade the bot, or restore a copy."
        )
    return int(version)


async def migrate(path: Path, *, keep_a_copy: bool = True) -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StorageError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.35 or newer. "
            "Use a newer system or Python, or the Docker image."
        )
    version = await schema_version(path)
    due = scripts()[version:]
    if not due:
        return
    if version and keep_a_copy:
        copy = automatic_copy(path, f"schema-{version}", time.time())
        await copy_database(path, copy)
        log.info("Upgrading the database from schema %d; a copy is in %s", version, copy)
    async with aiosqlite.connect(path, isolation_level=None) as connection:
        await connection.execute_fetchall("PRAGMA secure_delete = ON")
        for number, script in enumerate(due, version + 1):
            # A script that fails leaves its transaction open, and closing the connection rolls that back.
            await connection.executescript(f"BEGIN IMMEDIATE;\n{script}\nPRAGMA user_version = {number};")
            if step := _python_steps().get(number):
                await import_module(step).upgrade(connection)
            await connection.commit()
