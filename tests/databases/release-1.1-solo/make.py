"""Wrote ``games.db`` and ``games.json``. It runs only on release 1.1: ``PYTHONPATH=<its checkout> python make.py``."""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from rules import LayDisc
from tests.bot.club import HOUR, Club, controls
from tests.playing import random_move

HERE = Path(__file__).parent


async def write(folder):
    club = Club(folder / "carolus.db")
    await club.start()
    members = {"running": club.ada, "lobby": club.bob, "unsent": club.cy}
    people = {name: await club.in_dm(member) for name, member in members.items()}
    await club.say(people["lobby"][0], "new", players=3)
    for name in ("running", "unsent"):
        await club.say(people[name][0], "new", computer="easy")
    await club.wait(HOUR)
    user, dm = people["unsent"]
    club.env.inject_error("POST", f"/channels/{dm.id}/messages", status=503, times=None)
    while not (await club.dump())["outbox"]:
        move = random_move(await club.state(dm), club.rng)
        if isinstance(move, LayDisc):
            await club.say(user, "disc", number=move.number)
        else:
            await club.say(user, "crowns", clans=" ".join(map(str, move.clans)))
        await club.wait(30)
    games = {}
    for name, (user, dm) in people.items():
        game = (await club.table(dm)).game
        games[name] = {"id": game.id, "status": game.status, "version": game.version, "user": user.id, "dm": dm.id}
        games[name]["posted"] = {c.get("label") or c["placeholder"]: c["custom_id"] for c in controls(club.post(dm))}
    facts = {"stopped_at": club.now(), "games": games}
    await club.stop()
    with closing(sqlite3.connect(club.database.path)) as database:
        facts["waiting"] = database.execute("SELECT game_id, kind FROM outbox").fetchall()
        database.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024")
        database.execute("VACUUM INTO ?", [str(HERE / "games.db")])
    (HERE / "games.json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(write(Path(scratch)))
