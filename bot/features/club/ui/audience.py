"""What one channel may tell of another: nothing of a place that its readers cannot look into."""

import discord


def may_tell_of(teller: discord.abc.GuildChannel, channel: discord.abc.GuildChannel | None) -> bool:
    """Whether everyone may view a channel, or just those who may view the teller. For a thread, give its parent.

    Discord does not show a bot the true overwrites of a channel that the bot cannot view.
    """
    if channel is None or not channel.permissions_for(channel.guild.me).view_channel:
        return False
    overwrites = _view_overwrites(channel)
    open_to_all = channel.permissions_for(channel.guild.default_role).view_channel and all(overwrites.values())
    return open_to_all or overwrites == _view_overwrites(teller)


def _view_overwrites(channel: discord.abc.GuildChannel) -> dict[int, bool]:
    """By role or member, whether View Channel is allowed or denied. How the bot itself is let in makes no odds."""
    guild = channel.guild
    own = (guild.me.id, guild.self_role.id if guild.self_role else None)
    return {
        target.id: overwrite.view_channel
        for target, overwrite in channel.overwrites.items()
        if overwrite.view_channel is not None and target.id not in own
    }
