"""What a real running bot tells its host."""

import asyncio
import json
import sqlite3
from contextlib import closing
from importlib import metadata

from bot.host import health
from tests.bot.cli.test_hosting import carolus
from tests.process import report_when, say


async def logged(bot, words):
    async with asyncio.timeout(60):
        while words not in bot.log.read_text():  # noqa: ASYNC110 - a file has no event
            await asyncio.sleep(0.05)


async def test_the_log_and_the_health_check_follow_the_bots_fortunes(server, bot):
    (channel,), version = server.channel_ids, metadata.version("carolus-magnus-bot")
    await bot.start()
    await logged(bot, f"Carolus Magnus {version} is running in 1 server\n")
    await say(server, channel, "alice", "new")
    await report_when(bot, lambda report: not (report.trouble or report.outbox_backlog))
    status, printed = await carolus(bot, "health", "--json")
    known = json.loads(printed.splitlines()[-1])
    expected = {"healthy": True, "version": version, "servers": 1, "open_games": 1, "parked_games": 0}
    assert (status, known | expected, known["last_write"] > 0) == (0, known, True)

    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other:
        other.execute("CREATE TRIGGER full BEFORE INSERT ON players BEGIN SELECT RAISE(ABORT, 'disk full'); END")
        other.execute("CREATE TRIGGER full2 BEFORE INSERT ON facts BEGIN SELECT RAISE(ABORT, 'disk full'); END")
        assert "not saved" in (await say(server, channel, "bob", "join"))["content"]
        status, printed = await carolus(bot, "health")
        assert (status, "No write has succeeded" in printed, "Open games:        1" in printed) == (1, True, True)
        other.executescript("DROP TRIGGER full; DROP TRIGGER full2")
    assert (await health.ask(bot.database)).trouble is None

    await server.dispatch("GUILD_CREATE", {"id": "77", "name": "A secret society"})
    await logged(bot, "Joined server 77; the bot is now in 2 servers")
    await server.dispatch("GUILD_DELETE", {"id": server.guild_id})
    await logged(bot, f"Left server {server.guild_id}; the bot is now in 1 server")
    await bot.stop()
    assert json.loads((await health.ask(bot.database)).as_json())["healthy"] is False


async def test_a_rejected_command_sync_is_named(server, bot):
    server.inject("PUT", "/applications/*/commands", 400, code=50035)
    status, printed = await carolus(bot, "run")
    assert (status, "Discord rejected the slash commands (HTTP 400, code 50035" in printed) == (1, True)


async def test_after_many_starts_in_a_day_the_bot_waits_before_it_connects(server, bot):
    server.session_start_limit.update(remaining=850, reset_after=75_000_000)
    bot.process = await bot.spawn("run")
    await logged(bot, "connected 150 times today, and at 1000 Discord resets its token, so it waits 100 s")
    assert (server.connected, await bot.stop()) == (False, 0)
