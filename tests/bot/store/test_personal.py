import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.app import FEATURES
from bot.host.daily_backups import DailyBackups
from bot.store import personal
from bot.store.database import Database

PARTS = [feature.personal for feature in FEATURES]
OLD = Path(__file__).parents[2] / "databases" / "schema-4.db"


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "carolus.db")
    await database.open()
    yield database
    await database.close()


async def enrol(database, players):
    order = range(1, players + 1)
    async with database.write() as tx:
        await tx.run_many("INSERT INTO players (id) VALUES (?)", ([n] for n in order))
        await tx.run_many(
            "INSERT INTO identities (player_id, guild_id, discord_id, name, username) VALUES (?, 1, ?, ?, '')",
            ([n, n, f"name-{n}-"] for n in order),
        )
    with closing(sqlite3.connect(database.path)) as careless:  # Leave a stray copy, as a row that moves can.
        careless.executescript("PRAGMA secure_delete = OFF; DELETE FROM identities WHERE player_id = 1")


@pytest.mark.parametrize("large", [False, True])
async def test_erased_names_leave_the_file_at_once_or_in_a_large_one_before_the_next_backup(
    database, monkeypatch, large
):
    monkeypatch.setattr(personal, "_SCRUBBED_AT_ONCE", 100 if large else 1000)
    await enrol(database, 1000)
    async with database.write() as tx:
        for player in (erased := range(1, 1000, 4)):
            await personal.forget_identity(tx, player)
            await personal.scrub_now_or_later(tx, PARTS)
        assert await personal.scrub_is_owed(tx) is large
    await (DailyBackups(database, 0, lambda: 0).step() if large else database.flush())
    stored = b"".join(path.read_bytes() for path in database.path.parent.iterdir())
    assert [n for n in range(1, 1001) if f"name-{n}-".encode() not in stored] == list(erased)


async def test_a_download_searches_every_table_by_the_player(database):
    queries = [*personal._QUERIES.values(), *(sql for part in PARTS for sql in part.download.values())]
    async with database.read() as tx:
        plans = [await tx.run(f"EXPLAIN QUERY PLAN {sql}", {"player": 1}) for sql in queries]
    assert [step["detail"] for plan in plans for step in plan if step["detail"].startswith("SCAN")] == []


async def test_a_download_has_all_of_a_players_moves_from_before_and_after_the_upgrade(tmp_path):
    database = Database(shutil.copyfile(OLD, tmp_path / "old.db"))
    await database.open()
    async with database.write() as tx:
        await tx.run("INSERT INTO players (id) VALUES (999)")
        await tx.run(
            "INSERT INTO log (game_id, seq, kind, body, at, player_id, origin)"
            " SELECT id, 9999, '', '', 0, 999, '' FROM games"
        )
        logged = await tx.run("SELECT player_id, count(*) FROM log WHERE player_id GROUP BY player_id")
        handed = [(player, len((await personal.everything(tx, player, PARTS))["log"])) for player, _ in logged]
    await database.close()
    assert (handed, len(handed) > 2) == (list(map(tuple, logged)), True)
