"""A game in a direct message once counted as a server of its own, with the negative of its channel's id."""

import sqlite3
from contextlib import closing

from bot.store import migrations
from bot.store.database import Database
from tests.bot.club import DAY, HOUR, labels

_BEFORE = 21


async def upgrade(club, dm, *, parked):
    """Store the same game as schema 21 did, and start the bot on that."""
    await club.bot.rest()
    await club.database.close()
    path = club.database.path.with_name("old.db")
    with closing(sqlite3.connect(path)) as old:
        old.executescript("".join(migrations.scripts()[:_BEFORE]) + f"PRAGMA user_version = {_BEFORE};")
        old.execute("ATTACH ? AS new", [str(club.database.path)])
        for table in ("players", "identities", "games", "seats", "log", "outbox", "timers"):
            columns = ", ".join(row[1] for row in old.execute(f"PRAGMA main.table_info({table})"))
            old.execute(f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM new.{table}")
        old.executescript(f"""
            UPDATE main.identities SET guild_id = -{dm.id}, name = 'Countess';
            UPDATE main.games SET guild_id = -{dm.id}, channel_id = {dm.id};
            UPDATE main.outbox SET guild_id = -{dm.id}, channel_id = {dm.id}, player_id = NULL,
                lane = 'game/' || game_id;
            UPDATE main.seats SET shut_out = 0;
        """)
        if parked:
            old.executescript("""
                UPDATE main.games SET parked = 'closed', clock_causes = 'shut';
                INSERT INTO main.outbox (kind, lane, guild_id, channel_id, made_at, json, game_id, refused_at, nonce)
                SELECT 'reopening', 'reopening/' || id, guild_id, channel_id, 1, '{}', id, 1, 'n' FROM main.games;
            """)
    club.database = Database(path)
    await club.database.open()
    await club.restart()


async def test_its_posted_buttons_work_and_its_channel_is_remembered(club):
    ada, dm = await club.in_dm(club.ada)
    await club.say(ada, "new", computer="easy")
    post, before = club.post(dm), await club.table(dm)
    await upgrade(club, dm, parked=False)
    assert "Countess" not in str(await club.dump())  # The tutorial stored a server's nickname there.
    requests = len(club.env.http_requests)
    await club.tap(ada, post, labels(post)[0])
    await club.wait(HOUR)
    after = await club.table(dm)
    assert (after.game.id, after.game.private, after.game.version > before.game.version) == (before.game.id, True, True)
    assert club.post(dm).id != post.id
    assert "The game begins" not in club.post(dm).content
    assert not any(request.path == "/users/@me/channels" for request in club.env.http_requests[requests:])


async def test_a_waiting_post_of_a_parked_game_is_sent_and_reminders_follow(club):
    ada, dm = await club.in_dm(club.ada)
    club.beyond.close_dms(ada)
    await club.say(ada, "new", computer="easy")
    club.beyond.open_dms(ada)
    await upgrade(club, dm, parked=True)
    await club.wait(60)
    assert ("The game begins" in club.post(dm).content, await club.waiting()) == (True, [])
    assert not (await club.table(dm)).game.clock.causes
    await club.wait(DAY + HOUR)
    assert "Reminder" in club.post(dm).content
