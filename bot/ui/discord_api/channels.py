"""Channels other than the one that an interaction came from: who can see them, and what the bot may do there."""

import discord

from bot.ui.discord_api import permissions, time_limit
from bot.ui.wording.markup import channel_mention
from bot.ui.wording.refusals import WordedError
from bot.values.rows import Game
from render.words.language import Language

_PATIENCE_SECONDS = 10


def obstacle_in(
    interaction: discord.Interaction, channel_id: int, lang: Language, *, new_thread: bool = False
) -> str | None:
    """What keeps the bot from posting in a channel of this server, or in a new thread of it."""
    channel = interaction.guild.get_channel(channel_id) if interaction.guild else None
    if channel is None:
        return lang.say("That channel was deleted.")
    if found := permissions.time_out(channel.guild, lang):
        return found
    granted, in_forum = channel.permissions_for(channel.guild.me), isinstance(channel, discord.ForumChannel)
    new_thread = new_thread and isinstance(channel, discord.TextChannel)
    if missing := permissions.lacking(granted, lang, in_thread=in_forum, new_thread=new_thread):
        return lang.say(
            "I lack {permissions} in {channel}. A moderator can allow it in that channel's permissions.",
            permissions=lang.listed([f"**{name}**" for name in missing]),
            channel=channel.mention,
        )
    return None


def check_can_post_in(
    interaction: discord.Interaction, channel_id: int, lang: Language, *, new_thread: bool = False
) -> None:
    if found := obstacle_in(interaction, channel_id, lang, new_thread=new_thread):
        raise WordedError(found)


def for_new_threads(interaction: discord.Interaction, lang: Language) -> discord.TextChannel:
    """The interaction's text channel, or that of its thread, if the bot can open a game's thread there."""
    here = interaction.channel
    channel = here.parent if isinstance(here, discord.Thread) else here
    if not isinstance(channel, discord.TextChannel):
        raise WordedError(lang.say("That game gets a thread of its own, so use this command in a text channel."))
    check_can_post_in(interaction, channel.id, lang, new_thread=True)
    return channel


def visible_to(member: discord.Member) -> frozenset[int]:
    return frozenset(channel.id for channel in member.guild.channels if channel.permissions_for(member).view_channel)


def is_hidden_from_bot(channel: discord.abc.GuildChannel | None) -> bool:
    """Such a channel arrives with false permissions, by which nobody at all may view it."""
    return channel is not None and not channel.permissions_for(channel.guild.me).view_channel


def check_not_hidden_from_bot(guild: discord.Guild | None, channel_id: int, lang: Language) -> None:
    if guild and is_hidden_from_bot(guild.get_channel(channel_id)):
        raise WordedError(
            lang.say(
                "I lack {permissions} in {channel}. A moderator can allow it in that channel's permissions.",
                permissions=f"**{lang.say('View Channel')}**",
                channel=channel_mention(channel_id),
            )
        )


def check_can_see(interaction: discord.Interaction, channel_id: int, lang: Language) -> None:
    member = interaction.user
    check_not_hidden_from_bot(interaction.guild, channel_id, lang)
    if not isinstance(member, discord.Member) or channel_id not in visible_to(member):
        raise WordedError(
            lang.say("That game's channel is {channel}, which you cannot see.", channel=channel_mention(channel_id))
        )


async def is_private_thread(client: discord.Client, game: Game) -> bool:
    """Whether that is where a game is played. It may have to ask Discord, and raises its errors."""
    if game.parent_id is None:
        return False
    thread = client.get_channel(game.channel_id)
    thread = thread or await time_limit.within(_PATIENCE_SECONDS, client.fetch_channel(game.channel_id))
    return isinstance(thread, discord.Thread) and thread.is_private()
