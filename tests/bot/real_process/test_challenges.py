"""Whole private games between people who share no server, through the real process. Gus reads German."""

import random
import re

from rules import read_record, replay
from tests.bot.real_process.test_german import ENGLISH_WORDS, words
from tests.playing import random_move
from tests.process import answer, button, command_for, say

PEOPLE = ("fay", "gus", "hal", "ivy")


def dm(server, user):
    return server.dm_id(server.user_id(user))


async def tap(server, user, lobby, label):
    """The private answer, which follows the lobby's renewal."""
    reply = await server.click(lobby, button(lobby, label), as_user=user)
    assert await server.until(lobby["channel_id"], lambda: len(reply.shown) == 2, 20)
    return reply.shown[-1]


async def challenge(server, channel, user, **options):
    """The lobby, which follows the private reply."""
    reply = await server.slash(channel, "carolus new", as_user=user, rounds=1, **options)
    assert await server.until(channel, lambda: len(reply.shown) == 2, 20)
    return reply.shown[-1]


def code_in(message):
    return re.search(r"\w{4}-\w{4}-\w{4}", message["content"])[0]


async def play_out(server, players, games_before):
    """Each moves in their own direct messages, and each gets the closing post there."""
    rng = random.Random(0)
    while True:
        exported = await say(server, dm(server, "fay"), "fay", "export")
        state = replay(record := read_record(server.files[exported["attachments"][0]["id"]]))
        if state.result:
            break
        user, (command, options) = record.names[state.to_act - 1], command_for(random_move(state, rng))
        reply = await say(server, dm(server, user), user, command, **options)
        if again := button(reply, "Play it again") or button(reply, "Noch einmal"):
            await answer(server, dm(server, user), await server.click(reply, again, as_user=user))
    assert (sorted(record.names), len(record.plays) >= 2 * len(players)) == (list(players), True)
    for user in players:
        channel, label = dm(server, user), "Revanche" if user == "gus" else "Rematch"
        games_before[user] += 1

        def has_ended(channel=channel, label=label, games=games_before[user]):
            return sum(bool(button(post, label)) for post in server.history(channel)) == games

        assert await server.until(channel, has_ended, 20)


async def test_games_for_two_three_and_four_opened_by_a_challenge_and_by_a_code(server, bot):
    """One test for the three, since starting the process takes longer than any of them."""
    for user in PEOPLE:
        server.stranger(user, locale="de" if user == "gus" else "en-US")
    for user in ("fay", "hal", "ivy"):
        server.install(user)
    played = dict.fromkeys(PEOPLE, 0)
    await bot.start()

    chat = server.conversation("fay", "gus")
    lobby = await challenge(server, chat, "fay")
    assert "integration_type=1" in (await tap(server, "gus", lobby, "Join"))["content"]
    server.install("gus")
    assert "du spielst" in (await tap(server, "gus", lobby, "Join"))["content"]
    assert ["has started" in message["content"] for message in server.history(chat)] == [True]
    await play_out(server, PEOPLE[:2], played)

    there = server.foreign_channel("fay", "gus", external_apps=False)
    code = code_in(await challenge(server, there, "fay", players=3))
    await say(server, there, "gus", "join", code=code.lower())
    await say(server, dm(server, "hal"), "hal", "join", code=code.replace("-", " "))
    assert server.history(there) == []
    await play_out(server, PEOPLE[:3], played)

    group = server.conversation("fay", "gus", "hal")
    lobby = await challenge(server, group, "gus", players=4)
    for user in ("fay", "hal"):
        await tap(server, user, lobby, "Mitspielen")
    await say(server, dm(server, "ivy"), "ivy", "join", code=code_in(lobby))
    await play_out(server, PEOPLE, played)

    german = "\n\n".join(map(words, server.history(dm(server, "gus"))))
    assert ENGLISH_WORDS.findall(re.sub("`[^`]*`", "", german)) == []
    assert await bot.stop() == 0
