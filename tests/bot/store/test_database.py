import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store import facts, migrations
from bot.store.database import Database
from bot.store.errors import StorageError

SCHEMA = len(migrations.scripts())


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "a folder?" / "carolus.db")
    await database.open()
    yield database
    await database.close()


async def test_the_first_start_makes_a_private_durable_file_and_no_copy(database):
    async with database.write() as tx:
        settings = [(await tx.first(f"PRAGMA {name}"))[0] for name in ("journal_mode", "synchronous", "user_version")]
    assert settings == ["wal", 2, SCHEMA]
    assert database.path.stat().st_mode & 0o077 == 0
    assert not list(database.path.parent.glob("*.bak"))


async def test_coroutines_never_share_a_transaction(database):
    async def write(name, fail):
        async with database.write() as tx:
            await facts.put(tx, name, "x")
            await asyncio.sleep(0)
            if fail:
                raise KeyError(name)

    await asyncio.gather(write("a", False), write("b", True), write("c", False), return_exceptions=True)
    assert query(database.path, "SELECT name FROM facts") == [("a",), ("c",)]


async def test_a_second_bot_is_refused(database):
    with pytest.raises(StorageError, match="A bot is already using"):
        await Database(database.path).open()


async def test_an_upgrade_is_atomic_and_comes_after_a_copy(database, monkeypatch):
    await database.close()
    scripts = [*migrations.scripts(), "CREATE TABLE good (x);", "CREATE TABLE half (x); NOT SQL;"]
    monkeypatch.setattr(migrations, "scripts", lambda: scripts)
    with pytest.raises(StorageError):
        await database.open()
    assert query(database.path, "PRAGMA user_version") == [(SCHEMA + 1,)]
    assert query(database.path, "SELECT name FROM sqlite_master WHERE name IN ('good', 'half')") == [("good",)]
    (copy,) = database.path.parent.glob("*.bak")
    assert query(copy, "PRAGMA user_version") == [(SCHEMA,)]


@pytest.mark.parametrize(("version", "cause"), [(SCHEMA + 1, "newer release"), (0, "another program")])
async def test_a_database_that_is_not_this_releases_is_refused_untouched(database, version, cause):
    await database.close()
    query(database.path, f"PRAGMA user_version = {version}")
    before = database.path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        await database.open()
    assert database.path.read_bytes() == before


@pytest.mark.parametrize("sql", ["UPDATE log SET body = ''", "DELETE FROM log", "INSERT INTO log SELECT * FROM log"])
async def test_the_log_can_only_grow(club, sql):
    await club.begin()
    await club.move()
    with pytest.raises(StorageError, match=r"append-only|UNIQUE"):
        async with club.database.write() as tx:
            await tx.run(sql)
