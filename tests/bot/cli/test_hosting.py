"""The host's commands, beside a real running bot."""

import asyncio
import os
import random
import sqlite3
from contextlib import closing
from functools import partial

import pytest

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


@pytest.mark.parametrize("typed", [b"", b" \n"])
async def test_setup_that_is_given_no_token_says_so_and_does_not_recommend_itself(bot, typed):
    status, printed = await carolus(bot, "setup", typed=typed)
    assert (status, "No token was entered" in printed, "carolus setup" in printed) == (78, True, False)
    assert not (bot.folder / ".env").exists()


@pytest.mark.parametrize("allowed", [True, False])
async def test_setup_says_whether_user_installs_are_on_and_prints_their_link(server, bot, allowed):
    server.allows_user_installs = allowed
    status, printed = await carolus(bot, "setup", typed=f"{TOKEN}\n".encode())
    assert (status, "User Install is on" in printed, "tick User Install" in printed) == (0, allowed, not allowed)
    link = f"authorize?client_id={server.bot_user['id']}&scope=applications.commands&integration_type=1"
    assert link in printed


@pytest.fixture
async def terminal():
    """A pseudo-terminal: what it shows, the keyboard, and the program's end of it."""
    ours, theirs = pytest.importorskip("pty").openpty()
    screen = asyncio.StreamReader()
    with os.fdopen(ours, "r+b", buffering=0) as keyboard, os.fdopen(theirs, "r+b", buffering=0) as device:
        pipe, _ = await asyncio.get_running_loop().connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(screen), keyboard
        )
        yield screen, keyboard, device
        pipe.close()


async def test_run_with_no_token_at_a_terminal_goes_through_the_set_up_and_then_plays(server, bot, terminal):
    screen, keyboard, device = terminal
    del bot.environment["DISCORD_TOKEN"]
    # In a session of its own, it cannot ask at the terminal in which the tests run.
    bot.process = await bot.spawn("run", stdin=device, stdout=device, stderr=device, start_new_session=True)
    async with asyncio.timeout(60):
        assert b"Reset Token" in await screen.readuntil(b"Token: ")
        keyboard.write(f"{TOKEN}\n".encode())
        shown = (await screen.readuntil(b"The bot starts now")).decode()
    assert (f"client_id={server.bot_user['id']}" in shown, TOKEN in shown) == (True, False)
    assert (bot.folder / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    await server.wait_ready(60)
    await begin(server, server.channel_ids[0])
    assert (await export(server, server.channel_ids[0])).setup.players == 2
    assert await bot.stop() == 0


@pytest.mark.parametrize("stream", ["stdin", "stdout"])
async def test_run_with_no_token_asks_nothing_unless_someone_can_read_and_answer(bot, terminal, stream):
    del bot.environment["DISCORD_TOKEN"]
    bot.process = await bot.spawn("run", **{"stdin": asyncio.subprocess.DEVNULL, stream: terminal[2]})
    assert await asyncio.wait_for(bot.process.wait(), 60) == 78
    assert ("No token" in bot.log.read_text(), (bot.folder / ".env").exists()) == (True, False)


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
        assert "A bot is already using" in (await carolus(bot, *command))[1]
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
