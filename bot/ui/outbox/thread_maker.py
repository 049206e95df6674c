"""Making the threads that are on order, each of them once.

Discord takes no nonce for a thread. So a thread's name ends in its order's number, and an order that has been tried
before looks for that name among the server's active threads before it asks again.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.background.lanes import Job, Lanes
from bot.services.ordered_games import Orders
from bot.services.repository import TimeSource
from bot.services.shut_channels import Obstacle
from bot.ui.discord_api import permissions
from bot.ui.discord_api.errors import FAILURES, Remedy, is_denial, remedy, retry_after
from bot.ui.messages.screens import MAX_OPTION, clip
from bot.ui.outbox.sender import Sender
from bot.ui.table import threads
from bot.values.orders import Order
from bot.values.rows import User
from render.words.language import ENGLISH

log = logging.getLogger(__name__)
_PAUSE_SECONDS = 10.0


class ThreadMaker:
    """Each server has a lane of its own, since Discord's limit on threads is for a server."""

    def __init__(self, client: discord.Client, orders: Orders, sender: Sender, clock: TimeSource) -> None:
        self._client, self._orders, self._sender = client, orders, sender
        self.lanes = Lanes("threads", self._jobs, clock)
        orders.watch(self.lanes.worker.wake)

    async def _jobs(self) -> list[Job]:
        """None until the servers are known. The worker must be woken then."""
        due = await self._orders.next_in_each_server() if self._client.is_ready() else []
        return [(order.guild_id, at, partial(self._attempt, order)) for at, order in due]

    async def _attempt(self, order: Order) -> None:
        guild = self._client.get_guild(order.guild_id)
        if guild and guild.unavailable:
            self.lanes.rest(order.guild_id, _PAUSE_SECONDS)
            return
        if (users := await self._orders.prepare(order)) is None:
            return
        try:
            made = await self._thread(guild, order, users) if guild else Obstacle.REMOVED
        except FAILURES as error:
            log.warning("order %s: its thread was not made: %r", order.key, error)
            if not is_denial(error):
                self.lanes.rest(order.guild_id, max(_PAUSE_SECONDS, retry_after(error)))
                return
            made = verdict if isinstance(verdict := remedy(error), Obstacle) else Obstacle.REFUSED
        if isinstance(made, Obstacle):
            await self._orders.refused(order, permissions.true_cause(made, guild))
            return
        if not await self._orders.fulfil(order, made.id):
            await self._archive(made)
        # discord.py repeats a request that a 5xx has answered, though Discord may have carried it out.
        for twin in await self._made_for(order, guild.threads if guild else []):
            if twin.id != made.id:
                await self._archive(twin)

    async def _thread(self, guild: discord.Guild, order: Order, users: Sequence[User]) -> discord.Thread | Obstacle:
        channel: object = guild.get_channel(order.channel_id)
        if channel is None:
            await self._sender.wait_for_turn()
            channel = await self._client.fetch_channel(order.channel_id)
        if not isinstance(channel, discord.TextChannel):
            return Obstacle.REFUSED
        if permissions.lacking(channel.permissions_for(guild.me), ENGLISH, in_thread=False, new_thread=True):
            return Obstacle.FORBIDDEN
        if order.tried_at is not None:
            await self._sender.wait_for_turn()
            if earlier := await self._made_for(order, await guild.active_threads()):
                return earlier[0]
        await self._orders.note_try(order)
        try:
            return await self._create(channel, threads.title(users), order)
        except discord.HTTPException as error:
            if remedy(error) is not Remedy.PLAINER:
                raise
            return await self._create(channel, threads.PLAIN_NAME, order)

    async def _create(self, channel: discord.TextChannel, title: str, order: Order) -> discord.Thread:
        name = clip(title, MAX_OPTION - len(_mark(order))) + _mark(order)
        await self._sender.wait_for_turn()
        return await threads.create(channel, name)

    async def _made_for(self, order: Order, among: Sequence[discord.Thread]) -> list[discord.Thread]:
        """A player's name may end like the mark, but then the thread holds their game."""
        own = self._client.user.id if self._client.user else None
        return [
            thread
            for thread in among
            if (thread.owner_id, thread.parent_id) == (own, order.channel_id)
            and thread.name.endswith(_mark(order))
            and await self._orders.is_unused(thread.id)
        ]

    async def _archive(self, thread: discord.Thread) -> None:
        """Deleting it would take Manage Threads. Its name goes, since erasure would never find it."""
        await self._sender.wait_for_turn()
        with suppress(*FAILURES):
            await thread.edit(name=threads.PLAIN_NAME, archived=True)


def _mark(order: Order) -> str:
    return f" · #{order.id}"
