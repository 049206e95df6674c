"""A game in German through the real process, for players whose Discord is German. ``-s`` prints it."""

import random
import re

import pytest

from rules import replay
from tests.loopback_discord import controls
from tests.playing import random_move
from tests.process import answer, button, command_for, export, say

ENGLISH_WORDS = re.compile(r"\b(the|and|you|your|to|of|is|game|turn|round|disc|court|white|black|red)\b", re.IGNORECASE)


def words(message):
    alts = (file.get("description") or "" for file in message["attachments"])
    labels = (f"[{control.get('label') or control['placeholder']}]" for control in controls(message))
    return "\n".join(filter(None, [message["content"], " ".join(labels), *alts]))


@pytest.mark.draws
async def test_a_whole_game_in_german(server, bot):
    (channel,), rng = server.channel_ids, random.Random(0)
    server.locales.update(alice="de", bob="de")
    await bot.start()
    assert server.command("carolus turn")["options"][0]["name_localizations"] == {"de": "ritter"}

    async def tap(user, message, label):
        return await answer(server, channel, await server.click(message, button(message, label), as_user=user))

    replies = [await say(server, channel, "alice", "new", rounds=2, pace="2 Tage")]
    assert await server.until(channel, lambda: server.history(channel), 20)
    replies.append(await tap("bob", server.history(channel)[0], "Mitspielen"))
    while not (state := replay(record := await export(server, channel))).result:
        user, (command, options) = record.names[state.to_act - 1], command_for(random_move(state, rng))
        if command == "turn":
            replies.append(await tap(user, await say(server, channel, user, "board"), "Zug spielen"))
            offered = await server.autocomplete(channel, "carolus turn", "paladins", as_user=user)
            replies.append(
                await say(server, channel, user, "turn", paladins=offered[0]["name"], steps=options["steps"])
            )
            assert "an den Hof" in replies[-1]["content"]
        else:
            replies.append(await say(server, channel, user, command, **options))
    assert await server.until(channel, lambda: button(server.history(channel)[-1], "Revanche"), 20)
    replies.append(await say(server, channel, "alice", "me away"))
    assert "`bis: 3. Januar`" in replies[-1]["content"]

    everything = "\n\n".join(map(words, [*server.history(channel), *replies]))
    print(everything)
    assert ENGLISH_WORDS.findall(re.sub("`[^`]*`", "", everything)) == []
    assert await bot.stop() == 0
