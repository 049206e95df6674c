"""The real process, with discord.py's own HTTP and gateway code."""

import asyncio
import random
from functools import partial

import pytest

from bot.ui.messages.button_ids import Press
from rules import Phase, replay
from tests.loopback_discord import Allowance
from tests.playing import random_move
from tests.process import answer, begin, button, export, play_until, say, type_move

SYNC = "PUT /applications/{app}/commands"


@pytest.fixture
def choose():
    return partial(random_move, rng=random.Random(0))


async def pinged(server, channel, record):
    user = server.user_id(record.names[replay(record).to_act - 1])

    def arrived():
        post = server.posts[channel][-1]
        return post.pings == {user} and Press.read(button(post.message, "")).version == len(record.plays)

    return await server.until(channel, arrived, 20)


@pytest.mark.parametrize("players", [2, 3, 4])
async def test_a_whole_game_is_played_to_its_end_on_the_board(server, bot, choose, players):
    (channel,) = server.channel_ids
    server.limits.routes["POST /channels/{channel}/messages"] = Allowance(50, 0.5)
    await bot.start()
    await begin(server, channel, ("alice", "bob", "carol", "dave")[:players])
    record = await play_until(server, channel, choose)
    assert (record.setup.players, replay(record).result.reason.on_board) == (players, True)
    assert await server.until(channel, lambda: "Game over" in server.history(channel)[-1]["content"], 20)


async def test_a_whole_game_survives_being_killed_before_and_after_a_post_arrives(server, bot, choose):
    (channel,) = server.channel_ids
    await bot.start()
    await begin(server, channel, rounds=6)
    for round_, arrives in [(2, False), (3, True)]:
        record = await play_until(server, channel, choose, lambda s, r=round_: (s.round, s.done) == (r, 0))
        assert await pinged(server, channel, record)
        posts, tries = len(server.posts[channel]), server.calls["POST /channels/{channel}/messages"]
        server.inject("POST", "/channels/*/messages", 500, after=arrives, held_until=(killed := asyncio.Event()))
        await type_move(server, channel, record.names[replay(record).to_act - 1], choose(replay(record)))
        while server.calls["POST /channels/{channel}/messages"] == tries:  # noqa: ASYNC110 - the server has no event for it
            await asyncio.sleep(0.02)
        await server.until(channel, lambda n=posts + arrives: len(server.posts[channel]) == n)
        await bot.kill()
        killed.set()
        assert len(server.posts[channel]) == posts + arrives
        await bot.start()
        after = await export(server, channel)
        assert after.plays[:-1] == record.plays
        assert await pinged(server, channel, after)
        assert len(server.posts[channel]) == posts + 1
    await play_until(server, channel, choose)
    assert await server.until(channel, lambda: "Game over" in server.history(channel)[-1]["content"], 20)
    assert await bot.stop() == 0
    assert server.calls[SYNC] == 1
    assert "permissions=309237681152" in bot.log.read_text()
    assert not bot.database.with_name("carolus.db-wal").exists()


async def test_presses_that_arrive_twice_at_once_act_once(server, bot, choose):
    (channel,) = server.channel_ids

    async def twice(message, label, user):
        replies = await asyncio.gather(*(server.click(message, button(message, label), as_user=user) for _ in range(2)))
        return [(await answer(server, channel, reply))["content"] for reply in replies]

    await bot.start()
    await say(server, channel, "alice", "new")
    await server.until(channel, lambda: server.posts[channel])
    assert sum("already have a seat" in words for words in await twice(server.history(channel)[0], "Join", "bob")) == 1
    record = await play_until(server, channel, choose, lambda state: state.round == 2)
    user = record.names[replay(record).to_act - 1]
    assert await pinged(server, channel, record)
    assert sum("already done" in words for words in await twice(server.history(channel)[-1], "Disc", user)) == 1
    assert len((await export(server, channel)).plays) == len(record.plays) + 1

    record = await play_until(server, channel, choose, lambda state: state.phase is Phase.TURN)
    state = replay(record)
    user, panel = (
        record.names[state.to_act - 1],
        await say(server, channel, record.names[state.to_act - 1], "turn", steps=1),
    )
    for left in ("Place 2 more", "Place 1 more", "Emperor 1"):
        first, second = await twice(dict(panel), "", user)
        assert (left in first, first) == (True, second)
    await twice(dict(panel), "Confirm", user)
    assert len((await export(server, channel)).plays) == len(record.plays) + 1


async def failure(bot, status=1):
    assert await (await bot.spawn("run")).wait() == status
    (line,) = bot.log.read_text().splitlines()
    return line


async def test_a_missing_token_is_one_line(bot):
    del bot.environment["DISCORD_TOKEN"]
    assert "No token" in await failure(bot, 78)


async def test_a_rejected_token_from_a_notepad_env_file_is_one_line(server, bot):
    (bot.folder / ".env").write_text(
        f'DISCORD_TOKEN="{bot.environment.pop("DISCORD_TOKEN")}"\r\n', encoding="utf-8-sig"
    )
    server.inject("GET", "/users/@me", 401)
    assert "rejected the token" in await failure(bot, 78)


async def test_an_unwritable_database_is_one_line(bot):
    (bot.folder / "file").touch()
    bot.environment["CAROLUS_DB"] = str(bot.folder / "file" / "carolus.db")
    assert "Cannot write the database" in await failure(bot)


async def test_a_file_that_is_no_database_is_one_line(bot):
    bot.database.write_text("my shopping list " * 100)
    assert "not a database" in await failure(bot)
