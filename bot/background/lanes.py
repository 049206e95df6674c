"""Jobs that run side by side, one for each key, so that one which waits for Discord holds up no other."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable

from bot.background.loop import SteadyClock, Worker, backoff, wind_up

log = logging.getLogger(__name__)
Job = tuple[int, float, Callable[[], Awaitable[None]]]
"""A lane, the time from which its next job may run, and that job."""
_AT_ONCE = 16


class Lanes:
    """``next_jobs`` is asked again whenever a job ends. A lane whose job has failed rests for a while."""

    def __init__(
        self, name: str, next_jobs: Callable[[], Awaitable[Iterable[Job]]], clock: Callable[[], float]
    ) -> None:
        self.worker = Worker(name, self._dispatch, clock)
        self._next_jobs, self._clock, self._steady = next_jobs, clock, SteadyClock(clock)
        self._running: dict[int, asyncio.Task[None]] = {}
        self._failures: Counter[int] = Counter()
        self._resting: dict[int, float] = {}
        """Until when, by the steady clock."""

    def rest(self, lane: int, seconds: float) -> None:
        self._resting[lane] = max(self._resting.get(lane, 0), self._steady() + seconds)

    async def stop(self, patience: float) -> None:
        await wind_up(self._running.values(), patience)

    async def _dispatch(self) -> float | None:
        busy = set(self._running)  # Taken first: a job that ends during the question may still be in its answer.
        jobs, later = await self._next_jobs(), []
        now, steady = self._clock(), self._steady()
        self._resting = {lane: until for lane, until in self._resting.items() if until > steady}
        for lane, from_when, job in jobs:
            rest = self._resting.get(lane, steady) - steady
            if (due := max(from_when, now + rest)) > now:
                later.append(due)
            elif lane not in busy and len(self._running) < _AT_ONCE:
                self._running[lane] = asyncio.create_task(self._run(lane, job))
        return min(later, default=None)

    async def _run(self, lane: int, job: Callable[[], Awaitable[None]]) -> None:
        try:
            await job()
            del self._failures[lane]
        except Exception as error:
            self._failures[lane] += 1
            self.rest(lane, backoff(self._failures[lane]))
            log.warning("A job of the %s worker failed, and is tried again: %r", self.worker.name, error, exc_info=True)
        finally:
            del self._running[lane]
            self.worker.wake()
