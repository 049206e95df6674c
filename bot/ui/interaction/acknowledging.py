"""The first answer to an interaction, which Discord must have within three seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.ui.discord_api.errors import FAILURES, NETWORK_FAULTS, Code
from bot.ui.interaction import replies

log = logging.getLogger(__name__)
GRACE_SECONDS = 0.05
"""How long it may wait for a reply that would make it needless. The aim is to acknowledge within 100 ms."""


class Acknowledgement:
    """It is given once, by whichever comes first: ``give``, ``give_soon``'s timer, or ``give_as``."""

    def __init__(self, interaction: discord.Interaction, *, in_place: bool, description: str) -> None:
        self._interaction, self._in_place, self._description = interaction, in_place, description
        self._timer: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[bool] | None = None

    def give_soon(self) -> None:
        """Only for a request that does no harm if its player never hears of it."""
        self._timer = asyncio.get_running_loop().call_later(GRACE_SECONDS, self._begin)

    async def give(self) -> bool:
        """Whether Discord has it. If not, the player saw an error, so what they asked for must not happen."""
        return await self._begin()

    async def give_as(self, reply: Callable[[], Awaitable[object]]) -> bool:
        """Whether the reply itself has served. If it is too late for that, or fails, ``give`` is still owed."""
        if self._deferring or not self._timer:
            return False
        self._timer.cancel()
        try:
            await reply()
        except FAILURES as error:
            log.warning("Could not answer %s at once: %r", self._description, error)
            return False
        return True

    def _begin(self) -> asyncio.Task[bool]:
        if self._timer:
            self._timer.cancel()
        self._deferring = self._deferring or asyncio.create_task(self._defer())
        return self._deferring

    async def _defer(self) -> bool:
        for _ in range(2):
            try:
                await replies.defer(self._interaction, in_place=self._in_place)
            except discord.HTTPException as error:
                if error.code != Code.ALREADY_ACKNOWLEDGED:
                    log.warning("Could not acknowledge %s: %r", self._description, error)
                    return False
            except NETWORK_FAULTS as error:
                log.warning("Could not acknowledge %s: %r", self._description, error)
                continue
            return True
        return False
