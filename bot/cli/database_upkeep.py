"""The command line's work on the database."""

import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import typer

from bot.config.errors import HostError
from bot.features.ratings.services import standings
from bot.services import audit
from bot.services.repository import Repository
from bot.store import backups, inspection
from bot.store.database import Database
from rules.wording import counted


@asynccontextmanager
async def _repository(path: Path, *, read_only: bool) -> AsyncIterator[Repository]:
    inspection.check_exists(path)
    database = Database(path)
    await (database.open_to_read() if read_only else database.open())
    try:
        yield Repository(database, time.time)
    finally:
        await database.close()


async def check(path: Path) -> None:
    async with backups.as_upgraded(path) as checked, _repository(checked, read_only=True) as repository:
        async with repository.database.read() as tx:
            faults, games = await inspection.file_faults(tx), await inspection.game_ids(tx)
        with typer.progressbar(games, label="Replaying games", file=sys.stderr, show_pos=True) as shown:
            faults += [f"game {game}: {fault}" for game in shown if (fault := await audit.fault(repository, game))]
    if checked != path:
        print(f"{path} is from an earlier release, so an upgraded copy was checked. `carolus run` upgrades the file.")
    if faults:
        print("\n".join(faults))
        raise HostError(
            f"{counted(len(faults), 'fault')} in {path}. End a damaged game with /carolus-admin, or restore."
        )
    print(f"{path} is sound, and {counted(len(games), 'game replays', 'games replay')}.")


async def rebuild_ratings(path: Path) -> None:
    async with _repository(path, read_only=False) as repository:
        print(f"The ratings are rebuilt from {counted(await standings.rebuild_ratings(repository), 'rated game')}.")
