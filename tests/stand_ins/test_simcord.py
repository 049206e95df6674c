"""What ``tests/bot/beyond.py`` adds to simcord, seen by a bot that only answers with a button."""

import discord
import pytest
import simcord
from discord import app_commands

from tests.bot.beyond import Beyond
from tests.loopback_discord import NotOfferedError


class Echo(discord.AutoShardedClient):
    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True), shard_count=1)
        self.tree, self.heard = app_commands.CommandTree(self), []

        @self.tree.command()
        @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
        @app_commands.allowed_installs(guilds=True, users=True)
        async def carolus(interaction: discord.Interaction, friend: discord.User | None = None):
            await self._reply(interaction, friend.display_name if friend else "hello")

        @self.tree.command(name="carolus-club")
        @app_commands.allowed_contexts(guilds=True, dms=True)
        @app_commands.allowed_installs(guilds=True, users=True)
        async def club(interaction: discord.Interaction):
            await self._reply(interaction, "club")

    async def setup_hook(self):
        await self.tree.sync()

    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.component:
            await self._reply(interaction, "tapped")

    async def _reply(self, interaction, text):
        self.heard.append(interaction)
        view = discord.ui.View().add_item(discord.ui.Button(label="Join", custom_id="join"))
        view.stop()
        await interaction.response.send_message(text, view=view)


@pytest.fixture
async def env():
    env = simcord.Env(Echo())
    env.beyond = Beyond(env)
    await env.start()
    env.home = env.create_guild()
    env.ada = env.home.add_member(env.create_user("ada"))
    env.fay, env.gus = env.beyond.stranger("Fay", installed=True, locale="de"), env.beyond.stranger("Gus")
    await env.settle()
    yield env
    await env.shutdown()
    env.raise_errors()


async def code(doing):
    try:
        await doing
    except discord.HTTPException as error:
        return error.code
    return None


async def test_an_interaction_says_where_it_comes_from_and_through_which_installs(env):
    def last():
        heard = env.bot.heard[-1]
        installs = heard.is_guild_integration(), heard.is_user_integration()
        return heard.context.to_array(), type(heard.channel), type(heard.user), installs, heard.locale.value

    await env.ada.slash(env.home.create_text_channel("games"), "carolus")
    assert last() == ([0], discord.TextChannel, discord.Member, (True, False), "en-US")
    await env.fay.slash("carolus")
    assert last() == ([1], discord.DMChannel, discord.User, (False, True), "de")
    assert (await env.beyond.conversation(env.fay, env.gus).say(env.fay, "carolus", friend=env.gus)).content == "Gus"
    assert last() == ([2], discord.DMChannel, discord.User, (False, True), "de")
    await env.beyond.conversation(env.fay, env.gus, env.ada).say(env.fay, "carolus")
    assert last() == ([2], discord.GroupChannel, discord.User, (False, True), "de")
    await env.beyond.foreign_server(env.fay).say(env.fay, "carolus")
    assert last() == ([0], discord.TextChannel, discord.Member, (False, True), "de")


async def test_a_command_is_offered_only_in_its_contexts_and_through_its_installs(env):
    chat = env.beyond.conversation(env.fay, env.gus, env.ada)
    for person, command in (env.gus, "carolus"), (env.ada, "carolus"), (env.fay, "carolus-club"):
        with pytest.raises(NotOfferedError):
            await chat.say(person, command)
    with pytest.raises(NotOfferedError):
        await env.gus.slash("carolus")
    assert env.bot.heard == []


@pytest.mark.parametrize("kind", ["conversation", "foreign_server"])
async def test_anyone_who_sees_a_reply_can_tap_it_but_only_a_token_writes_there(env, kind):
    place = getattr(env.beyond, kind)(env.fay, env.gus)
    reply = await place.say(env.fay, "carolus")
    await env.restart_bot(Echo())
    assert [guild.id for guild in env.bot.guilds] == [env.home.id]
    await place.tap(env.gus, reply, "Join")
    (tap,) = env.bot.heard
    assert (tap.user.id, tap.is_user_integration(), tap.is_guild_integration()) == (env.gus.id, False, False)
    channel = env.bot.get_partial_messageable(place.channel.id)
    assert await code(channel.send("hello")) == await code(channel.get_partial_message(reply.id).edit()) == 50001
    await tap.edit_original_response(content="in time")
    await env.advance_time(15 * 60)
    assert await code(tap.edit_original_response(content="late")) == 50027
    assert [message.content for message in place.history()] == ["hello", "in time"]


async def test_a_user_install_alone_has_five_follow_ups(env):
    env.beyond.install(env.ada)
    await env.beyond.conversation(env.ada, env.gus).say(env.ada, "carolus")
    await env.ada.user.slash("carolus")
    alone, both = env.bot.heard
    assert [await code(alone.followup.send("more")) for _ in range(6)] == [None] * 5 + [40094]
    assert [await code(both.followup.send("more")) for _ in range(6)] == [None] * 6


async def test_without_use_external_apps_every_reply_is_private(env):
    place = env.beyond.foreign_server(env.fay, env.gus, external_apps=False)
    reply = await place.say(env.fay, "carolus")
    await env.bot.heard[0].followup.send("more")
    assert (len(place.history(env.fay)), place.history(env.gus)) == (2, [])
    with pytest.raises(simcord.SetupError):
        await place.tap(env.gus, reply, "Join")


async def test_who_takes_direct_messages(env):
    env.beyond.conversation(env.fay, env.gus)
    dms = [await env.bot.create_dm(person) for person in (env.ada, env.fay, env.gus)]
    assert [await code(dm.send("hello")) for dm in dms] == [None, None, 50278]
    env.beyond.close_dms(env.ada), env.beyond.close_dms(env.fay)
    assert [await code(dm.send("hello")) for dm in dms] == [50007, 50007, 50278]
    assert (await env.fay.slash("carolus")).response.content == "hello"
    env.beyond.open_dms(env.ada), env.beyond.open_dms(env.fay)
    env.beyond.installs_open_dms = False
    assert [await code(dm.send("hello")) for dm in dms] == [None, 50278, 50278]


async def test_direct_messages_can_be_opened_too_fast(env):
    env.beyond.dm_openings = 1
    assert [await code(env.bot.create_dm(person)) for person in (env.ada, env.fay)] == [None, 40003]
    await env.advance_time(10)
    assert await code(env.bot.create_dm(env.fay)) is None


async def test_an_application_may_allow_no_user_installs(env):
    assert env.bot.application.user_integration_config
    env.beyond.allows_user_installs = False
    assert not (await env.bot.application_info()).user_integration_config
    assert await code(env.bot.tree.sync()) == 50035
