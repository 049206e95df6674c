"""Copying the database's file, so that a kill leaves no half of one, and the copies that are kept for a month."""

import glob
import re
import shutil
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import aiosqlite
from filelock import FileLock

SIDE_FILES = ("-journal", "-wal", "-shm")
"""What SQLite keeps beside a database. It plays them into whatever file has that name."""
_SCRATCH = ".carolus-partial"
KEPT_SECONDS = 30 * 86_400


def automatic_copy(database: Path, why: str, at: float) -> Path:
    """The name for a copy that the bot makes of its own accord, and later deletes."""
    return database.with_name(f"{database.name}.{why}.{int(at)}.bak")


def delete_old_copies(database: Path, now: float) -> float | None:
    """They hold names that may since have been erased. Returns when the next one is due to go."""
    due = []
    for path in database.parent.glob(f"{glob.escape(database.name)}.*.bak*"):
        if made := re.search(r"\.(?:schema-[0-9]+|replaced)\.([0-9]+)\.bak", path.name):
            if int(made[1]) + KEPT_SECONDS <= now:
                path.unlink()
            else:
                due.append(int(made[1]) + KEPT_SECONDS)
    return min(due, default=None)


def read_only(path: Path) -> aiosqlite.Connection:
    """Where a kill has left a journal, nothing can be read until SQLite has rolled it back, which is a write."""
    return aiosqlite.connect(f"{path.resolve().as_uri()}?mode={'rw' if has_journal(path) else 'ro'}", uri=True)


def has_journal(path: Path) -> bool:
    return Path(f"{path.resolve()}-journal").exists()


@contextmanager
def scratch_file(beside: Path) -> Iterator[Path]:
    """An empty private file, in a folder that goes afterwards with all that SQLite has put there.

    It is on the same disk, so that it can be renamed, and because in a container no other place has the room.
    """
    clear_scratch(beside.parent)
    with (
        tempfile.TemporaryDirectory(_SCRATCH, f"{beside.name}.", beside.parent, ignore_cleanup_errors=True) as folder,
        FileLock(Path(folder) / "in-use", thread_local=False),
    ):
        (scratch := Path(folder) / "copy.db").touch(mode=0o600)  # It will hold the secrets behind the dice.
        yield scratch


def clear_scratch(folder: Path) -> None:
    """Delete what killed processes have left. One that is still at work holds its lock."""
    for path in folder.glob(f"*{_SCRATCH}*"):
        with suppress(OSError):
            if path.is_dir():
                with FileLock(path / "in-use", timeout=0):
                    pass
                shutil.rmtree(path)
            else:
                path.unlink()


def put_in_place(scratch: Path, target: Path) -> None:
    """``target`` is the old file until one rename makes it the new one."""
    for suffix in SIDE_FILES:
        Path(f"{target}{suffix}").unlink(missing_ok=True)
    scratch.replace(target)


async def copy_database(source: Path, target: Path, vet: Callable[[Path], Awaitable[None]] | None = None) -> None:
    """Copy one consistent moment, also while the bot is writing.

    ``target`` appears whole or not at all: ``vet`` is given the copy first, and may raise.
    """
    with scratch_file(target) as scratch:
        async with (
            read_only(source) as original,
            aiosqlite.connect(scratch) as copy,
        ):
            await original.backup(copy)
            await copy.execute_fetchall("PRAGMA journal_mode = DELETE")  # One file, with no log beside it.
        if vet:
            await vet(scratch)
        put_in_place(scratch, target)
