"""Real kills. ``make chaos`` makes hundreds more."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.cli import database_upkeep
from bot.store import backups
from bot.store.copies import scratch_file
from bot.store.errors import StorageError
from tests.bench.chaos_upkeep import DATABASES, JOBS, LIVE, contents, start

KILLED_IN_A_WRITE = """
import os, signal, sqlite3, sys
sqlite3.connect(sys.argv[1]).executescript(
    "PRAGMA cache_size = 1; BEGIN; DROP TABLE log; CREATE TABLE filler AS SELECT randomblob(500000)"
) and os.kill(os.getpid(), signal.SIGKILL)
"""


def test_a_kill_at_a_random_moment_of_each_job_leaves_a_whole_database():
    command = [sys.executable, "-m", "tests.bench.chaos_upkeep", "--kills", "4", "--no-control"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=DATABASES.parents[1])
    assert (done.returncode, done.stdout.count(": 4 kills")) == (0, len(JOBS)), done.stdout + done.stderr


@pytest.fixture
def half_written(tmp_path):
    """A database that only its journal can put right."""
    path = shutil.copyfile(DATABASES / "schema-4.db", tmp_path / LIVE)
    assert subprocess.run([sys.executable, "-c", KILLED_IN_A_WRITE, path]).returncode == -signal.SIGKILL
    assert path.with_name(f"{LIVE}-journal").exists()
    assert path.read_bytes() != (DATABASES / "schema-4.db").read_bytes()
    return path


@pytest.mark.parametrize("following", [lambda path: start(path.parent), database_upkeep.check], ids=["start", "check"])
async def test_a_write_that_was_cut_off_is_rolled_back(half_written, following):
    await following(half_written)
    assert contents(half_written) == contents(DATABASES / "schema-4.db")


@pytest.mark.parametrize("old_file", ["kept", "deleted", "damaged"])
async def test_an_old_journal_is_never_played_into_a_restored_file(half_written, tmp_path, old_file):
    if old_file == "deleted":
        half_written.unlink()
    if old_file == "damaged":
        half_written.write_bytes(half_written.read_bytes()[:200])
    await backups.restore(half_written, DATABASES / "schema-13.db")
    assert {path.name for path in tmp_path.iterdir() if ".replaced." not in path.name} <= {LIVE, f"{LIVE}.lock"}
    assert contents(half_written) == contents(DATABASES / "schema-13.db")


async def test_an_old_journal_is_never_played_into_a_new_database(half_written):
    half_written.unlink()
    await start(half_written.parent)
    assert contents(half_written) == [[], [], []]


async def test_a_start_clears_away_a_journal_that_has_nothing_to_undo(tmp_path):
    await start(tmp_path)
    (journal := tmp_path / f"{LIVE}-journal").touch()
    await start(tmp_path)
    assert not journal.exists()


async def test_a_database_that_another_program_has_open_is_not_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "BUSY_SECONDS", 0)
    await start(tmp_path)
    with closing(sqlite3.connect(tmp_path / LIVE)) as other:
        other.execute("SELECT * FROM games").fetchall()
        with pytest.raises(StorageError, match=r"Another program has .* open"):
            await backups.restore(tmp_path / LIVE, DATABASES / "schema-13.db")
    assert contents(tmp_path / LIVE) == [[], [], []]


async def test_a_start_leaves_a_backup_that_is_being_made_alone(tmp_path):
    with scratch_file(tmp_path / "backup.db") as scratch:
        await start(tmp_path)
        assert scratch.exists()
    assert not scratch.parent.exists()
