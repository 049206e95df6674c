"""Keeping one busy user or server from delaying the others."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from cachetools import TTLCache
from discord.app_commands import Cooldown

from bot.background.loop import SteadyClock
from bot.limits import Limits
from bot.services.repository import TimeSource
from bot.values.callers import Caller
from render.words.language import Language

_MINUTE = 60
_AT_ONCE_FOR_A_USER, _AT_ONCE_FOR_A_SERVER = 3, 32
MOST_UNDER_WAY = 800
"""Interactions that have no reply yet. Each holds about 27 kB, and by then the next would wait for many seconds."""


class Throttle:
    """Discord's ids are unique across users and servers, so one table serves both."""

    def __init__(self, limits: Limits, clock: TimeSource) -> None:
        self._limits, self._clock = limits, SteadyClock(clock)
        self._windows: TTLCache[int, Cooldown] = TTLCache(100_000, _MINUTE, self._clock)
        self._under_way = 0
        self._running: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    def refusal(self, caller: Caller, lang: Language) -> str | None:
        """Count an interaction. What a user sends past their own limit does not use up their server's."""
        if self._under_way >= MOST_UNDER_WAY:
            return lang.say("I am still busy with other requests of that kind. Try again in a minute.")
        for_a_user, for_a_server = self._limits.commands_per_user, self._limits.commands_per_server
        if seconds := self._wait(caller.user.discord_id, for_a_user):
            return lang.say(
                "You have reached the limit of {most} commands a minute. Try again in {seconds} s; nothing changed.",
                most=for_a_user,
                seconds=seconds,
            )
        if seconds := not caller.private and self._wait(caller.guild_id, for_a_server):
            return lang.say(
                "This server has reached the limit of {most} commands a minute. "
                "Try again in {seconds} s; nothing changed.",
                most=for_a_server,
                seconds=seconds,
            )
        return None

    def _wait(self, key: int, most: int) -> int:
        return math.ceil(self._windows.setdefault(key, Cooldown(most, _MINUTE)).update_rate_limit(self._clock()) or 0)

    @asynccontextmanager
    async def turn(self, caller: Caller) -> AsyncIterator[None]:
        """Wait behind one's own earlier interactions, so that other people's go first."""
        user = self._running.setdefault(caller.user.discord_id, asyncio.Semaphore(_AT_ONCE_FOR_A_USER))
        server = self._running.setdefault(
            caller.guild_id or caller.channel_id, asyncio.Semaphore(_AT_ONCE_FOR_A_SERVER)
        )
        self._under_way += 1
        try:
            async with user, server:
                yield
        finally:
            self._under_way -= 1
