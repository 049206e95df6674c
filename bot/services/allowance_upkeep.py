"""Forgetting what no longer counts towards anyone's allowance, and posting what it held back."""

from bot.background.loop import Worker
from bot.services import allowance
from bot.services.repository import Repository
from bot.store import draws
from bot.values.rows import GameId, PostKind

_AT_ONCE = 50


def worker(repository: Repository) -> Worker:
    async def step() -> float | None:
        now = repository.clock()
        async with repository.database.read() as tx:
            due = await draws.next_end(tx)
        if due is None or due > now:
            return due
        await _forget(repository, now)
        return now

    upkeep = Worker("allowances", step, repository.clock)
    repository.events.listen(
        draws.Drawn,
        lambda _: upkeep.wake(repository.clock() + allowance.THREAD_SECONDS),  # No draw ends sooner.
    )
    return upkeep


async def _forget(repository: Repository, now: float) -> None:
    async with repository.work() as work:
        for use, subject in await draws.remove_ended(work.tx, now, _AT_ONCE):
            if use == allowance.Use.HELD_POST:
                table = await repository.tables.get(work.tx, None, GameId(subject))
                if allowance.is_held_back(table):
                    async with work.saving(table):
                        table.post_board(PostKind.PICTURE)  # It pings the others if the seat is open.
