"""When each server's daily puzzle is due.

A post is noted before it goes out, and carries a nonce that stands for its server and day. The note stays until the
post is known to have arrived, so that a later try can first look for it in the channel.
"""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from bot.background.lanes import Job, Lanes
from bot.features.puzzles.model import book
from bot.features.puzzles.model.levels import DailyPost
from bot.features.puzzles.store import puzzles
from bot.services.repository import Repository
from bot.values.nonces import nonce_for

log = logging.getLogger(__name__)
DAY = 86_400
RETRY_SECONDS = 60


class Delivery(Enum):
    POSTED = auto()
    FAILED = auto()
    """For now, so it is tried again."""
    REFUSED = auto()
    """That day's is left out."""
    CHANNEL_GONE = auto()


Send = Callable[[DailyPost, book.Entry, str], Awaitable[Delivery]]
"""Posts a puzzle with this nonce, unless the try at ``sending_since`` has arrived."""


async def channel(repository: Repository, guild_id: int) -> int | None:
    async with repository.database.read() as tx:
        return await puzzles.daily_channel(tx, guild_id)


async def post_in(repository: Repository, guild_id: int, channel_id: int | None, language: str | None = None) -> None:
    """None turns it off. The language is for a server that has set none."""
    async with repository.work() as work:
        await puzzles.put_daily_channel(work.tx, guild_id, channel_id, language, repository.clock())


class DailyPuzzles:
    def __init__(self, repository: Repository, send: Send) -> None:
        self._repository, self._send = repository, send
        self.lanes = Lanes("daily puzzles", self._jobs, repository.clock)
        repository.events.listen(puzzles.DailyChanged, lambda _: self.lanes.worker.wake())

    async def _jobs(self) -> list[Job]:
        async with self._repository.database.read() as tx:
            posts = await puzzles.next_daily_posts(tx, self._repository.clock())
        return [(post.guild_id, post.due_at, partial(self._post, post)) for post in posts]

    async def _post(self, post: DailyPost) -> None:
        now = self._repository.clock()
        due_at = post.due_at + (now - post.due_at) // DAY * DAY  # Days on which the bot was down are left out.
        day = int(due_at // DAY)
        tried_at = post.sending_since if due_at == post.due_at else None
        await self._put(post, due_at, tried_at or now)
        nonce = nonce_for(f"puzzle/{post.guild_id}/{day}")
        delivery = await self._send(replace(post, sending_since=tried_at), book.of_day(day), nonce)
        if delivery is Delivery.FAILED:
            self.lanes.rest(post.guild_id, RETRY_SECONDS)
            return
        await self._put(post, due_at + DAY)
        if delivery is Delivery.CHANNEL_GONE and await channel(self._repository, post.guild_id) == post.channel_id:
            log.info("The daily puzzle of server %d is off, because its channel is gone", post.guild_id)
            await post_in(self._repository, post.guild_id, None)

    async def _put(self, post: DailyPost, due_at: float, sending_since: float | None = None) -> None:
        async with self._repository.work() as work:
            await puzzles.put_daily_times(work.tx, post.guild_id, due_at, sending_since)
