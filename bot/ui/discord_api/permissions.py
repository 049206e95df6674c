"""The rights that the bot needs. Replies work without them, so a command that worked proves nothing."""

from datetime import datetime

import discord

from bot.limits import Limits
from bot.services.shut_channels import Obstacle
from bot.ui.discord_api import time_limit
from bot.ui.discord_api.errors import FAILURES, remedy
from bot.ui.wording.markup import moment
from bot.ui.wording.refusals import WordedError
from render.words.language import Language

INVITED_WITH = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    send_messages_in_threads=True,
    create_public_threads=True,
)
_OUTSIDE_THE_THREAD = "outside the thread"


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITED_WITH)


def install_link(application_id: int) -> str:
    """Adds the commands to the account of whoever opens it, if ``offers_user_installs``."""
    return discord.utils.oauth_url(application_id, scopes=["applications.commands"]) + "&integration_type=1"


def offers_user_installs(client: discord.Client, limits: Limits) -> bool:
    """Whether both the host and the application allow them. The application is as it was at login."""
    return bool(limits.private_games and client.application and client.application.user_integration_config)


def is_outside_servers(interaction: discord.Interaction) -> bool:
    """In a direct message or a group, or in a server without the bot where somebody's own install is at work."""
    if interaction.guild_id is None:
        return True
    if interaction.client.get_guild(interaction.guild_id):
        return False
    return not interaction.is_guild_integration() or _through_own_install(interaction)


def _through_own_install(interaction: discord.Interaction) -> bool:
    """A friend's tap counts too, on a message that such an install has made. A moderator's command never does."""
    if isinstance(command := interaction.command, discord.app_commands.Command):
        installs = (command.root_parent or command).allowed_installs
        return interaction.is_user_integration() and (installs is None or installs.user)
    origin = interaction.message.interaction_metadata if interaction.message else None
    return interaction.is_user_integration() or bool(origin and origin.is_user_integration())


def paused(stored: str, lang: Language) -> str:
    """Why a game is parked, for its players."""
    match Obstacle(stored):
        case Obstacle.DELETED:
            return lang.say("Paused, because the channel was deleted.")
        case Obstacle.LOCKED:
            return lang.say("Paused, because the thread is locked.")
        case Obstacle.REMOVED:
            return lang.say("Paused, because the bot is no longer in the server.")
        case Obstacle.HIDDEN:
            return lang.say("Paused, because the bot cannot see the channel.")
        case Obstacle.FORBIDDEN:
            return lang.say("Paused, because the bot lacks Send Messages or Attach Files there.")
        case Obstacle.TIMED_OUT:
            return lang.say("Paused, because a moderator has timed the bot out.")
        case Obstacle.CROWDED:
            return lang.say("Paused, because the server has too many active threads to reopen this one.")
        case Obstacle.REFUSED | Obstacle.CLOSED:
            return lang.say("Paused, because Discord refuses the bot's posts there.")


def _timed_out_until(guild: discord.Guild | None) -> datetime | None:
    me = guild.me if guild else None  # A server that has only the commands has no such member.
    return me.timed_out_until if me and me.is_timed_out() and not me.guild_permissions.administrator else None


def time_out(guild: discord.Guild | None, lang: Language) -> str | None:
    """Ask this before naming a missing permission: a time-out takes nearly all away, and granting them does nothing."""
    if not (until := _timed_out_until(guild)):
        return None
    return lang.say(
        "I am timed out in this server until {time}, so I cannot post. A moderator can remove the time-out.",
        time=moment(until.timestamp(), "f"),
    )


def true_cause(refusal: Obstacle, guild: discord.Guild | None) -> Obstacle:
    """Discord refuses a bot that is timed out as if it lacked a permission."""
    return Obstacle.TIMED_OUT if refusal is Obstacle.FORBIDDEN and _timed_out_until(guild) else refusal


def lacking(granted: discord.Permissions, lang: Language, *, in_thread: bool, new_thread: bool = False) -> list[str]:
    """The permissions, as Discord names them, that are still needed to post boards."""
    needed = {lang.say("View Channel"): granted.view_channel, lang.say("Attach Files"): granted.attach_files}
    if in_thread or new_thread:
        needed[lang.say("Send Messages in Threads")] = granted.send_messages_in_threads
    else:
        needed[lang.say("Send Messages")] = granted.send_messages
    if new_thread:
        needed[lang.say("Create Public Threads")] = granted.create_public_threads
    return [name for name, has in needed.items() if not has]


def obstacle(granted: discord.Permissions, channel: object, lang: Language, *, new_thread: bool = False) -> str | None:
    """What keeps the bot from posting boards in a channel, or in a new thread of it."""
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and (found := time_out(channel.guild, lang)):
        return found
    if isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads:
        return lang.say("The thread is locked, so I cannot post in it. A moderator can unlock it.")
    if missing := lacking(granted, lang, in_thread=isinstance(channel, discord.Thread), new_thread=new_thread):
        names = lang.listed([f"**{name}**" for name in missing])
        return lang.say(
            "I lack {permissions} in the channel. A moderator can allow it in the channel's permissions.",
            permissions=names,
        )
    return None


def obstacle_here(interaction: discord.Interaction, lang: Language, *, new_thread: bool = False) -> str | None:
    """The same where an interaction came from, with what the permissions do not show."""
    if is_outside_servers(interaction):  # Nothing is posted there but replies, which need no permission.
        return None
    if found := not_invited(interaction, lang):
        return found
    if interaction.extras.get(_OUTSIDE_THE_THREAD) and (me := interaction.client.user):
        return lang.say(
            "I am not in this private thread, so I cannot post in it. Mention {bot} here to add me.", bot=me.mention
        )
    return obstacle(interaction.app_permissions, interaction.channel, lang, new_thread=new_thread)


def check_can_post(interaction: discord.Interaction, lang: Language, *, new_thread: bool = False) -> None:
    if found := obstacle_here(interaction, lang, new_thread=new_thread):
        raise WordedError(found)


def not_invited(interaction: discord.Interaction, lang: Language) -> str | None:
    """A server can install the commands without the bot user. Discord then never lists that server as the bot's."""
    if is_outside_servers(interaction) or interaction.client.get_guild(interaction.guild_id or 0):
        return None
    return lang.say(
        "This server has my commands, but I am not a member of it, so I cannot post here. Someone with "
        "**Manage Server** can add me with this link: <{link}>",
        link=invite_link(interaction.application_id),
    )


async def look_into_private_thread(interaction: discord.Interaction) -> None:
    """Note for ``obstacle_here`` if the bot is outside one. Commands arrive from it all the same, with every right."""
    channel = interaction.channel
    if not isinstance(channel, discord.Thread) or not channel.is_private() or is_outside_servers(interaction):
        return
    if interaction.app_permissions.manage_threads or ((known := channel.guild.get_thread(channel.id)) and known.me):
        return
    try:
        await time_limit.within(2, interaction.client.fetch_channel(channel.id))
    except FAILURES as error:
        interaction.extras[_OUTSIDE_THE_THREAD] = remedy(error) is Obstacle.HIDDEN
