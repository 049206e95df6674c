"""A clock through the real store, while the post that says that the game goes on is held up."""

import pytest

from bot.game import lobby, relocating, restoring
from bot.services.opening.new_game import Proposal, open_lobby
from bot.services.repository import Repository
from bot.store import outbox
from bot.store.database import Database
from bot.values.callers import Caller
from bot.values.rows import User

HOUR = 3600


@pytest.mark.parametrize(
    ("happening", "hours_left"),
    [(restoring.restore, 8), (lambda table: relocating.bring(table, 2, None), 5)],
    ids=["restored", "moved"],
)
async def test_only_the_time_of_the_delay_is_skipped(tmp_path, happening, hours_left):
    database, now = Database(tmp_path / "games.db"), 1000
    await database.open()
    try:
        repository = Repository(database, lambda: now)
        ada, berta = (Caller(User(n, str(n), str(n)), 1, 1) for n in (1, 2))
        await open_lobby(repository, ada, Proposal(2, pace=8 * HOUR))
        async with repository.change(berta) as table:
            lobby.join(table)
        async with repository.work() as work:
            await outbox.remove(work.tx, await outbox.waiting(work.tx))
        now += 3 * HOUR
        async with repository.change(None, table.game.id) as table:
            table.moderating = True
            happening(table)
        now += 20 * HOUR
        assert (await repository.look(None, table.game.id)).game.clock.left(now) == hours_left * HOUR
    finally:
        await database.close()
