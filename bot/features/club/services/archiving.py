"""Archiving a thread a day after its game, or its lobby, has ended."""

from collections.abc import Awaitable, Callable

from bot.background.loop import Worker
from bot.features.club.store import finished_threads
from bot.services.events import GameChanged
from bot.services.repository import Repository, UnitOfWork
from bot.store import games
from bot.values.rows import Status

ARCHIVE_SECONDS = 86_400
_RETRY_SECONDS = 600
Archive = Callable[[int], Awaitable[bool]]
"""Archives a thread if it is the bot's own. False means that it is worth another try."""


class Archivist:
    def __init__(self, repository: Repository, archive: Archive) -> None:
        self._repository, self._archive = repository, archive
        self.worker = Worker("archive", self._step, repository.clock)
        repository.events.react(GameChanged, _note_end)
        repository.events.listen(finished_threads.ThreadFinished, lambda _: self._expect_a_thread())

    def _expect_a_thread(self) -> None:
        self.worker.wake(self._repository.clock() + ARCHIVE_SECONDS)

    async def _step(self) -> float | None:
        async with self._repository.database.read() as tx:
            if (earliest := await finished_threads.earliest(tx)) is None:
                return None
            thread, due_at = earliest
            if due_at > self._repository.clock():
                return due_at
            in_use = await games.in_channel(tx, thread)  # By a rematch, whose own end will bring it back here.
        done = in_use or await self._archive(thread)
        async with self._repository.work() as work:
            if done:
                await finished_threads.remove(work.tx, thread, due_at)
            else:
                await finished_threads.put(work.tx, thread, self._repository.clock() + _RETRY_SECONDS)
        return self._repository.clock()


async def _note_end(work: UnitOfWork, change: GameChanged) -> None:
    game = change.table.game
    if game.parent_id and game.status in (Status.OVER, Status.CANCELLED) and game.status != change.game_before.status:
        await finished_threads.put(work.tx, game.channel_id, change.table.now + ARCHIVE_SECONDS)
