"""What a test in this process need not pay for. The tests of the store and of the real process take none of these."""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import aiosqlite
import simcord
from discord import app_commands
from simcord._settlement import _run_due_virtual_callbacks

from bot import app
from bot.background.process_pool import ProcessPool
from bot.store.database import Database
from bot.store.migrations import scripts
from bot.ui.interaction import media

_open, _settle = Database.open, simcord.Env._settle_internal
_translate, _translated = app_commands.Group.get_translated_payload, {}


def take(monkeypatch):
    monkeypatch.setattr(app, "ProcessPool", _InheritedPool)
    monkeypatch.setattr(media, "ProcessPool", _EagerPool)
    monkeypatch.setattr(Database, "open", _open_quickly)
    monkeypatch.setattr(aiosqlite.core, "Connection", _ThreadlessConnection)
    monkeypatch.setattr(simcord.Env, "_settle_internal", _settle_when_quiet)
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


class _ThreadlessConnection(aiosqlite.Connection):
    """simcord cannot see aiosqlite's threads, and so polls for them. Here a statement runs at once, and its caller
    still gives way to other tasks before it gets the result."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._thread = SimpleNamespace(start=lambda: None)
        self._tx = SimpleNamespace(put_nowait=lambda job: _run(*job))


def _run(future, function):
    try:
        deliver, outcome = aiosqlite.core.set_result, function()
    except Exception as error:
        deliver, outcome = aiosqlite.core.set_exception, error
    if future:
        future.get_loop().call_soon(deliver, future, outcome)


async def _settle_when_quiet(env, **options):
    """simcord inspects every task again and again while the bot works. Let the bot get as far as it can first."""
    loop = asyncio.get_running_loop()
    _run_due_virtual_callbacks(env._settlement_state(), loop.time() + env.settle_timeout)
    for _ in range(1000):
        if not loop._ready:
            break
        await asyncio.sleep(0)
    await _settle(env, **options | {"idle": 0.002})  # It would otherwise poll only every 50 ms.


async def _translate_once(group, tree, translator):
    """At each start, discord.py asks for every text of every command in each of its thirty locales."""
    english = json.dumps(group.to_dict(tree))
    if english not in _translated:
        _translated[english] = json.dumps(await _translate(group, tree, translator))
    return json.loads(_translated[english])
