"""Opening a thread. Discord allows a server only so many in five minutes, and reads their names."""

import asyncio
from collections import Counter
from collections.abc import Sequence

import discord

from bot.game.table import Table
from bot.services.shut_channels import Obstacle
from bot.ui.discord_api import permissions
from bot.ui.discord_api.errors import FAILURES, Remedy, remedy
from bot.ui.interaction.call import Call
from bot.ui.messages.screens import MAX_OPTION, clip
from bot.ui.wording.refusals import WordedError
from bot.values.rows import User
from render.words.language import Language

PLAIN_NAME = "Carolus Magnus"
_SLOW_SECONDS = 3
_LONGEST_WAIT = 600
"""A reply can be edited for 15 minutes."""
_held_up: Counter[int] = Counter()
"""By server, the threads that wait for its rate limit. Each takes up one of that server's turns at the responder."""


def title(users: Sequence[User]) -> str:
    return clip(f"{PLAIN_NAME}: {', '.join(user.name for user in users)}", MAX_OPTION) if users else PLAIN_NAME


async def retitle(client: discord.Client, table: Table, left: int | None) -> None:
    """Name the game's thread after its players, or one that it has ``left`` after nobody.

    Only a name that the bot gave is changed, and the thread stays archived if it was. A substitute is not named, since
    an erasure would not find the thread once they had left the seat.
    """
    thread = await client.fetch_channel(left or table.game.channel_id)
    named = [c.seat for c in table.chairs if c.person and (table.game.setup is None or c.person.id == c.starter_id)]
    name = PLAIN_NAME if left else title(table.users(named))
    own = isinstance(thread, discord.Thread) and client.user and thread.owner_id == client.user.id
    if own and isinstance(thread, discord.Thread) and thread.name.startswith(f"{PLAIN_NAME}: ") and thread.name != name:
        await thread.edit(name=name, archived=False)
        if thread.archived:
            await thread.edit(archived=True)


async def create(channel: discord.TextChannel, name: str) -> discord.Thread:
    """A public one, which Discord archives only after a week's silence, the longest that it offers."""
    kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    return await channel.create_thread(name=clip(name, MAX_OPTION), type=kind, auto_archive_duration=10080)


async def open_thread(call: Call, channel: discord.TextChannel, name: str) -> discord.Thread:
    """Raises ``WordedError`` with the cause. If Discord makes the caller wait, they are told so."""
    server = channel.guild.id
    if _held_up[server]:
        raise WordedError(
            call.lang.say("Discord lets me open no more threads here for now. Try again in five minutes.")
        )
    opening = asyncio.create_task(_create_or_explain(channel, name, call.lang))
    await asyncio.wait([opening], timeout=_SLOW_SECONDS)
    if not opening.done():
        _held_up[server] += 1
        opening.add_done_callback(lambda _: _held_up.subtract([server]))
        await call.working(
            call.lang.say("Discord limits how fast I open threads. Yours is on its way, which can take five minutes.")
        )
        await asyncio.wait([opening], timeout=_LONGEST_WAIT)
    if not opening.done():
        raise WordedError(
            call.lang.say("Discord has still not opened the thread. Try again later, or use another channel.")
        )
    return opening.result()


async def _create_or_explain(channel: discord.TextChannel, name: str, lang: Language) -> discord.Thread:
    try:
        return await create(channel, name)
    except FAILURES as error:
        if remedy(error) is Remedy.PLAINER and name != PLAIN_NAME:
            return await _create_or_explain(channel, PLAIN_NAME, lang)
        raise WordedError(permissions.time_out(channel.guild, lang) or _cause(error, lang)) from error


def _cause(error: Exception, lang: Language) -> str:
    match remedy(error):
        case Obstacle.CROWDED:
            return lang.say(
                "This server has as many active threads as Discord allows. Close one, or play in a channel."
            )
        case Obstacle.FORBIDDEN | Obstacle.HIDDEN:
            return lang.say(
                "I may not open a thread here. A moderator can allow me **Create Public Threads** in this channel."
            )
        case _:
            return lang.say("Discord would not open a thread here. Try again later, or use another channel.")
