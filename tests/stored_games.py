"""Write a database with games in progress, for later releases to open: ``python -m tests.stored_games``."""

import asyncio
import json
import tempfile
from pathlib import Path

from bot.store.copies import copy_database
from bot.store.migrations import scripts
from bot.ui.wording import names
from rules import Phase, write_record
from tests.bot.club import Club, controls, labels

DATABASES = Path(__file__).parent / "databases"


async def write(target):
    with tempfile.TemporaryDirectory() as folder:
        club = Club(Path(folder) / "carolus.db")
        await club.start()
        rooms = [await club.new_channel() for _ in range(6)]
        for room, players, options, reached in [
            (rooms[0], 2, {"pace": "2d"}, lambda s: s.round == 3 and s.phase is Phase.TURN and s.done == 1),
            (rooms[1], 3, {"no_split": True}, lambda s: s.round >= 2 and s.phase is Phase.CROWNS),
            (rooms[2], 4, {"four_territories": True}, lambda s: s.round == 2 and s.done == 1),
            (rooms[3], 2, {"rounds": 2}, Phase.OVER),
        ]:
            await club.begin(players, room, **options)
            await club.play_until(reached, room)
        mover = await club.actor(rooms[0])
        panel = await club.say(mover, "turn", rooms[0])
        await club.tap(mover, panel, labels(panel)[0])
        planner = await club.other(rooms[0])
        await club.tap(planner, await club.say(planner, "plan", rooms[0]), "Plan ")
        await club.confirm(club.ada, "end", rooms[2])
        await club.say(club.ada, "me quiet", start="22", end="7", zone="tokyo")
        await club.say(club.ada, "new", rooms[4], players=4, invite=club.bob)
        await club.pick(club.ada, club.post(rooms[4]), "hard")
        club.env.inject_error("POST", f"/channels/{rooms[5].id}/messages", status=503, times=None)
        await club.begin(2, rooms[5])
        expected = []
        for room in rooms:
            table = await club.table(room)
            buttons = [c["custom_id"] for message in room.history()[-2:] for c in controls(message)]
            record = table.replayed and write_record(names.in_record(table))
            expected.append({"id": table.game.id, "status": table.game.status, "record": record, "buttons": buttons})
        await club.stop()
        await copy_database(club.database.path, target)
    target.chmod(0o644)
    target.with_suffix(".json").write_text(json.dumps(expected, indent=1) + "\n")


if __name__ == "__main__":
    path = DATABASES / f"schema-{len(scripts())}.db"
    if path.exists():
        raise SystemExit(f"{path} exists, and a released fixture is never replaced.")
    DATABASES.mkdir(exist_ok=True)
    asyncio.run(write(path))
