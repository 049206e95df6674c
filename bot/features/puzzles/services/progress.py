"""Handing a player puzzles, and noting how they fare."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from bot.features.puzzles import store
from bot.features.puzzles.model import book
from bot.features.puzzles.model.levels import Standing, Try, level_after
from bot.services.repository import Repository
from bot.store import people
from bot.values.callers import Caller


@dataclass(frozen=True, slots=True)
class Progress:
    level: int
    solved: int

    @classmethod
    def after(cls, tries: Sequence[Try]) -> "Progress":
        return cls(level_after(tries), sum(tried.standing.is_solved for tried in tries))


async def choose(repository: Repository, caller: Caller, *, another: bool) -> book.Entry:
    async with repository.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        tries = await store.tries(tx, player) if player else []
    if not another and (entry := book.left_open(tries)):
        return entry
    return book.next_for(tries, random.Random())


async def note(repository: Repository, caller: Caller, entry: book.Entry, step: Standing) -> Progress:
    async with repository.work() as work:
        player = await people.known_or_enrolled(work.tx, caller.user, caller.guild_id)
        tries = {tried.puzzle: tried for tried in await store.tries(work.tx, player)}
        before = tries.get(entry.id)
        tries[entry.id] = Try(entry.id, entry.level, before.standing.then(step) if before else step)
        if tries[entry.id] != before:
            await store.put_try(work.tx, player, tries[entry.id])
    return Progress.after(list(tries.values()))
