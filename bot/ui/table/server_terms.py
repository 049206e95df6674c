"""What a server's settings mean for a game that is being opened."""

import discord

from bot.services import server_settings
from bot.services.opening.new_game import ChannelNotAllowedError
from bot.ui.interaction.call import Call
from bot.ui.typed import durations
from bot.values.rows import ServerSettings


async def pace(call: Call, typed: str | None) -> int | None:
    """The one that was typed, or else the server's."""
    if typed:
        return durations.read_duration(typed) or None
    return (await server_settings.get(call.repository, call.caller.guild_id)).pace


async def check_channel(call: Call) -> ServerSettings:
    """Early, so that nobody is sent to mend the permissions of a channel that is not for games."""
    caller = call.caller
    settings = await server_settings.get(call.repository, caller.guild_id)
    if not settings.allows(caller.parent_id or caller.channel_id):
        raise ChannelNotAllowedError(settings.channels)
    return settings


def wants_a_thread(call: Call, settings: ServerSettings) -> bool:
    """A thread, a forum's post and a voice channel's chat can have none."""
    return settings.threads and isinstance(call.interaction.channel, discord.TextChannel)
