"""Whole games that a seek opens for people who share no server, through the real process."""

import random
import re

import pytest

from rules import replay
from tests.bot.real_process.test_german import ENGLISH_WORDS, words
from tests.playing import random_move
from tests.process import answer, button, command_for, export, say


@pytest.mark.parametrize("players", [2, 3, 4])
async def test_strangers_seek_and_play_to_the_end_while_one_reads_german(server, bot, players):
    users, rng = ["fay", "gus", "hal", "ida"][:players], random.Random(players)
    ids = {user: server.stranger(user, locale="de" if user == "fay" else "en-US") for user in users}
    dms = {user: server.dm_id(ids[user]) for user in users}
    server.install(*users)
    await bot.start()
    for user, dm in dms.items():
        await answer(server, dm, await server.slash(dm, "carolus-club seek", as_user=user, players=players))
    while not (state := replay(record := await export(server, dms["gus"], "gus"))).result:
        user, (command, options) = record.names[state.to_act - 1], command_for(random_move(state, rng))
        reply = await say(server, dms[user], user, command, **options)
        if again := button(reply, "Play it again") or button(reply, "Noch einmal"):
            await answer(server, dms[user], await server.click(reply, again, as_user=user))

    for user, dm in dms.items():
        rematch = "Revanche" if user == "fay" else "Rematch"
        assert await server.until(dm, lambda dm=dm, label=rematch: button(server.history(dm)[-1], label), 20)
        assert {pinged for post in server.posts[dm] for pinged in post.pings} == {ids[user]}
        english = ENGLISH_WORDS.search(re.sub("`[^`]*`", "", "\n".join(map(words, server.history(dm)))))
        assert bool(english) == (user != "fay"), english
    assert not any(server.posts[channel] for channel in server.channel_ids)
    assert await bot.stop() == 0
