"""Where a player is in the tutorial. The lessons need nothing stored, so they go on while the database is down."""

import logging

from bot.features.tutorial import store
from bot.game.table import Table
from bot.services.repository import Repository
from bot.store import people
from bot.store.errors import StorageError
from bot.values.callers import Caller

log = logging.getLogger(__name__)
END = "end"
"""The place after the last lesson."""


async def place(repository: Repository, caller: Caller) -> str | None:
    try:
        async with repository.database.read() as tx:
            return await store.place(tx, caller.user.discord_id)
    except StorageError as error:
        log.warning("A place in the tutorial was not read: %s", error)
        return None


async def note(repository: Repository, caller: Caller, reached: str) -> None:
    """Whoever has finished stays finished, also when they look at a lesson again."""
    if await place(repository, caller) in (reached, END):
        return
    try:
        async with repository.work() as work:
            person = await people.enrol(work.tx, caller.user, caller.guild_id)
            await store.put_place(work.tx, person.id, reached)
    except StorageError as error:
        log.warning("A place in the tutorial was not saved: %s", error)


async def awaits_a_newcomer(repository: Repository, table: Table) -> bool:
    """Whether the player to act has no turn in this game or in one that is over, and has not finished the tutorial."""
    person = table.acting.person if table.replayed and table.acting else None
    if not person or any(step.entry.player_id == person.id and step.is_turn for step in table.history.steps):
        return False
    async with repository.database.read() as tx:
        return not await store.has_reached_or_played(tx, person.id, END)
