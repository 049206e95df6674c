"""A club's races and crashes, in the real process."""

import asyncio

from tests.loopback_discord import DROP
from tests.process import answer, begin, button, say


async def test_taps_at_once_and_a_crash_double_no_game_post_or_thread(server, bot):
    (channel,) = server.channel_ids

    def posts(words):
        return [message for message in server.history(channel) if words in message["content"]]

    def threads():
        return [found for found in server.channels.values() if found.get("parent_id") == channel]

    async def at_once(message, label, *users):
        replies = await asyncio.gather(*(server.click(message, button(message, label), as_user=user) for user in users))
        return [(await answer(server, channel, reply))["content"] for reply in replies]

    await bot.start()
    await begin(server, channel)
    await answer(server, channel, await server.slash(channel, "carolus-admin settings", threads=True))
    await at_once(await say(server, channel, "bob", "resign"), "Resign", "bob")
    assert await server.until(channel, lambda: posts("Game over"), 20)
    await at_once(posts("Game over")[0], "Rematch", "alice", "bob", "alice")
    assert len(threads()) == 1

    stats = await say(server, channel, "alice", "stats")
    await asyncio.gather(*(server.click(stats, button(stats, "Post it")) for _ in range(2)))
    assert await server.until(channel, lambda: posts("1 won"), 20)

    server.inject("POST", f"/channels/{channel}/messages", 500, after=True, held_until=(killed := asyncio.Event()))
    await server.slash(channel, "carolus-club seek", as_user="carol")
    assert await server.until(channel, lambda: posts("is looking"), 20)
    await bot.kill()
    killed.set()
    await bot.start()
    (seek,) = posts("is looking")
    replies = await at_once(seek, "Accept", "dave", "dave", "erin")
    assert sorted(reply[:12] for reply in replies) == ["That seek is", "That seek is", "You have a g"]
    async with asyncio.timeout(20):
        while len(threads()) < 2 or posts("is looking"):  # noqa: ASYNC110 - the server has no event for it
            await asyncio.sleep(0.05)
    assert await bot.stop() == 0
    assert (len(threads()), len(posts("1 won"))) == (2, 1)


async def test_a_taken_seek_whose_answer_was_lost_is_taken_down_although_the_search_meets_a_passing_403(server, bot):
    (channel,) = server.channel_ids
    server.granted.read_message_history = True
    await bot.start()
    server.inject("POST", f"/channels/{channel}/messages", DROP, after=True, held_until=(taken := asyncio.Event()))
    server.inject("GET", f"/channels/{channel}/messages", 403, code=40333)
    await server.slash(channel, "carolus-club seek", as_user="carol")
    assert await server.until(channel, lambda: server.history(channel), 20)
    (seek,) = server.history(channel)
    await answer(server, channel, await server.click(seek, button(seek, "Accept"), as_user="dave"))
    taken.set()
    assert await server.until(channel, lambda: seek.get("deleted"), 15)
