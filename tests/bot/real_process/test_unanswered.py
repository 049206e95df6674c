"""A command that fails before its handler is reached still gets an answer."""

from tests.bot.real_process.test_strict_discord import answer, guild_of


async def test_a_channel_option_in_a_server_without_the_bot_gives_the_invite_link(bot, server):
    await bot.start()
    (channel,) = server.channel_ids
    await server.kick_bot(guild_of(server, channel))
    for option in ("allow", "club_channel", "daily_puzzle"):
        reply = await server.slash(channel, "carolus-admin settings", **{option: channel})
        assert "oauth2/authorize" in (await answer(server, channel, reply))["content"]
