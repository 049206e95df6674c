"""What earlier releases stored opens whole."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.game import drafts, lobby, play
from bot.services.repository import Repository
from bot.store import outbox
from bot.store.database import Database
from bot.ui.messages.button_ids import Press
from bot.ui.wording import names
from bot.values.callers import Caller
from bot.values.rows import Status
from rules import write_record
from tests.playing import random_move
from tests.stored_games import DATABASES

QUEUES = ("outbox", "club_notices", "tournament_news", "daily_puzzles", "thread_orders", "finished_threads")
"""``tests/bot/outbox/test_upgrade.py`` follows what they held."""
REWRITTEN = ("timers", "checkpoints", "sqlite_sequence", "servers", *QUEUES)
MOVED = {("games", "tournament_id"): "(SELECT tournament_id FROM pairings WHERE game_id = games.id AND strict)"}


def caller(table, chair):
    return Caller(chair.user, table.game.guild_id, table.game.channel_id)


@pytest.mark.parametrize("fixture", sorted(DATABASES.glob("*.db")), ids=lambda path: path.stem)
async def test_games_in_progress_are_the_same_after_the_upgrade_and_can_be_finished(fixture, tmp_path):
    expected = json.loads(fixture.with_suffix(".json").read_text())
    database = Database(shutil.copy(fixture, tmp_path / "carolus.db"))
    await database.open()
    try:
        repository = Repository(database, lambda: 1_767_300_000.0)
        tables = [await repository.look(None, game["id"]) for game in expected]
        for table, game in zip(tables, expected, strict=True):
            assert (table.game.status, table.replayed and write_record(names.in_record(table))) == (
                game["status"],
                game["record"],
            )
            assert all(Press.read(button).game in ("", game["id"]) for button in game["buttons"])
        drafted, _, voting, _, waiting, unsent = tables
        assert len(drafts.stored(await repository.look(caller(drafted, drafted.acting))).placements) == 1
        assert (len(voting.votes), len(lobby.free_seats(waiting))) == (1, 1)
        async with database.read() as tx:
            assert {post.game_id for post in await outbox.waiting(tx) if not post.due_at} == {unsent.game.id}
        rng = random.Random(0)
        while drafted.game.status is Status.PLAYING:
            async with repository.change(caller(drafted, drafted.acting)) as drafted:
                play.make(drafted, random_move(drafted.state, rng))
        assert drafted.state.result
    finally:
        await database.close()


@pytest.mark.parametrize("fixture", sorted(DATABASES.glob("*.db")), ids=lambda path: path.stem)
async def test_an_upgrade_keeps_every_stored_value(fixture, tmp_path):
    database = Database(shutil.copy(fixture, tmp_path / "carolus.db"))
    await database.open()
    await database.close()
    with (
        closing(sqlite3.connect(f"{fixture.as_uri()}?immutable=1", uri=True)) as old,
        closing(sqlite3.connect(database.path)) as new,
    ):
        for (table,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if table in REWRITTEN:
                continue
            columns = [column[1] for column in old.execute(f"PRAGMA table_info({table})")]
            now = ", ".join(MOVED.get((table, column), column) for column in columns)
            assert set(new.execute(f"SELECT {now} FROM {table}")) == set(old.execute(f"SELECT * FROM {table}")), table
