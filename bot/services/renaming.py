"""Taking players' names off threads. It is tried until it works, apart from the games' posts."""

from collections.abc import Awaitable, Callable

from bot.background.loop import Worker
from bot.game.table import Table
from bot.services.repository import Repository
from bot.store import games, renamings

_FIRST_PAUSE, _LONGEST_PAUSE = 60, 86_400
Rename = Callable[[Table, int | None], Awaitable[bool]]
"""Renames a game's thread, or one that it has left. False means that it is worth another try."""


class Renamer:
    def __init__(self, repository: Repository, rename: Rename) -> None:
        self._repository, self._rename = repository, rename
        self.worker = Worker("rename", self._step, repository.clock)
        repository.events.listen(renamings.RenamingAdded, lambda _: self.worker.wake())

    async def _step(self) -> float | None:
        repository = self._repository
        async with repository.database.read() as tx:
            if (due := await renamings.earliest(tx)) is None:
                return None
            if due.due_at > repository.clock():
                return due.due_at
            (table,) = await repository.tables.for_list(tx, filter(None, [await games.get(tx, due.game_id)]))
        done = await self._rename(table, due.left_thread or None)
        async with repository.work() as work:
            if done:
                await renamings.remove(work.tx, due)
            else:
                pause = min(_FIRST_PAUSE * 2**due.failures, _LONGEST_PAUSE)
                await renamings.put_off(work.tx, due, repository.clock() + pause)
        return repository.clock()
