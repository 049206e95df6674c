"""The kinds of post that make a thread and rename one.

Discord takes no nonce for a thread. So a thread's name ends in its order's number, and an order that has been tried
before looks for that name among the server's active threads before it asks again.
"""

from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.outbox.kinds import Attempt, Done, Kind, Refusal, ShutError, Wait
from bot.services.opening import ordered_games
from bot.services.opening.ordered_games import WhyNot
from bot.services.repository import UnitOfWork
from bot.services.shut_channels import Obstacle
from bot.store import games
from bot.ui.discord_api import permissions
from bot.ui.discord_api.errors import FAILURES, Remedy, remedy
from bot.ui.messages.screens import MAX_OPTION, clip
from bot.ui.table import threads
from bot.values.orders import Order
from bot.values.rows import PostKind, User
from render.words.language import ENGLISH

_OUTAGE_SECONDS = 10.0


async def _make(attempt: Attempt) -> Wait | None:
    repository, client = attempt.repository, attempt.sender.client
    await client.wait_until_ready()
    if (order := await ordered_games.of_post(repository, attempt.post)) is None:
        return None
    guild = client.get_guild(order.guild_id)
    if pause := _OUTAGE_SECONDS if guild and guild.unavailable else await ordered_games.pause(repository, order):
        return Wait(pause)
    users = await ordered_games.prepare(repository, order)
    if isinstance(users, WhyNot):
        raise ShutError(users)
    if users is None:
        return None
    if guild is None:
        raise ShutError(Obstacle.REMOVED)
    if (made := await _thread(attempt, guild, order, users)) is None:
        return Wait(0)
    users = await ordered_games.fulfil(repository, order, made.id)
    if not isinstance(users, list):
        await _archive(attempt, made)
    # discord.py repeats a request that a 5xx has answered, though Discord may have carried it out.
    for twin in await _made_for(attempt, order, guild.threads):
        if twin.id != made.id:
            await _archive(attempt, twin)
    return Wait(0) if isinstance(users, WhyNot) else None


async def _thread(attempt: Attempt, guild: discord.Guild, order: Order, users: Sequence[User]) -> discord.Thread | None:
    """None if another of the server's lanes has taken its turn."""
    channel: object = guild.get_channel(order.channel_id)
    if channel is None:
        await attempt.sender.wait_for_turn()
        channel = await attempt.sender.client.fetch_channel(order.channel_id)
    if not isinstance(channel, discord.TextChannel):
        raise ShutError(Obstacle.REFUSED)
    if permissions.lacking(channel.permissions_for(guild.me), ENGLISH, in_thread=False, new_thread=True):
        raise ShutError(Obstacle.FORBIDDEN)
    if order.tried_at is not None:
        await attempt.sender.wait_for_turn()
        if earlier := await _made_for(attempt, order, await guild.active_threads()):
            return earlier[0]
    if not await ordered_games.take_turn(attempt.repository, order):
        return None
    try:
        return await _create(attempt, channel, threads.title(users), order)
    except discord.HTTPException as error:
        if remedy(error) is not Remedy.PLAINER:
            raise
        return await _create(attempt, channel, threads.PLAIN_NAME, order)


async def _create(attempt: Attempt, channel: discord.TextChannel, title: str, order: Order) -> discord.Thread:
    await attempt.sender.wait_for_turn()
    return await threads.create(channel, clip(title, MAX_OPTION - len(_mark(order))) + _mark(order))


async def _made_for(attempt: Attempt, order: Order, among: Sequence[discord.Thread]) -> list[discord.Thread]:
    """A player's name may end like the mark, but then the thread holds their game."""
    own = attempt.sender.client.user
    return [
        thread
        for thread in among
        if own
        and (thread.owner_id, thread.parent_id) == (own.id, order.channel_id)
        and thread.name.endswith(_mark(order))
        and await ordered_games.is_unused(attempt.repository, thread.id)
    ]


async def _archive(attempt: Attempt, thread: discord.Thread) -> None:
    """Deleting it would take Manage Threads. Its name goes, since erasure would never find it."""
    await attempt.sender.wait_for_turn()
    with suppress(*FAILURES):
        await thread.edit(name=threads.PLAIN_NAME, archived=True)


def _mark(order: Order) -> str:
    return f" · #{order.id}"


async def _give_up_order(work: UnitOfWork, refusal: Refusal) -> bool:
    return await ordered_games.refused(work, refusal.post, refusal.why, refusal.seconds)


async def _rename(attempt: Attempt) -> Done:
    post, repository, sender = attempt.post, attempt.repository, attempt.sender
    assert post.game_id
    async with repository.database.read() as tx:
        (table,) = await repository.tables.for_list(tx, filter(None, [await games.get(tx, post.game_id)]))
    thread_id = post.place.channel_id
    await sender.wait_for_turn(3)  # A look, the new name, and archiving it again.
    try:
        await threads.retitle(sender.client, table, None if thread_id == table.game.channel_id else thread_id)
    except discord.HTTPException as error:
        if remedy(error) is not Remedy.PLAINER:
            raise
        await sender.wait_for_turn(3)  # The others' names are refused, so it is named after nobody.
        await threads.retitle(sender.client, table, thread_id)
    return Done(covers=attempt.later)


async def _if_deleted(_: UnitOfWork, refusal: Refusal) -> bool:
    """An erased name must leave its thread, however long that takes."""
    return refusal.why is Obstacle.DELETED


KINDS = [
    Kind(ordered_games.THREAD, _make, _give_up_order, chore=True),
    Kind(ordered_games.THREAD_IN_BULK, _make, _give_up_order, urgent=False, chore=True),
    Kind(PostKind.RETITLE, _rename, _if_deleted, urgent=False, chore=True),
]
