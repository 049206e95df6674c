"""Emptying the outbox: in order within a game, and with no game blocking another."""

import asyncio
import logging
import math
from collections import Counter
from collections.abc import Iterable
from contextlib import AsyncExitStack
from weakref import WeakValueDictionary

import discord

from bot.background.fair_queue import FairQueue
from bot.background.loop import SteadyClock, Worker, backoff, wind_up
from bot.game.telling import Due, Receipt
from bot.services import sending, shut_channels
from bot.services.events import ParkedGameVisited, TableSaved
from bot.services.repository import Repository
from bot.services.shut_channels import Obstacle
from bot.store.errors import StorageError
from bot.ui.discord_api.errors import FAILURES, bars_everything, is_denial, remedy, retry_after
from bot.ui.outbox import compose, direct_reminders
from bot.ui.outbox.sender import Sender
from bot.values.rows import Game, GameId, Person, PlayerId, PostKind

log = logging.getLogger(__name__)
AT_ONCE, _MOST_HELD_UP = 32, 96
_HELD_UP_SECONDS = 5.0
"""A post that takes longer is waiting for a rate limit. It goes on waiting, and makes room for another game's."""
PROBE_SECONDS = 3600.0
"""How often a parked game is tried when nobody touches it."""
_PROBE_UNKNOWN_SECONDS = 300.0
"""The same where the cause is unknown, and so may pass by itself."""
_RETRY_SECONDS = 10.0
"""How soon it is tried again when somebody does touch it."""
_DENIALS = 7
"""A denial with no known cause parks a game once its post has failed so often, which takes a minute."""


def _urgent(kinds: Iterable[PostKind]) -> bool:
    return any(kind not in (PostKind.REMINDER, PostKind.ACCESS) for kind in kinds)


class Scheduler:
    """The outbox is the truth. What is kept here only decides when each game's rows are tried."""

    def __init__(self, repository: Repository, sender: Sender) -> None:
        self._repository, self._sender = repository, sender
        self._clock = SteadyClock(repository.clock)
        self.worker = Worker("outbox", self._dispatch, self._clock)
        repository.events.listen(TableSaved, self._notice)
        repository.events.listen(ParkedGameVisited, self._notice)
        self._queue = FairQueue()
        self._sending: dict[GameId, asyncio.Task[None]] = {}
        self._brisk_until: dict[GameId, float] = {}
        """For each of those, when it counts as held up."""
        self._barred_until = 0.0
        self._not_before: dict[GameId, float] = {}
        """What a 429 has asked for: this for one game, and the line above for all. No new post cuts it short."""
        self._offered_meanwhile: set[GameId] = set()
        self._resting: dict[GameId, tuple[float, int]] = {}
        self._failures: Counter[GameId] = Counter()
        self._refused_at: dict[GameId, float] = {}
        self._unrecorded: dict[GameId, tuple[Due, Receipt]] = {}
        """Posts that Discord has, but that could not be struck from the outbox yet."""
        self._reminding: WeakValueDictionary[PlayerId, asyncio.Lock] = WeakValueDictionary()
        self._loaded = False
        self._stalled_since: float | None = None
        """Since when posts have been waiting with not one getting through."""

    def _notice(self, event: TableSaved | ParkedGameVisited) -> None:
        table = event.table
        game, now = table.game, self._clock()
        if table.new_posts:
            self._offer(game.id, game.guild_id, urgent=_urgent(post.kind for post in table.new_posts))
        elif game.parked and table.caller and self._refused_at.get(game.id, 0) + _RETRY_SECONDS < now:
            self._offer(game.id, game.guild_id, urgent=True)
        elif game.parked:
            self._try_by(now + PROBE_SECONDS, game.id, game.guild_id)

    async def probe(self, guild_id: int, channel_id: int | None = None) -> None:
        """Something has changed in a channel, or in the whole server, so try its parked games."""
        parked = await shut_channels.parked_in(self._repository, guild_id, channel_id)
        self._probe_in_turn((game_id, guild_id) for game_id in parked)

    def stalled_for(self) -> float:
        return self._clock() - self._stalled_since if self._stalled_since else 0

    async def stop(self, patience: float) -> None:
        """Let the posts in flight finish, so that the next start need not repeat them."""
        await wind_up(self._sending.values(), patience)

    def _offer(self, game_id: GameId, guild_id: int, *, urgent: bool) -> None:
        self._resting.pop(game_id, None)
        self._stalled_since = self._stalled_since or self._clock()
        self._queue.put(game_id, guild_id, urgent=urgent)
        self.worker.wake()

    def _try_by(self, latest: float, game_id: GameId, guild_id: int) -> None:
        self._resting[game_id] = min(latest, self._resting.get(game_id, (math.inf, 0))[0]), guild_id
        self.worker.wake(latest)

    def _probe_in_turn(self, to_probe: Iterable[tuple[GameId, int]]) -> None:
        """A second apart: Discord bans a bot that draws 10,000 refusals in ten minutes."""
        for seconds, (game_id, guild_id) in enumerate(to_probe):
            self._try_by(self._clock() + seconds, game_id, guild_id)

    async def _load(self) -> None:
        to_probe = await shut_channels.all_parked(self._repository)
        for game_id, guild_id, kind, is_parked in await sending.waiting(self._repository):
            if is_parked:
                to_probe[game_id] = guild_id
            else:
                self._offer(game_id, guild_id, urgent=_urgent([kind]))
        self._probe_in_turn(to_probe.items())
        self._loaded = True

    async def _dispatch(self) -> float | None:
        if not self._loaded:
            await self._load()
        now = self._clock()
        if now < self._barred_until:
            return self._barred_until
        for game_id, guild_id in [(game, guild) for game, (until, guild) in self._resting.items() if until <= now]:
            self._offer(game_id, guild_id, urgent=game_id in self._failures)  # A mere probe can wait.
        brisk = self._brisk_until = {game: until for game, until in self._brisk_until.items() if until > now}
        while self._queue and len(brisk) < AT_ONCE and len(self._sending) < AT_ONCE + _MOST_HELD_UP:
            game_id, guild_id = self._queue.take()
            if game_id in self._sending:
                self._offered_meanwhile.add(game_id)
            elif self._not_before.get(game_id, 0) > now:
                self._try_by(self._not_before[game_id], game_id, guild_id)
            else:
                self._not_before.pop(game_id, None)
                brisk[game_id] = now + _HELD_UP_SECONDS
                self._sending[game_id] = asyncio.create_task(self._attempt(game_id, guild_id))
        return min(
            [*(until for until, _ in self._resting.values()), *(brisk.values() if self._queue else ())], default=None
        )

    async def _attempt(self, game_id: GameId, guild_id: int) -> None:
        try:
            rest = await self._send_next(game_id)
            del self._failures[game_id]
            self._stalled_since = self._clock() if self._queue or self._failures or len(self._sending) > 1 else None
        except Exception as error:
            rest = self._note_failure(game_id, error)
        finally:
            del self._sending[game_id]
            self._brisk_until.pop(game_id, None)
        if game_id in self._offered_meanwhile:
            self._offered_meanwhile.remove(game_id)
            self._offer(game_id, guild_id, urgent=True)
        elif rest:
            self._try_by(self._clock() + rest, game_id, guild_id)
        self.worker.wake()

    def _note_failure(self, game_id: GameId, error: Exception) -> float:
        """Returns how long to leave the game alone."""
        self._failures[game_id] += 1
        rest = max(backoff(self._failures[game_id]), retry_after(error))
        if wait := retry_after(error):
            self._not_before[game_id] = self._clock() + wait
        if bars_everything(error):
            self._barred_until = self._not_before[game_id]
        expected = isinstance(error, (discord.DiscordException, StorageError, *FAILURES))
        level = logging.WARNING if expected else logging.ERROR
        log.log(
            level, "game %s: its post failed and is tried in %.0f s: %r", game_id, rest, error, exc_info=not expected
        )
        return rest

    async def _send_next(self, game_id: GameId) -> float:
        """Send a game's oldest post. Returns how long to leave the game alone."""
        async with AsyncExitStack() as stack:
            due = None if game_id in self._unrecorded else await sending.next_due(self._repository, game_id)
            if due and (person := direct_reminders.recipient(due)):
                # One of a player's games at a time, since the first one's message may speak for the others.
                await stack.enter_async_context(self._reminding.setdefault(person.id, asyncio.Lock()))
                due = await sending.next_due(self._repository, game_id)
            if game_id not in self._unrecorded:
                if due is None:
                    return await self._look_in(game_id)
                if rest := await self._deliver(due):
                    return rest
        due, receipt = self._unrecorded[game_id]
        await sending.sent(self._repository, due, receipt)
        del self._unrecorded[game_id]
        self._refused_at.pop(game_id, None)
        if due.later:
            self._offer(game_id, due.table.game.guild_id, urgent=_urgent(post.kind for post in due.later))
        return 0

    async def _deliver(self, due: Due) -> float:
        """If Discord refuses it for a cause that lasts, park its game and return how long to leave that alone."""
        try:
            due = await self._checked(due)
            letter, others = compose.write(due), []
            if letter and letter.direct and letter.pings and (person := direct_reminders.recipient(due)):
                others = await self._other_reminders(person, due)
                letter = direct_reminders.joined(letter, person, [due, *others]) if others else letter
            receipt = await self._sender.carry(due, letter) if letter else Receipt()
        except discord.HTTPException as error:
            if not (obstacle := self._obstacle(due.table.game, error)):
                raise
            log.warning("%r: its posts are parked (%s): %s", due.table.game, obstacle, error.text[:200])
            await sending.park(self._repository, due, obstacle)
            return self._note_refusal(due.table.game.id, obstacle)
        # If the direct message failed, each of the others has still to be posted in its own channel.
        for told in [due, *([] if receipt.in_channel else others)]:
            self._unrecorded[told.table.game.id] = told, receipt
        return 0

    async def _checked(self, due: Due) -> Due:
        """The same post, once it is known whether its players are still there."""
        if await self._sender.check_membership(self._repository, due):
            return await sending.next_due(self._repository, due.table.game.id) or due
        return due

    async def _other_reminders(self, person: Person, first: Due) -> list[Due]:
        """Those that can share this one's direct message. Each has passed every check that it would alone."""
        others: list[Due] = []
        for game_id in await sending.reminding(self._repository, person.id):
            if game_id == first.table.game.id or game_id in self._unrecorded:
                continue
            due = await sending.next_due(self._repository, game_id)
            if not (due and direct_reminders.recipient(due)):
                continue
            if not direct_reminders.fit(person, [first, *others, due]):
                break
            letter = compose.write(due := await self._checked(due))
            if (
                letter
                and letter.direct
                and person.user
                and [u.discord_id for u in letter.pings] == [person.user.discord_id]
            ):
                others.append(due)
        return others

    async def _look_in(self, game_id: GameId) -> float:
        """A game that an event has parked has no post to try, so it gets one when its channel looks open again."""
        game = await shut_channels.parked_game(self._repository, game_id)
        if game is None:
            self._refused_at.pop(game_id, None)
            return 0
        try:
            obstacle = Obstacle.LOCKED if await self._sender.is_locked(game.channel_id) else None
        except discord.HTTPException as error:
            if not (obstacle := self._obstacle(game, error)):
                raise
        if obstacle in (Obstacle.DELETED, Obstacle.LOCKED):  # The others say less than the event may have.
            await shut_channels.obstruct(self._repository, game.guild_id, game.channel_id, obstacle)
        if obstacle:
            return self._note_refusal(game_id, obstacle)
        await shut_channels.knock(self._repository, game_id)
        return 0

    def _obstacle(self, game: Game, error: discord.HTTPException) -> Obstacle | None:
        if isinstance(verdict := remedy(error), Obstacle):
            return self._sender.true_cause(verdict, game.guild_id)
        lasting = game.parked == Obstacle.REFUSED or self._failures[game.id] + 1 >= _DENIALS
        return Obstacle.REFUSED if is_denial(error) and lasting else None

    def _note_refusal(self, game_id: GameId, obstacle: Obstacle) -> float:
        self._refused_at[game_id] = self._clock()
        return _PROBE_UNKNOWN_SECONDS if obstacle is Obstacle.REFUSED else PROBE_SECONDS
