"""Nobody waits for a time that grows with another player's games, and what is cut off is finished."""

import sqlite3
from contextlib import asynccontextmanager, closing
from itertools import count
from unittest.mock import AsyncMock

import pytest

from bot.app import FEATURES
from bot.game.clocks import deadlines
from bot.services import players, privacy
from bot.services.repository import Repository
from bot.services.timers import Timekeeper
from bot.store import personal
from bot.store.database import Database
from bot.store.errors import StorageError
from rules.dice import Dice
from tests.bench.long_past import CALLER, JOBS, NOW, open_game, seed
from tests.bot import shortcuts

PERSONAL = [feature.personal for feature in FEATURES]

DICE = Dice(bytes(range(32)))
"""Seat 1 is dealt crowns, and so is the first to act."""


class CountingDatabase(Database):
    """Counts the steps of SQLite's virtual machine in each write, and can fail a chosen one."""

    def __init__(self, path):
        super().__init__(path)
        self.steps, self.fails_at = [], None

    @asynccontextmanager
    async def write(self):
        def step():
            self.steps[-1] += 1

        async with super().write() as tx:
            self.steps.append(0)
            if len(self.steps) == self.fails_at:
                raise StorageError("cut off")
            await self._writer.set_progress_handler(step, 1)
            yield tx
        await self._writer.set_progress_handler(None, 1)


@pytest.fixture
def seeded(tmp_path, monkeypatch):
    shortcuts.take(monkeypatch)
    monkeypatch.setattr(privacy, "_AT_ONCE", 2)
    monkeypatch.setattr(personal, "_SCRUBBED_AT_ONCE", 0)  # That has a fixed bound of its own.
    numbers = count()

    @asynccontextmanager
    async def seeded(running, finished):
        database = CountingDatabase(tmp_path / f"{next(numbers)}.db")
        await database.open()
        try:
            await seed(repository := Repository(database, lambda: NOW, personal=PERSONAL), running, finished)
            database.steps = []
            yield repository
        finally:
            await database.close()

    return seeded


def rows(repository, sql):
    with closing(sqlite3.connect(repository.database.path)) as connection:
        return connection.execute(sql).fetchall()


async def test_the_longest_write_is_no_longer_with_ten_times_the_games(seeded):
    longest = []
    for size in (4, 40):
        async with seeded(size, size) as repository:
            longest.append({})
            for name, job in JOBS.items():
                repository.database.steps = []
                await job(repository)
                longest[-1][name] = max(repository.database.steps, default=0)
    few, many = longest
    assert [name for name in JOBS if not few[name]] == ["me reminders, unchanged"]
    assert {name: (few[name], many[name]) for name in JOBS if many[name] > 1.1 * few[name]} == {}


async def test_opening_a_game_reads_none_of_the_finished_ones(seeded):
    steps = []
    for finished in (4, 40):
        async with seeded(1, finished) as repository:
            await open_game(repository, 99)
            steps += repository.database.steps
    assert steps[1] <= 1.05 * steps[0]


async def test_a_setting_that_no_timer_depends_on_touches_no_game(seeded):
    async with seeded(3, 0) as repository:
        await JOBS["me language"](repository)
        assert len(repository.database.steps) == 1


@pytest.mark.parametrize(("command", "options"), [("reminders", {"after": "3h"}), ("away", {"until": "back"})])
async def test_a_command_that_changes_nothing_writes_nothing(club, command, options):
    await club.begin()
    await club.say(club.ada, f"me {command}", **options)
    await club.wait(10)
    club.database.last_write = None
    await club.say(club.ada, f"me {command}", **options)
    assert club.database.last_write is None


async def cut_off_everywhere(seeded, job):
    """The job is stopped at each of its writes after the first, and the bot is started again."""
    for write in count(2):
        async with seeded(3, 3) as repository:
            repository.database.fails_at = write
            try:
                await JOBS[job](repository)
            except StorageError:
                repository = Repository(repository.database, lambda: NOW, personal=PERSONAL)
                await Timekeeper(repository, None).start()
                assert rows(repository, "SELECT * FROM follow_ups") == []
                yield repository
            else:
                assert write > 4
                return


async def test_an_erasure_that_is_cut_off_is_finished_at_the_next_start(seeded):
    async for repository in cut_off_everywhere(seeded, "me erase"):
        assert rows(repository, "SELECT name FROM identities UNION ALL SELECT text FROM notes") == [("Bob",)]
        assert rows(repository, "SELECT count(*) FROM log WHERE origin = 'erasure'") == [(3,)]
        assert rows(repository, "SELECT count(*) FROM seats WHERE player_id IS NULL") == [(3,)]
        assert rows(repository, "SELECT count(DISTINCT lane) FROM outbox WHERE kind = 'retitle'") == [(6,)]


@pytest.mark.parametrize("job", ["me away", "leaving the server"])
async def test_an_absence_that_is_cut_off_stops_every_clock_at_the_next_start(seeded, monkeypatch, job):
    monkeypatch.setattr("bot.game.table.Table.dice", property(lambda _: DICE))
    async for repository in cut_off_everywhere(seeded, job):
        own = [table for table in await players.own_games(repository, CALLER) if table.callers_move]
        assert [deadlines.deadline(table) for table in own] == [None] * 3


async def test_an_erasure_that_a_full_disk_cuts_off_is_finished_without_a_restart(club, monkeypatch, errors):
    await club.begin()
    with monkeypatch.context() as full:
        full.setattr(personal, "forget_in_games", AsyncMock(side_effect=StorageError("disk is full")))
        await club.confirm(club.ada, "me erase")
        assert None not in [chair.person for chair in (await club.table()).chairs]
    await club.wait(60)
    assert (await club.dump())["follow_ups"] == []
    assert [chair.is_open for chair in (await club.table()).chairs].count(True) == 1
    assert all("disk is full" in error for error in errors)
    errors.clear()
