"""SIGKILL during a first start, an upgrade, a backup and a restore: ``python -m tests.bench.chaos_upkeep``.

Each job runs in a forked child. Half of the kills come after a random share of the time that the job takes, which
reaches into SQLite's writes. The others come before a random one of its file operations, which are too close together
for a timer to fall between. What a kill leaves is then given to ``check``, to a start, and to a restore.
"""

import argparse
import asyncio
import io
import os
import random
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import closing, redirect_stderr, redirect_stdout
from itertools import count
from pathlib import Path
from unittest import mock

from bot.cli import database_upkeep
from bot.host.daily_backups import DAY, DailyBackups
from bot.store import backups, copies
from bot.store.database import Database

DATABASES = Path(__file__).parents[1] / "databases"
LIVE, SAVED = "carolus.db", "saved.db"
FILE_OPERATIONS = ("open", "os.rename", "os.remove", "os.mkdir", "os.rmdir", "sqlite3.connect")
LEFTOVERS = ("-journal", "partial", "incoming")


async def start(folder):
    database = Database(folder / LIVE)
    await database.open()
    await database.close()


async def back_up_daily(folder):
    database, now = Database(folder / LIVE), time.time()
    await database.open()
    daily = DailyBackups(database, 7, lambda: now)
    now += DAY
    await daily.step()
    await database.close()


def no_files(folder):
    pass


def old_backup_in_place(folder):
    shutil.copyfile(DATABASES / "schema-4.db", folder / LIVE)


def killed_bot_and_old_backup(folder):
    """The database's last change is only in its write-ahead log."""
    with tempfile.TemporaryDirectory() as name:
        running = Path(name)
        shutil.copyfile(DATABASES / "schema-13.db", running / LIVE)
        asyncio.run(start(running))
        with closing(sqlite3.connect(running / LIVE, isolation_level=None)) as connection:
            connection.execute("UPDATE identities SET name = name || ' the Younger'")
            shutil.copytree(running, folder, ignore=shutil.ignore_patterns("*.bak"), dirs_exist_ok=True)
    shutil.copyfile(DATABASES / "schema-4.db", folder / SAVED)


JOBS = {
    "first start": (no_files, start),
    "upgrade": (old_backup_in_place, start),
    "backup": (killed_bot_and_old_backup, lambda folder: backups.back_up(folder / LIVE, folder / SAVED)),
    "daily backup": (killed_bot_and_old_backup, back_up_daily),
    "restore": (killed_bot_and_old_backup, lambda folder: backups.restore(folder / LIVE, folder / SAVED)),
}


def contents(path):
    """What every schema has, from a file that SQLite finds sound."""
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)], f"{path.name} is damaged"
        queries = ("id, secret FROM games", "game_id, seq, body FROM log", "player_id, name FROM identities")
        return [sorted(connection.execute(f"SELECT {query}")) for query in queries]


def run_child(job, folder, *, seconds=None, operation=None):
    """Returns whether it was killed and, if not, how many file operations it made."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        operations = count(1)

        def watch(event, _):
            if event in FILE_OPERATIONS and next(operations) == operation:
                os.kill(os.getpid(), signal.SIGKILL)

        try:
            sys.addaudithook(watch)
            asyncio.run(job(folder))
            os.write(writer, str(next(operations) - 1).encode())
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
    os.close(writer)
    if seconds is not None:
        time.sleep(seconds)
        os.kill(child, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    with os.fdopen(reader) as pipe:
        made = int(pipe.read() or 0)
    assert status in (0, -signal.SIGKILL), "the job failed by itself"
    return not made, made


class Trial:
    """One job, with the files before it and the contents that it may leave."""

    def __init__(self, name, root):
        prepare, self.job = JOBS[name]
        self.root, self.before = root, root / "before"
        self.before.mkdir()
        prepare(self.before)
        probe = self.copy(self.before, "probe")
        self.whole = [contents(path) for path in probe.glob("*.db")] or [[[], [], []]]
        self.live = self.whole if name in ("first start", "restore") else [contents(probe / LIVE)]
        folder, began = self.copy(self.before, "killed"), time.monotonic()
        _, self.operations = run_child(self.job, folder)
        self.seconds = time.monotonic() - began

    def copy(self, folder, name):
        shutil.rmtree(self.root / name, ignore_errors=True)
        return shutil.copytree(folder, self.root / name)

    def kill(self, rng, *, timed):
        """A child that finishes first does not count."""
        while True:
            folder = self.copy(self.before, "killed")
            share = rng.random()
            moment = {"seconds": share * self.seconds} if timed else {"operation": 1 + int(share * self.operations)}
            if run_child(self.job, folder, **moment)[0]:
                return folder

    def faults(self, killed):
        for following in (self.check, self.start, self.restore):
            try:
                following(self.copy(killed, "next"))
            except Exception as error:
                yield f"{following.__name__}: {error}"

    def check(self, folder):
        if (folder / LIVE).exists() or (self.before / LIVE).exists():
            with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
                asyncio.run(database_upkeep.check(folder / LIVE))

    def start(self, folder):
        asyncio.run(start(folder))
        assert contents(folder / LIVE) in self.live, "the games are neither the old ones nor the new"
        for copy in [*folder.glob("*.bak"), *folder.glob(SAVED)]:
            assert contents(copy) in self.whole, f"{copy.name} is not whole"
        assert not (left := leftovers(folder, *LEFTOVERS)), f"left over: {left}"

    def restore(self, folder):
        backup = shutil.copyfile(DATABASES / "schema-1.db", self.root / "other.db")
        asyncio.run(backups.restore(folder / LIVE, backup))
        left = leftovers(folder, *LEFTOVERS, f"{LIVE}-")
        assert contents(folder / LIVE) == contents(backup), "the games are not the backup's"
        assert not left, f"left over: {left}"


def leftovers(folder, *marks):
    return [path.name for path in folder.iterdir() if any(mark in path.name for mark in marks)]


def run(name, kills, seed, *, until_a_fault=False):
    """Returns the counts, and what went wrong."""
    rng, counts, faults = random.Random(f"{seed} {name}"), Counter(), []
    with tempfile.TemporaryDirectory() as root:
        trial = Trial(name, Path(root))
        while counts["kills"] < kills and not (faults and until_a_fault):
            killed = trial.kill(rng, timed=counts["kills"] % 2 == 0)
            counts["kills"] += 1
            counts["left a journal"] += bool(leftovers(killed, f"{LIVE}-journal"))
            counts["left an unfinished copy"] += bool(leftovers(killed, "partial"))
            found = list(trial.faults(killed))
            counts["with a fault"] += bool(found)
            faults += [f"{name}, kill {counts['kills']}, then {fault}" for fault in found]
    return counts, faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100, help="for each of the five jobs")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-control", action="store_true", help="do not look for a fault that is put in on purpose")
    options, failed = parser.parse_args(), False
    for name in JOBS:
        counts, faults = run(name, options.kills, options.seed)
        print(f"{name}: {', '.join(f'{n} {what}' for what, n in counts.items())}", *faults, sep="\n  ", flush=True)
        failed |= bool(faults)
    if not options.no_control:
        with mock.patch.object(copies, "has_journal", return_value=False):
            _, faults = run("upgrade", 1000, options.seed, until_a_fault=True)
        faults = [fault for fault in faults if "readonly database" in fault]
        print(f"With journals never rolled back: {faults[0] if faults else 'NO FAULT WAS FOUND'}")
        failed |= not faults
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
