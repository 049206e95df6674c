"""A club that release 1.1 was running carries on.

That release wrote the fixture itself, in simcord: see ``tests/databases/release-1.1/make.py``. When it stopped, Discord
had been failing for half a minute, so each of its five queues held one message. Only the Discord ids are changed here.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.cli import database_upkeep
from bot.game.clocks import deadlines
from bot.ui.table import threads
from bot.values.rows import Status
from rules import Phase
from tests.bot.club import HOUR
from tests.bot.fair_play.doing import stop_bot
from tests.stored_games import DATABASES

FIXTURE = DATABASES / "release-1.1"
FACTS = json.loads((FIXTURE / "games.json").read_text())
DOWNTIME = 600
ID_COLUMNS = ("guild_id", "channel_id", "parent_id", "club_channel", "discord_id")


def change_ids(path, new_ids):
    with closing(sqlite3.connect(path)) as database, database:
        database.create_function("new_id", 1, new_ids.__getitem__)
        columns = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
        for table, column in database.execute(columns).fetchall():
            if column in ID_COLUMNS:  # In two steps, since an old id may be another thing's new one.
                database.execute(f"UPDATE {table} SET {column} = -new_id({column}) WHERE {column}")
                database.execute(f"UPDATE {table} SET {column} = -{column}")


@pytest.fixture
async def rooms(club):
    """Each channel and thread by its name, once the present bot has started on the old file."""
    club.members += [club.member(name) for name in list(FACTS["members"])[len(club.members) :]]
    members = {member.user.global_name: member for member in club.members}
    await club.wait(FACTS["stopped_at"] - club.now())
    rooms = {name: await club.new_channel() for name in FACTS["channels"]}
    for name in FACTS["threads"]:
        await threads.create(club.bot.get_channel(rooms["cup"].id), name)
    rooms |= {thread.name: thread for thread in rooms["cup"].threads}
    await club.deny(members[FACTS["shut_out"]].id, rooms["shut out"], view_channel=False)
    await stop_bot(club)
    shutil.copyfile(FIXTURE / "games.db", club.database.path)
    change_ids(
        club.database.path,
        {FACTS["guild"]: club.guild.id}
        | {old: rooms[name].id for name, old in (FACTS["channels"] | FACTS["threads"]).items()}
        | {old: members[name].id for name, old in FACTS["members"].items()},
    )
    await club.restart(DOWNTIME)
    return rooms


def ratings(club):
    with closing(sqlite3.connect(club.database.path)) as database:
        return [list(row) for row in database.execute("SELECT player_id, game_id, mu, sigma FROM ratings ORDER BY id")]


async def test_no_clock_is_shorter_than_before(club, rooms):
    for name, old in FACTS["games"].items():
        table = await club.table(rooms[name])
        assert (table.game.id, table.game.status, table.game.version) == (old["id"], old["status"], old["version"])
        if table.acting:
            assert table.game.clock.left(club.now()) >= old["left"] - 0.01, name
            assert sorted(table.game.clock.causes) == old["stopped_by"], name
        if old["deadline"]:
            assert deadlines.deadline(table) >= old["deadline"] + DOWNTIME - 0.01, name
        else:
            assert deadlines.deadline(table) is None, name


async def test_what_was_waiting_in_each_queue_is_sent_once(club, rooms):
    assert list(FACTS["waiting"].values()) == [1] * 5
    await club.wait(60)
    await club.restart()
    await club.wait(HOUR)
    sent = {name: len(club.sent(room)) for name, room in rooms.items() if club.sent(room)}
    assert sent == {"unsent": 1, "hall": 1, "cup": 1, "puzzles": 1}
    assert "Cy" in club.sent(rooms["hall"])[0].content
    assert club.sent(rooms["unsent"])[0].pings == [(await club.actor(rooms["unsent"])).id]
    (thread,) = rooms["matches"].threads
    assert {member.user.global_name for member in await club.seated(thread)} == {"Hal", "Ivy"}


async def test_the_ratings_stand_also_when_they_are_rebuilt(club, rooms):
    assert FACTS["games"]["one round"]["id"] in [game for _, game, *_ in FACTS["ratings"]]
    assert ratings(club) == FACTS["ratings"]
    await stop_bot(club)
    await database_upkeep.rebuild_ratings(club.database.path)
    await database_upkeep.check(club.database.path)
    assert [row[:2] for row in ratings(club)] == [row[:2] for row in FACTS["ratings"]]
    assert [n for row in ratings(club) for n in row[2:]] == pytest.approx([n for r in FACTS["ratings"] for n in r[2:]])
    await club.restart()


async def test_the_games_the_question_the_tournaments_and_the_seeks_go_on(club, rooms):
    for name in ("paced", "unpaced", "away", "unsent"):
        await club.pass_play(rooms[name])
        assert (await club.table(rooms[name])).game.version > FACTS["games"][name]["version"]
    await club.confirm(club.cy, "end", rooms["question"])
    assert (await club.table(rooms["question"])).game.status is Status.OVER

    for name in FACTS["threads"]:
        await club.play_until(Phase.TURN, rooms[name])
        await club.confirm(await club.actor(rooms[name]), "resign", rooms[name])
    await club.wait(60)
    stored = await club.dump()
    async with club.database.read() as tx:
        assert len(await tx.run("SELECT 1 FROM pairings WHERE first_points IS NOT NULL")) == len(FACTS["threads"])
        assert await tx.first("SELECT 1 FROM tournaments JOIN entrants ON id = tournament_id WHERE phase = 'sign-up'")
    assert len(stored["seekers"]) == 3

    for member in (club.ada, club.bob):
        await club.say(member, "carolus-club seek", rooms["cup"], players=3)
    await club.wait(60)
    assert set(await club.seated(rooms["cup"].threads[-1])) == {club.ada, club.bob, club.di}
