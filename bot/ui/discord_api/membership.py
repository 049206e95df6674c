"""Whether a player is in the server and can see a channel. Without the members intent, the bot has to ask."""

from collections.abc import Iterable

import discord

from bot.game.table import Table
from bot.game.whereabouts import Access, access_of
from bot.services import players
from bot.services.repository import Caller, Repository
from bot.ui.discord_api import channels, time_limit
from bot.ui.discord_api.errors import FAILURES
from bot.ui.wording.markup import plain
from bot.ui.wording.refusals import WordedError
from bot.values.rows import User
from render.words.language import Language
from rules import Seat

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013
_PATIENCE_SECONDS = 10


async def access(client: discord.Client, guild_id: int, channel_id: int, user: User) -> Access | None:
    """For a thread, ask about its parent. None unless Discord gives a clear answer."""
    guild = client.get_guild(guild_id)
    if guild is None or guild.unavailable:
        return None
    try:
        member = await time_limit.within(_PATIENCE_SECONDS, guild.fetch_member(user.discord_id))
    except FAILURES as error:
        return Access.GONE if _has_left(error) else None
    channel = guild.get_channel(channel_id)
    return Access.SHUT_OUT if channel and not channel.permissions_for(member).view_channel else Access.SEES


async def visible_channels(guild: discord.Guild, discord_id: int) -> frozenset[int] | None:
    """Empty for someone who has left. None unless Discord gives a clear answer, and soon."""
    try:
        return channels.visible_to(await time_limit.within(3, guild.fetch_member(discord_id)))
    except FAILURES as error:
        return frozenset() if _has_left(error) else None


def _has_left(error: Exception) -> bool:
    return isinstance(error, discord.NotFound) and error.code in (_UNKNOWN_MEMBER, _UNKNOWN_USER)


async def check(client: discord.Client, repository: Repository, table: Table, seats: Iterable[Seat]) -> bool:
    """Bring what is stored about these seats' players up to date. Returns whether this table is now out of date."""
    game, changed = table.game, False
    for chair in map(table.chair, seats):
        found = chair.user and await access(client, game.guild_id, game.parent_id or game.channel_id, chair.user)
        if chair.person and found and found is not access_of(table, chair.seat):
            await players.note_access(repository, game, chair.person.id, found)
            changed = True
    return changed


async def check_can_come(
    client: discord.Client, caller: Caller, users: Iterable[User], lang: Language, *, must_be_members: bool = True
) -> None:
    """Refuse to bring people to the caller's channel who could not follow the game there."""
    for user in users:
        found = await access(client, caller.guild_id, caller.parent_id or caller.channel_id, user)
        if found is Access.GONE and must_be_members:
            raise WordedError(
                lang.say("{name} is not in this server, so they could not play here.", name=plain(user.name))
            )
        if found is Access.SHUT_OUT:
            raise WordedError(
                lang.say("{name} cannot see this channel. Use one that they can see.", name=plain(user.name))
            )
