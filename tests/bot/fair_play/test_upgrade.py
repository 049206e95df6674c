"""Games that release 1.0 was running carry on.

That release wrote the fixture itself, in simcord: ``tests/databases/release-1.0/make.py`` was run with ``PYTHONPATH``
naming a checkout of it. It stopped at 22:15 UTC, with one game in each state. ``games.json`` has the deadlines as it
worked them out, and the buttons of its last posts. Only the Discord ids are changed here, to those of this server.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import discord
import pytest

from bot.values.rows import Status
from rules import Phase
from tests.bot.club import DAY, HOUR, labels
from tests.bot.fair_play.doing import can_be_claimed, deadline, moment, ratings, stop_bot
from tests.stored_games import DATABASES

FIXTURE = DATABASES / "release-1.0"
FACTS = json.loads((FIXTURE / "games.json").read_text())
DOWNTIME = 600


async def post_again(club, room, buttons):
    view = discord.ui.View()
    for label, custom_id in buttons:
        view.add_item(discord.ui.Button(label=label, custom_id=custom_id))
    view.stop()
    await club.bot.get_channel(room.id).send("An old post", view=view, allowed_mentions=discord.AllowedMentions.none())
    return club.post(room)


@pytest.fixture
async def old(club):
    """Each game by its name, with its room and its posts, once the present bot has started on the old file."""
    club.members += [club.member(name) for name in list(FACTS["members"])[len(club.members) :]]
    await club.wait(FACTS["stopped_at"] - club.now())
    games = {}
    for name, facts in FACTS["games"].items():
        room = await club.new_channel()
        posts = [await post_again(club, room, buttons) for buttons in facts["posts"]]
        games[name] = SimpleNamespace(**{**facts, "room": room, "posts": posts})
    await club.deny(club.bot.user.id, games["parked"].room, send_messages=False)
    await stop_bot(club)
    shutil.copyfile(FIXTURE / "games.db", club.database.path)
    with closing(sqlite3.connect(club.database.path)) as database, database:
        for table in ("games", "identities", "ratings"):
            database.execute(f"UPDATE {table} SET guild_id = ?", [club.guild.id])
        rooms = [(game.room.id, game.id) for game in games.values()]
        database.executemany("UPDATE games SET channel_id = ? WHERE id = ?", rooms)
        database.execute("UPDATE identities SET discord_id = -discord_id")
        ids = [(member.id, -FACTS["members"][member.user.global_name]) for member in club.members]
        database.executemany("UPDATE identities SET discord_id = ? WHERE discord_id = ?", ids)
    await club.restart(DOWNTIME)
    return SimpleNamespace(**games)


def new_posts(club, game):
    return club.sent(game.room)[len(game.posts) :]


async def test_no_deadline_comes_sooner_and_only_the_unsent_post_goes_out(club, old):
    for name, game in vars(old).items():
        table = await club.table(game.room)
        assert table.game.version == game.version, name
        assert table.game.clock.left(club.now()) >= (game.left or 0), name
        if name != "parked":
            assert len(new_posts(club, game)) == (name == "unsent"), name
    for game in (old.running, old.vote, old.unsent):
        assert await deadline(club, game.room) == game.deadline + DOWNTIME
    assert (old.quiet.deadline, await deadline(club, old.quiet.room)) == (
        moment("2026-02-02 06:15"),
        moment("2026-02-02 08:00"),
    )
    assert new_posts(club, old.unsent)[0].pings == [(await club.actor(old.unsent.room)).id]
    sleeper = await club.actor(old.quiet.room)
    await club.wait(moment("2026-02-02 07:59") - club.now())
    assert (club.pings(sleeper, old.quiet.room), await can_be_claimed(club, old.quiet.room)) == (1, False)


async def test_stopped_clocks_go_on_from_where_they_stood(club, old):
    await club.wait(3 * DAY)
    assert round(await deadline(club, old.away.room) - FACTS["stopped_at"]) == 3 * DAY + old.away.left
    assert await deadline(club, old.parked.room) is None
    await club.deny(club.bot.user.id, old.parked.room)
    assert await deadline(club, old.parked.room) == club.now() + 12 * HOUR
    for game in (old.away, old.parked):
        assert new_posts(club, game)[-1].pings == [(await club.actor(game.room)).id]


async def test_the_old_buttons_work_and_play_goes_on(club, old):
    await club.decide(await club.other(old.overdue.room), old.overdue.posts[-1], "Claim")
    await club.tap(club.cy, old.vote.posts[-1], "Agree")
    for game in (old.overdue, old.vote):
        assert (await club.table(game.room)).game.status is Status.OVER
    (resigner,) = set(club.members[:3]) - set(await club.seated(old.resigned.room))
    await club.tap(resigner, old.resigned.posts[-1], "Take seat")
    assert None in await club.seated(old.resigned.room)
    for game in (old.open, old.resigned):
        await club.tap(club.eve, game.posts[-1], "Take seat")
    await club.tap(club.ada, old.dormant.posts[-1], "Resume")
    await club.tap(club.ada, old.played.posts[-1], "Rematch")
    await club.say(club.bob, "join", old.played.room)
    panel = await club.tap(await club.actor(old.running.room), old.running.posts[-1], "Play turn")
    assert any(label.endswith("→ court") for label in labels(panel))
    for game in (old.open, old.resigned, old.dormant, old.played, old.quiet, old.away, old.unsent):
        before = await club.state(game.room)
        assert await club.pass_play(game.room) != before
    assert (await club.play_until(Phase.OVER, old.running.room)).result


async def test_ratings_are_worked_out_again_at_the_first_start_only(club, old):
    with closing(sqlite3.connect(f"{(FIXTURE / 'games.db').as_uri()}?immutable=1", uri=True)) as database:
        assert {game for (game,) in database.execute("SELECT game_id FROM ratings")} == {old.played.id, old.unplayed.id}
    assert list(await ratings(club)) == ["Ada", "Bob"]
    async with club.database.write() as tx:
        await tx.run("DELETE FROM ratings")
    await club.restart()
    assert await ratings(club) == {}
