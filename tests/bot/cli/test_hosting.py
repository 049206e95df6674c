"""The host's commands, beside a real running bot."""

import asyncio
import random
import sqlite3
from contextlib import closing
from functools import partial

from tests.playing import random_move
from tests.process import TOKEN, begin, export, play_until, report_when


async def carolus(bot, *arguments, typed=b""):
    """The exit status, and what it printed."""
    seen = bot.log.stat().st_size if bot.log.exists() else 0
    process = await bot.spawn(*arguments, stdin=asyncio.subprocess.PIPE)
    await process.communicate(typed)
    return process.returncode, bot.log.read_bytes()[seen:].decode()


async def test_setup_checks_the_token_and_keeps_it_private_beside_the_other_settings(server, bot):
    env = bot.folder / ".env"
    env.write_text("CAROLUS_GAMES_PER_USER=9\nDISCORD_TOKEN=old\n")
    del bot.environment["DISCORD_TOKEN"]
    server.inject("GET", "/users/@me", 401)
    status, printed = await carolus(bot, "setup", typed=b"wrong\n")
    assert (status, "rejected the token" in printed, "old" in env.read_text()) == (78, True, True)
    status, printed = await carolus(bot, "setup", typed=f' "Bot {TOKEN}" \n'.encode())
    assert (status, f"client_id={server.bot_user['id']}" in printed) == (0, True)
    assert (env.read_text(), env.stat().st_mode & 0o777) == (
        f"CAROLUS_GAMES_PER_USER=9\nDISCORD_TOKEN={TOKEN}\n",
        0o600,
    )


async def test_a_backup_of_a_running_bot_is_restored_over_a_crashed_one(server, bot):
    (channel,), choose = server.channel_ids, partial(random_move, rng=random.Random(0))
    assert "no database" in (await carolus(bot, "backup", "saved.db"))[1]
    await bot.start()
    await begin(server, channel)
    saved = await play_until(server, channel, choose, lambda state: state.round == 2)
    assert (await carolus(bot, "backup", "backups/saved.db"))[0] == 0
    assert "not an earlier backup" in (await carolus(bot, "backup", "bot.log"))[1]
    assert "live database" in (await carolus(bot, "backup", "carolus.db"))[1]
    await play_until(server, channel, choose, lambda state: state.round == 3)
    assert "1 game replays" in (await carolus(bot, "check"))[1]
    await report_when(bot, lambda report: not report.trouble)  # discord.py is ready two seconds after it has connected.
    assert (await carolus(bot, "health"))[0] == 0
    for command in (["run"], ["restore", "backups/saved.db"]):
        assert "Another bot" in (await carolus(bot, *command))[1]
    await bot.kill()
    assert (await carolus(bot, "health"))[0] == 1
    assert (await carolus(bot, "restore", "bot.log"))[0] == 1
    assert (await carolus(bot, "restore", "backups/saved.db"))[0] == 0
    await bot.start()
    restored = await export(server, channel)
    assert (restored.setup, restored.plays) == (saved.setup, saved.plays)
    assert dict(restored.headers)["dice-hash"] != dict(saved.headers)["dice-hash"]
    await bot.stop()

    with closing(sqlite3.connect(bot.database, isolation_level=None)) as connection:
        connection.execute("UPDATE games SET secret = x'00', dice_after = NULL")
    status, printed = await carolus(bot, "check")
    assert (status, "is not the one that its secret gives" in printed) == (1, True)
    assert "from 0 rated games" in (await carolus(bot, "rebuild-ratings"))[1]


async def test_a_setting_that_is_no_number_is_one_line(bot):
    bot.environment["CAROLUS_GAMES_PER_USER"] = "many"
    refusal = "carolus: CAROLUS_GAMES_PER_USER must be a whole number above 0, such as 2500, but it is: many\n"
    assert await carolus(bot, "run") == (78, refusal)
