"""The way to someone's direct messages. Discord wants them opened slowly, so each is opened once and remembered."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord
from aiolimiter import AsyncLimiter

from bot.services import direct_channels
from bot.services.repository import Repository
from bot.services.shut_channels import Obstacle
from bot.ui.discord_api.errors import remedy
from bot.values.rows import User

OPENED_A_SECOND = 0.75
"""Discord names no figure, so this is a guess."""
T = TypeVar("T")


class DirectMessages:
    def __init__(
        self, client: discord.Client, repository: Repository, burst: int, turn: Callable[[], Awaitable[None]]
    ) -> None:
        """``turn`` waits until any request may leave."""
        self._client, self._repository, self._turn = client, repository, turn
        self._pace = AsyncLimiter(burst, burst / OPENED_A_SECOND)
        self._reserved: set[int] = set()

    async def reserve(self, user: User) -> bool:
        """For a caller that must not wait on the pace: whether theirs can now be opened at once."""
        if user.discord_id not in self._reserved and self._pace.has_capacity():
            await self._pace.acquire()
            self._reserved.add(user.discord_id)
        return user.discord_id in self._reserved

    async def use(self, user: User, action: Callable[[int], Awaitable[T]]) -> T:
        """Do something with the id of their channel. It raises Discord's errors; only a message shows if it is open."""
        if known := await direct_channels.known(self._repository, user):
            try:
                return await action(known)
            except discord.NotFound as error:  # As when the database has moved to another application.
                if remedy(error) is not Obstacle.DELETED:
                    raise
        return await action(await self.open(user))

    async def open(self, user: User) -> int:
        if user.discord_id in self._reserved:
            self._reserved.remove(user.discord_id)
        else:
            await self._pace.acquire()
        await self._turn()
        channel = await self._client.create_dm(discord.Object(user.discord_id))
        await direct_channels.remember(self._repository, user, channel.id)
        return channel.id
