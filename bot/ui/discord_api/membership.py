"""The one answer to "can this player move?". Without the members intent, the bot has to ask Discord.

They can if they are in the server, see the channel, belong to it if it is a private thread, and are not timed out.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.game import access, relocating
from bot.game.access import Access
from bot.game.table import Table
from bot.services import players
from bot.services.repository import Repository
from bot.services.shut_channels import Obstacle
from bot.ui.discord_api import channels, permissions, time_limit
from bot.ui.discord_api.errors import FAILURES
from bot.ui.wording.markup import link, moment, plain
from bot.ui.wording.refusals import WordedError
from bot.values.callers import Caller
from bot.values.rows import Chair, Game, GameId, User
from render.words.language import Language
from rules import Seat

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013
_PATIENCE_SECONDS = 10
_PATIENCE_BEFORE_A_FORM = 2
"""A form must be the first answer, within Discord's three seconds."""


class Finding(NamedTuple):
    access: Access
    timed_out_until: float = 0


async def check(client: discord.Client, repository: Repository, table: Table, seats: Iterable[Seat]) -> bool:
    """Bring what is stored about these seats' players up to date. Returns whether this table is now out of date."""
    game, guild, changed = table.game, client.get_guild(table.game.guild_id), False
    if guild is None or guild.unavailable:
        return False
    if channels.is_hidden_from_bot(guild.get_channel(game.parent_id or game.channel_id)):
        return await _park(repository, table)
    for chair in map(table.chair, seats):
        if chair.user and (found := await find(guild, game, chair.user)):
            changed |= await _note(repository, table, chair, found)
    return changed


async def _note(repository: Repository, table: Table, chair: Chair, found: Finding) -> bool:
    """Returns whether that was news."""
    assert chair.person
    changed = False
    if found.access is not Access.GONE and access.is_new_time_out(table, chair, found.timed_out_until):
        async with repository.change(None, table.game.id) as fresh:
            if fresh.chair(chair.seat).user == chair.user:
                access.note_time_out(fresh, chair.seat, found.timed_out_until)
        changed = True
    if found.access is not access.access_of(table, chair.seat):
        await players.note_access(repository, table.game, chair.person.id, found.access)
        changed = True
    return changed


async def confirm(
    interaction: discord.Interaction, repository: Repository, caller: Caller, game_id: GameId, lang: Language
) -> None:
    """Refuse a player who is elsewhere, unless Discord says that they could move in their game's channel."""
    repository.reach.distrust(caller, game_id)
    table = await repository.look(None, game_id)
    game, guild = table.game, interaction.client.get_guild(table.game.guild_id)
    if table.acting and game.parked:
        raise WordedError(f"{permissions.paused(game.parked, lang)} {link(game)}")
    found = None
    if guild and not guild.unavailable:
        if channels.is_hidden_from_bot(guild.get_channel(game.parent_id or game.channel_id)):
            await _park(repository, table)
            raise WordedError(f"{permissions.paused(Obstacle.HIDDEN, lang)} {link(game)}")
        patience = _PATIENCE_SECONDS if interaction.response.is_done() else _PATIENCE_BEFORE_A_FORM
        with suppress(TimeoutError):
            found = await time_limit.within(patience, find(guild, game, caller.user))
    if found and table.acting:
        for chair in table.chairs:
            if chair.user and chair.user.discord_id == caller.user.discord_id:
                await _note(repository, table, chair, found)
    if refusal := _why_not(table, found, lang):
        raise WordedError(refusal)
    repository.reach.trust(caller, game_id)


def _why_not(table: Table, found: Finding | None, lang: Language) -> str | None:
    if found is None:
        return lang.say(
            "Discord did not tell me whether you can use that game's channel, so nothing changed. "
            "Try again, or go to {channel}.",
            channel=link(table.game),
        )
    if found.access is Access.GONE:
        return lang.say("You are no longer in that game's server, so you cannot open the game.")
    if found.timed_out_until > table.now:
        return lang.say(
            "You are timed out in that game's server until {time}, so you cannot open the game before then.",
            time=moment(found.timed_out_until, "f"),
        )
    if found.access is Access.SHUT_OUT:
        return lang.say("You cannot see that game's channel, so you cannot open the game. A moderator can let you in.")
    return None


async def _park(repository: Repository, table: Table) -> bool:
    """Where the bot cannot look, nobody can be held to a deadline."""
    if table.game.parked or not table.acting:
        return False
    async with repository.change(None, table.game.id) as fresh:
        if fresh.game.channel_id == table.game.channel_id:
            relocating.shut(fresh, Obstacle.HIDDEN, just_now=False)
    return True


async def find(guild: discord.Guild, game: Game, user: User) -> Finding | None:
    """None unless Discord gives a clear answer."""
    try:
        member = await time_limit.within(_PATIENCE_SECONDS, guild.fetch_member(user.discord_id))
    except FAILURES as error:
        return Finding(Access.GONE) if _has_left(error) else None
    until = member.timed_out_until.timestamp() if member.timed_out_until else 0
    if not _sees(member, game.parent_id or game.channel_id):
        return Finding(Access.SHUT_OUT, until)
    try:
        inside = not game.parent_id or await time_limit.within(_PATIENCE_SECONDS, _is_inside(member, game.channel_id))
    except FAILURES:
        return None
    return Finding(Access.SEES if inside else Access.SHUT_OUT, until)


def _sees(member: discord.Member, channel_id: int) -> bool:
    channel = member.guild.get_channel(channel_id)
    return channel is None or channel.permissions_for(member).view_channel


async def _is_inside(member: discord.Member, thread_id: int) -> bool:
    """A private thread is open to its members, and to those who manage threads. An archived one is not in the cache."""
    thread = member.guild.get_thread(thread_id) or await member.guild.fetch_channel(thread_id)
    if not isinstance(thread, discord.Thread) or not thread.is_private():
        return True
    if thread.parent and thread.parent.permissions_for(member).manage_threads:
        return True
    try:
        await thread.fetch_member(member.id)
    except discord.NotFound as error:
        if error.code != _UNKNOWN_MEMBER:
            raise
        return False
    return True


async def visible_channels(guild: discord.Guild, discord_id: int) -> frozenset[int] | None:
    """Empty for someone who has left. None unless Discord gives a clear answer, and soon."""
    try:
        return channels.visible_to(await time_limit.within(3, guild.fetch_member(discord_id)))
    except FAILURES as error:
        return frozenset() if _has_left(error) else None


def _has_left(error: Exception) -> bool:
    return isinstance(error, discord.NotFound) and error.code in (_UNKNOWN_MEMBER, _UNKNOWN_USER)


async def check_can_come(
    client: discord.Client, caller: Caller, users: Iterable[User], lang: Language, *, must_be_members: bool = True
) -> None:
    """Refuse to bring people to the caller's channel who could not follow the game there.

    A time-out passes, and the bot's mention adds them to a private thread, so neither is in the way.
    """
    guild, channel_id = client.get_guild(caller.guild_id), caller.parent_id or caller.channel_id
    if guild is None or guild.unavailable:
        return
    for user in users:
        channels.check_not_hidden_from_bot(guild, channel_id, lang)
        try:
            member = await time_limit.within(_PATIENCE_SECONDS, guild.fetch_member(user.discord_id))
        except FAILURES as error:
            if must_be_members and _has_left(error):
                text = lang.say("{name} is not in this server, so they could not play here.", name=plain(user.name))
                raise WordedError(text) from None
            continue
        if not _sees(member, channel_id):
            raise WordedError(
                lang.say("{name} cannot see this channel. Use one that they can see.", name=plain(user.name))
            )
