"""Background work that sleeps until it is due, and outlives its own faults."""

import asyncio
import contextlib
import logging
import math
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

log = logging.getLogger(__name__)
Idle = Callable[[Coroutine[Any, Any, None]], Awaitable[None]]
"""Awaits a worker's sleep. The simulator needs to be told which waits are idle."""


def backoff(failures: int) -> float:
    """Seconds to wait after so many failures in a row: 1, 2, 4 … up to a minute."""
    return float(min(2 ** min(failures - 1, 6), 60))


async def wind_up(running: Iterable[asyncio.Task[None]], patience: float) -> None:
    """Give tasks so many seconds to finish, and cancel those that have not."""
    if tasks := list(running):
        await asyncio.wait(tasks, timeout=patience)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


class SteadyClock:
    """Goes on as its clock does, but is never set back. It is for pauses that are kept in memory alone."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._latest = self._set_back = 0.0

    def __call__(self) -> float:
        now = self._clock()
        self._set_back += max(0, self._latest - now)
        self._latest = now
        return now + self._set_back


class Worker:
    """Calls ``step``, which returns the time when it next has work, if it knows of any."""

    def __init__(self, name: str, step: Callable[[], Awaitable[float | None]], clock: Callable[[], float]) -> None:
        self.name, self._step, self._clock = name, step, clock
        self._woken = asyncio.Event()
        self.until = math.inf
        """When its sleep ends, unless it is woken."""

    def wake(self, by: float = 0.0) -> None:
        """See to it that the next step comes no later than this time."""
        if by < self.until:
            self._woken.set()

    async def run(self, idle: Idle) -> None:
        failures = 0
        while True:
            self._woken.clear()
            self.until = math.inf
            try:
                due, failures = await self._step(), 0
            except Exception:
                failures += 1
                log.exception("The %s worker failed; it restarts in %.0f s", self.name, backoff(failures))
                due = self._clock() + backoff(failures)
                self._woken.clear()
            self.until = math.inf if due is None else due
            if self.until > self._clock():
                await idle(self._sleep(due))

    async def _sleep(self, due: float | None) -> None:
        with contextlib.suppress(TimeoutError):
            # The extra millisecond keeps rounding from waking the worker just before its time.
            async with asyncio.timeout(None if due is None else due - self._clock() + 0.001):
                await self._woken.wait()
