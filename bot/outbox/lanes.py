"""When each lane has its turn: servers in rotation, and with no lane blocking another."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord

from bot.background.fair_queue import FairQueue
from bot.background.loop import SteadyClock, backoff, wind_up
from bot.store.errors import StorageError
from bot.ui.discord_api.errors import FAILURES, bars_everything, retry_after

log = logging.getLogger(__name__)
AT_ONCE, _MOST_HELD_UP = 32, 96
_HELD_UP_SECONDS = 5.0
"""A post that takes longer is waiting for a rate limit. It goes on waiting, and makes room for another lane's."""


@dataclass(slots=True)
class Lane:
    name: str
    party: int
    chore: bool
    urgent: bool = False
    failures: int = 0
    refused_at: float = -math.inf
    not_before: float = 0
    """What a 429 has asked for. No new post cuts it short."""
    offered_meanwhile: bool = False


class Lanes:
    """The store is the truth. What is kept here only decides when each lane is tried."""

    def __init__(
        self, serve: Callable[[Lane], Awaitable[float | None]], wake: Callable[[float], None], clock: SteadyClock
    ) -> None:
        """``serve`` returns how long to leave a lane alone, or None if it is empty. ``wake`` asks for ``dispatch``."""
        self._serve, self._wake, self._clock = serve, wake, clock
        self.known: dict[str, Lane] = {}
        self._queue = FairQueue[str]()
        self._resting: dict[str, float] = {}
        self._sending: dict[str, asyncio.Task[None]] = {}
        self._held_up_from: dict[str, float] = {}
        """For those that are sending, and are not held up yet."""
        self._barred_until = 0.0
        self._unanswered: set[str] = set()
        self._stalled_since: float | None = None
        """Since when messages have been waiting with not one getting through."""

    def offer(self, lane: Lane) -> None:
        self._resting.pop(lane.name, None)
        if lane.name in self._sending:
            lane.offered_meanwhile = True
            return
        if not lane.chore:
            self._unanswered.add(lane.name)
            self._stalled_since = self._stalled_since or self._clock()
        self._queue.put(lane.name, lane.party, urgent=lane.urgent)
        self._wake(0)

    def offer_within(self, seconds: float, lane: Lane) -> None:
        if seconds <= 0:
            self.offer(lane)
        else:
            self._resting[lane.name] = min(self._clock() + seconds, self._resting.get(lane.name, math.inf))
            self._wake(self._resting[lane.name])

    def offer_again(self, party: int | None) -> None:
        """This party's lanes that are being tried just now."""
        for lane in (self.known[name] for name in self._sending):
            lane.offered_meanwhile |= lane.party == party

    def stalled_for(self) -> float:
        return self._clock() - self._stalled_since if self._stalled_since else 0

    async def stop(self, patience: float) -> None:
        await wind_up(self._sending.values(), patience)

    def dispatch(self) -> float | None:
        """Start what can be started. Returns when to do so again."""
        now = self._clock()
        if now < self._barred_until:
            return self._barred_until
        for name in [name for name, until in self._resting.items() if until <= now]:
            self.offer(self.known[name])
        active = self._held_up_from = {name: at for name, at in self._held_up_from.items() if at > now}
        while self._queue and len(active) < AT_ONCE and len(self._sending) < AT_ONCE + _MOST_HELD_UP:
            lane = self.known.get(self._queue.take()[0])
            if lane is None or lane.name in self._sending:  # It was queued twice, once as urgent.
                continue
            if lane.not_before > now:
                self.offer_within(lane.not_before - now, lane)
            else:
                active[lane.name] = now + _HELD_UP_SECONDS
                self._sending[lane.name] = asyncio.create_task(self._run(lane))
        return min([*self._resting.values(), *(active.values() if self._queue else ())], default=None)

    async def _run(self, lane: Lane) -> None:
        try:
            rest = await self._serve(lane)
        except Exception as error:
            rest = self._note_failure(lane, error)
        else:
            lane.failures = 0
            if lane.name in self._unanswered:
                self._unanswered.remove(lane.name)
                self._stalled_since = self._clock() if self._unanswered else None
        finally:
            del self._sending[lane.name]
            self._held_up_from.pop(lane.name, None)
        if lane.offered_meanwhile:
            lane.offered_meanwhile = False
            self.offer(lane)
        elif rest is not None:
            self.offer_within(rest, lane)
        elif lane.name not in self._resting:
            del self.known[lane.name]
        self._wake(0)

    def _note_failure(self, lane: Lane, error: Exception) -> float:
        """Returns how long to leave the lane alone."""
        lane.failures += 1
        rest = max(backoff(lane.failures), retry_after(error))
        lane.not_before = self._clock() + retry_after(error)
        if bars_everything(error):
            self._barred_until = lane.not_before
        expected = isinstance(error, (discord.DiscordException, StorageError, *FAILURES))
        level = logging.WARNING if expected else logging.ERROR
        log.log(level, "%s: its post failed and is tried in %.0f s: %r", lane.name, rest, error, exc_info=not expected)
        return rest
