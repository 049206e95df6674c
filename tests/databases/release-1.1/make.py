"""Wrote ``games.db`` and ``games.json``. It runs only on release 1.1: ``PYTHONPATH=<its checkout> python make.py``."""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.bot.tournaments.conftest import Cup

from bot.game import deadlines
from rules import Phase
from tests.bot.club import HOUR, Club

HERE = Path(__file__).parent
GAMES = ("finished", "one round", "shut out", "paced", "unpaced", "away", "question", "unsent")
OTHER_ROOMS = ("hall", "sign-up", "puzzles", "matches")
QUEUES = {
    "outbox": "1",
    "club_notices": "due_at IS NOT NULL",
    "tournament_news": "1",
    "daily_puzzles": "sending_since IS NOT NULL",
    "thread_orders": "due_at IS NOT NULL",
}


async def play(club, rooms):
    async def begin(name, players=2, **options):
        await club.begin(players, rooms[name], **options)
        await club.play_until(Phase.TURN, rooms[name])
        await club.pass_play(rooms[name])
        return await club.actor(rooms[name])

    await begin("finished")
    await club.play_until(lambda state: state.round == 2, rooms["finished"])
    await club.confirm(club.bob, "resign", rooms["finished"])
    await club.begin(2, rooms["one round"], [club.ada, club.cy], rounds=1)
    await club.play_until(Phase.OVER, rooms["one round"])
    hidden = await begin("shut out", pace="3 days")
    await club.deny(hidden.id, rooms["shut out"], view_channel=False)
    await begin("unpaced")
    await club.wait(25 * HOUR)
    await begin("paced", pace="1 day")
    traveller = await begin("away", members=club.members[5:7], pace="12h")
    await begin("question", 3, pace="1 day")
    await begin("unsent", pace="1 day")
    await club.wait(3 * HOUR)
    await club.say(traveller, "me away", until="3 days")
    await club.say(club.ada, "end", rooms["question"])
    await club.tap(club.bob, club.post(rooms["question"]), "Agree")
    return hidden


async def organise(club, rooms):
    def fail(channel, what="messages"):
        club.env.inject_error("POST", f"/channels/{channel.id}/{what}", status=503, times=None)

    cup = Cup(club, moderator := await club.moderator())
    await club.say(moderator, "carolus-admin settings", club_channel=rooms["hall"])
    await cup.admin("new", rooms["sign-up"], name="Spring", starts="10 days")
    await club.tap(club.di, club.post(rooms["sign-up"]), "Join")
    await club.say(club.di, "carolus-club seek", players=3)
    await club.say(club.eve, "carolus-club seek", players=4, pace="2 days")
    await club.say(club.members[7], "carolus-club seek", rooms["matches"], pace="1 day")
    await cup.open(club.members[:3])
    await club.wait(60)
    fail(club.channel)
    await cup.admin("start")
    await club.wait(60)
    for name in ("hall", "puzzles", "unsent"):
        fail(rooms[name])
    fail(rooms["matches"], "threads")
    await club.say(club.members[8], "carolus-club seek", rooms["matches"], pace="1 day")
    await club.say(club.cy, "carolus-club seek", players=4, pace="5 days")
    await club.say(moderator, "carolus-admin settings", daily_puzzle=rooms["puzzles"])
    await club.pass_play(rooms["unsent"])
    await club.wait(30)


async def describe(club, room):
    table = await club.table(room)
    return {
        "id": table.game.id,
        "status": table.game.status,
        "version": table.game.version,
        "deadline": deadlines.deadline(table),
        "left": table.game.clock.left(club.now()) if table.acting else None,
        "stopped_by": sorted(table.game.clock.causes),
    }


async def write(folder):
    club = Club(folder / "carolus.db")
    await club.start()
    club.members += [club.member(name) for name in ("Fay", "Gus", "Hal", "Ivy")]
    rooms = {name: await club.new_channel() for name in (*GAMES, *OTHER_ROOMS)}
    hidden = await play(club, rooms)
    await organise(club, rooms)
    threads = {f"cup game {number}": thread for number, thread in enumerate(club.channel.threads, 1)}
    games = {name: rooms[name] for name in GAMES} | threads
    facts = {
        "stopped_at": club.now(),
        "guild": club.guild.id,
        "members": {member.user.global_name: member.id for member in club.members},
        "shut_out": hidden.user.global_name,
        "channels": {name: room.id for name, room in (rooms | {"cup": club.channel}).items()},
        "threads": {name: thread.id for name, thread in threads.items()},
        "games": {name: await describe(club, room) for name, room in games.items()},
    }
    await club.stop()
    with closing(sqlite3.connect(club.database.path)) as database:
        facts["ratings"] = database.execute("SELECT player_id, game_id, mu, sigma FROM ratings ORDER BY id").fetchall()
        facts["waiting"] = {
            queue: database.execute(f"SELECT count(*) FROM {queue} WHERE {unsent}").fetchone()[0]
            for queue, unsent in QUEUES.items()
        }
        database.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024")
        database.execute("VACUUM INTO ?", [str(HERE / "games.db")])
    (HERE / "games.json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(write(Path(scratch)))
