"""Solo games that release 1.1 was running in direct messages carry on.

That release wrote the fixture itself, in simcord: see ``tests/databases/release-1.1-solo/make.py``.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.values.rows import Status
from tests.bot.club import DAY, HOUR, labels
from tests.bot.fair_play.doing import stop_bot
from tests.stored_games import DATABASES

FIXTURE = DATABASES / "release-1.1-solo"
FACTS = json.loads((FIXTURE / "games.json").read_text())
GAMES = FACTS["games"]


async def post_as_then(club, dm, controls):
    view = discord.ui.View()
    for label, custom_id in controls.items():
        if label == "Seat a computer":
            view.add_item(discord.ui.Select(custom_id=custom_id, options=[discord.SelectOption(label="easy")]))
        else:
            view.add_item(discord.ui.Button(label=label, custom_id=custom_id))
    view.stop()
    await club.bot.get_partial_messageable(dm.id).send("Posted by release 1.1", view=view)
    return club.post(dm)


@pytest.fixture
async def old(club):
    """For each game its player, their direct messages and the old post, once the present bot runs on the old file."""
    found = {}
    for (name, game), member in zip(GAMES.items(), club.members, strict=False):
        user, dm = await club.in_dm(member)
        found[name] = user, dm, await post_as_then(club, dm, game["posted"])
    await club.wait(FACTS["stopped_at"] - club.now())
    await stop_bot(club)
    shutil.copyfile(FIXTURE / "games.db", club.database.path)
    users = {GAMES[name]["user"]: user.id for name, (user, _, _) in found.items()}
    channels = {GAMES[name]["dm"]: dm.id for name, (_, dm, _) in found.items()}
    with closing(sqlite3.connect(club.database.path)) as database, database:
        database.create_function("new_id", 1, (users | channels).__getitem__)
        database.execute("UPDATE games SET guild_id = -new_id(-guild_id), channel_id = new_id(channel_id)")
        database.execute("UPDATE identities SET guild_id = -new_id(-guild_id), discord_id = new_id(discord_id)")
    await club.restart(600)
    await club.wait(60)
    return found


async def test_a_posted_button_moves_and_the_game_goes_on_to_its_end(club, old):
    user, dm, post = old["running"]
    await club.tap(user, post, labels(post)[0])
    await club.wait(DAY + HOUR)
    game = (await club.table(dm)).game
    assert (game.id, game.private, game.version > GAMES["running"]["version"]) == (GAMES["running"]["id"], True, True)
    assert "Reminder" in club.post(dm).content
    assert not any("The game begins" in sent.content for sent in club.sent(dm))
    await club.confirm(user, "resign")
    assert "Game over" in club.post(dm).content


async def test_the_lobby_is_filled_from_its_posted_menu(club, old):
    user, dm, post = old["lobby"]
    for _ in range(2):
        await user.select(post, ["easy"], custom_id=GAMES["lobby"]["posted"]["Seat a computer"])
    await club.wait(60)
    game = (await club.table(dm)).game
    assert (game.id, game.status) == (GAMES["lobby"]["id"], Status.PLAYING)
    assert "The game begins" in club.post(dm).content


async def test_the_waiting_post_is_sent_once_and_only_to_its_player(club, old):
    assert FACTS["waiting"] == [[GAMES["unsent"]["id"], "board"]]
    await club.restart()
    await club.wait(HOUR)
    new = {name: [m for m in dm.history() if m.id > post.id] for name, (_, dm, post) in old.items()}
    assert {name: len(posts) for name, posts in new.items()} == {"running": 0, "lobby": 0, "unsent": 1}
    user, dm, _ = old["unsent"]
    assert club.sent(dm)[-1].pings == [user.id]
    assert await club.waiting() == []
