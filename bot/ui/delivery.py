"""Emptying the outbox: in order within a game, and with no game blocking another."""

import asyncio
import logging
from collections import Counter
from collections.abc import Iterable

import discord

from bot.fair_queue import FairQueue
from bot.store import outbox
from bot.store.errors import StorageError
from bot.store.rows import GameId, PostKind
from bot.tables import posting
from bot.tables.hall import Hall
from bot.tables.posting import Due, Receipt
from bot.tables.table import Table
from bot.ui import posts
from bot.ui.courier import Courier, UndeliverableError
from bot.ui.desk import NETWORK_FAULTS
from bot.workers import Worker, backoff

log = logging.getLogger(__name__)
AT_ONCE = 32
PROBE_SECONDS = 3600.0
"""How often a parked game is tried when nobody touches it."""
_RETRY_SECONDS = 10.0
"""How soon it is tried again when somebody does."""


def _urgent(kinds: Iterable[PostKind]) -> bool:
    return any(kind is not PostKind.REMINDER for kind in kinds)


class Delivery:
    """The outbox is the truth. What is kept here only decides when each game's rows are tried."""

    def __init__(self, hall: Hall, courier: Courier) -> None:
        self._hall, self._courier = hall, courier
        self.worker = Worker("outbox", self._dispatch, hall.clock)
        self._queue = FairQueue()
        self._sending: dict[GameId, asyncio.Task[None]] = {}
        self._offered_meanwhile: set[GameId] = set()
        self._resting: dict[GameId, tuple[float, int]] = {}
        self._failures: Counter[GameId] = Counter()
        self._unrecorded: dict[GameId, tuple[Due, Receipt]] = {}
        """Posts that Discord has, but that could not be struck from the outbox yet."""
        self._loaded = False
        self._stalled_since: float | None = None
        """Since when posts have been waiting with not one getting through."""

    def notice(self, table: Table) -> None:
        game, now = table.game, self._hall.clock()
        if table.new_posts:
            self._offer(game.id, game.guild_id, urgent=_urgent(post.kind for post in table.new_posts))
        elif (
            table.caller
            and game.parked
            and self._resting.get(game.id, (0, 0))[0] < now + PROBE_SECONDS - _RETRY_SECONDS
        ):
            self._offer(game.id, game.guild_id, urgent=True)

    def stalled_for(self) -> float:
        return self._hall.clock() - self._stalled_since if self._stalled_since else 0

    async def stop(self, patience: float) -> None:
        """Let the posts in flight finish, so that the next start need not repeat them."""
        if tasks := list(self._sending.values()):
            await asyncio.wait(tasks, timeout=patience)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def _offer(self, game_id: GameId, guild_id: int, *, urgent: bool) -> None:
        self._resting.pop(game_id, None)
        self._stalled_since = self._stalled_since or self._hall.clock()
        self._queue.put(game_id, guild_id, urgent=urgent)
        self.worker.wake()

    async def _load(self) -> None:
        """Parked games are tried a second apart: Discord bans a bot that draws 10,000 refusals in ten minutes."""
        async with self._hall.database.read() as tx:
            waiting = await outbox.waiting(tx)
        for game_id, guild_id, kind, parked in waiting:
            if parked:
                self._resting.setdefault(game_id, (self._hall.clock() + len(self._resting), guild_id))
            else:
                self._offer(game_id, guild_id, urgent=_urgent([kind]))
        self._loaded = True

    async def _dispatch(self) -> float | None:
        if not self._loaded:
            await self._load()
        now = self._hall.clock()
        for game_id, guild_id in [(game, guild) for game, (until, guild) in self._resting.items() if until <= now]:
            self._offer(game_id, guild_id, urgent=game_id in self._failures)  # A mere probe can wait.
        while self._queue and len(self._sending) < AT_ONCE:
            game_id, guild_id = self._queue.take()
            if game_id in self._sending:
                self._offered_meanwhile.add(game_id)
            else:
                self._sending[game_id] = asyncio.create_task(self._attempt(game_id, guild_id))
        return min((until for until, _ in self._resting.values()), default=None)

    async def _attempt(self, game_id: GameId, guild_id: int) -> None:
        rest = 0.0
        try:
            rest = await self._send_next(game_id)
            del self._failures[game_id]
            self._stalled_since = (
                self._hall.clock() if self._queue or self._failures or len(self._sending) > 1 else None
            )
        except Exception as error:
            self._failures[game_id] += 1
            rest = backoff(self._failures[game_id])
            expected = isinstance(error, (discord.DiscordException, StorageError, *NETWORK_FAULTS))
            level = logging.WARNING if expected else logging.ERROR
            log.log(
                level,
                "game %s: its post failed and is tried in %.0f s: %r",
                game_id,
                rest,
                error,
                exc_info=not expected,
            )
        finally:
            del self._sending[game_id]
        if game_id in self._offered_meanwhile:
            self._offered_meanwhile.remove(game_id)
            self._offer(game_id, guild_id, urgent=True)
        elif rest:
            self._resting[game_id] = self._hall.clock() + rest, guild_id
        self.worker.wake()

    async def _send_next(self, game_id: GameId) -> float:
        """Send a game's oldest post. Returns how long to leave the game alone."""
        if game_id not in self._unrecorded:
            due = await posting.next_due(self._hall, game_id)
            if due is None:
                return 0
            try:
                await self._courier.check_membership(self._hall, due)
                letter = posts.write(due)
                self._unrecorded[game_id] = due, (await self._courier.carry(due, letter) if letter else Receipt())
            except UndeliverableError as obstacle:
                log.warning("%r: its posts are parked, because %s", due.table.game, obstacle)
                await posting.park(self._hall, due, str(obstacle))
                return PROBE_SECONDS
        due, receipt = self._unrecorded[game_id]
        await posting.sent(self._hall, due, receipt)
        del self._unrecorded[game_id]
        if due.later:
            self._offer(game_id, due.table.game.guild_id, urgent=_urgent(post.kind for post in due.later))
        return 0
