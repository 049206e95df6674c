"""What a test in this process need not pay for. The tests of the store and of the real process take none of these."""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import asynccontextmanager, closing
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import simcord
from discord import app_commands

from bot import app
from bot.background.process_pool import ProcessPool
from bot.store.database import BUSY_SECONDS, Database
from bot.store.migrations import scripts
from bot.ui.interaction import media

_open, _settle = Database.open, simcord.Env._settle_internal
_translate, _translated = app_commands.Group.get_translated_payload, {}


def take(monkeypatch):
    monkeypatch.setattr(app, "ProcessPool", _InheritedPool)
    monkeypatch.setattr(media, "ProcessPool", _EagerPool)
    monkeypatch.setattr(Database, "open", _open_quickly)
    monkeypatch.setattr(Database, "_connect", _connect_without_a_thread)
    monkeypatch.setattr(simcord.Env, "_settle_internal", _settle_promptly)
    monkeypatch.setattr(app_commands.Group, "get_translated_payload", _translate_once)


class _EagerPool(ProcessPool):
    """At its usual priority, other tests would hold it up."""

    def __init__(self, name, *, niceness, **options):
        super().__init__(name, niceness=0, **options)
        self.usual_niceness = niceness


class _InheritedPool(_EagerPool):
    """Thinks in the process that the last bot left idle, since loading the computer player takes a second."""

    left = None

    def __init__(self, name, **options):
        super().__init__(name, **options)
        self._process, _InheritedPool.left = _InheritedPool.left, None

    def close(self):
        if self._process and not self._process._free.empty():
            self._process, _InheritedPool.left = None, self._process
        super().close()


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "empty.db"
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(f"BEGIN; {''.join(scripts())} PRAGMA user_version = {len(scripts())}; COMMIT;")
            connection.execute("PRAGMA journal_mode = WAL")
        return path.read_bytes()


async def _open_quickly(database):
    """A new file has had its migrations already, and no commit waits for the disk."""
    if not database.path.exists():
        database.path.parent.mkdir(parents=True, exist_ok=True)
        database.path.write_bytes(_empty_database())
    await _open(database)
    await database._writer.executescript("PRAGMA synchronous = OFF")


class _Threadless:
    """Stands in for the calls that ``Database`` makes on aiosqlite, whose threads simcord cannot see and must poll for.

    A statement runs at once, and its caller still gives way to other tasks before it gets the result.
    """

    def __init__(self, connection):
        self._connection = connection

    async def execute_fetchall(self, sql, values=()):
        return await _after_others(self._connection.execute(sql, values).fetchall())

    async def executemany(self, sql, rows):
        self._connection.executemany(sql, rows).close()
        return await _after_others(SimpleNamespace(close=_after_others))

    async def executescript(self, script):
        await _after_others(self._connection.executescript(script).close())

    async def set_progress_handler(self, handler, steps):
        self._connection.set_progress_handler(handler, steps)

    async def rollback(self):
        await _after_others(self._connection.rollback())


async def _after_others(result=None):
    await asyncio.sleep(0)
    return result


@asynccontextmanager
async def _connect_without_a_thread(database):
    with closing(sqlite3.connect(database.path, isolation_level=None, timeout=BUSY_SECONDS)) as connection:
        connection.row_factory = sqlite3.Row
        yield _Threadless(connection)


async def _settle_promptly(env, **options):
    """simcord cannot see SQLite's threads, and polls for them every 50 ms. Its members' actions take no interval."""
    await _settle(env, **options | {"idle": 0.002})


async def _translate_once(group, tree, translator):
    """At each start, discord.py asks for every text of every command in each of its thirty locales."""
    english = json.dumps(group.to_dict(tree))
    if english not in _translated:
        _translated[english] = json.dumps(await _translate(group, tree, translator))
    return json.loads(_translated[english])
