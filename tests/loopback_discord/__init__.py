"""A small stand-in for Discord's REST API and gateway, bound to 127.0.0.1.

For what an in-process simulator cannot do: start the real bot process, SIGKILL it, load it, and
run discord.py's own retry code.

    # bot process, before the client starts
    point_discord_py_at(os.environ["LOOPBACK_DISCORD_URL"])

    # test process
    async with LoopbackDiscord(channels=200) as server:
        ...  # start the bot with server.url
        await server.wait_ready()
        channel = server.channel_ids[0]
        reply = await server.slash(channel, "carolus new", players=2)
        await server.until(channel, lambda: reply.shown)  # a deferred reply is filled in later
        await server.click(reply.message, controls(reply.message)[0]["custom_id"], as_user="bob")
        await server.until(channel, lambda: any(post.pings for post in server.posts[channel]))

It models guilds of text channels, threads (private, archived, locked), DMs (also closed ones), members who leave,
user installs with the conversations and foreign guilds in which they work, people who share no guild with the bot, the
bot's permissions, commands, autocomplete, buttons, selects, modals, deferred replies, follow-ups, attachments, who is
notified, the commonest size limits, rate limits by route and for the whole bot, and the expiry of tokens and nonces.
It follows Discord's documentation and was never compared with live Discord.

Not modelled: members' permissions (they have all), the replay of missed events, more than one shard, and archiving
by inactivity. An unknown route answers 404 and is listed in ``unhandled``; a body over a limit answers 400 and is
listed in ``rejected``. With ``LOOPBACK_RECORD=FILE`` in the environment, every request is added to that file.

Each layer builds on the one before: ``world`` holds the state, ``gateway`` tells the bot of it, ``routes`` answers the
bot's calls, and ``server`` has what a test does as a player or a moderator.
"""

from tests.loopback_discord.aim import point_discord_py_at
from tests.loopback_discord.answers import DROP, Fault
from tests.loopback_discord.installs import NotOfferedError
from tests.loopback_discord.limits import Allowance
from tests.loopback_discord.messages import EPHEMERAL, LOADING, SILENT, Json, Post, Reply, components, controls, text
from tests.loopback_discord.server import LoopbackDiscord

__all__ = [
    "DROP",
    "EPHEMERAL",
    "LOADING",
    "SILENT",
    "Allowance",
    "Fault",
    "Json",
    "LoopbackDiscord",
    "NotOfferedError",
    "Post",
    "Reply",
    "components",
    "controls",
    "point_discord_py_at",
    "text",
]
