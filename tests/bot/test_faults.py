"""A database that fails, a worker that crashes, and users who ask too much."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import replace

import pytest

from bot.game.play import NUDGE_SECONDS
from bot.limits import Limits
from bot.store import timers
from bot.store.copies import KEPT_SECONDS, automatic_copy
from bot.ui.interaction.throttle import Throttle
from bot.values.callers import Caller
from bot.values.rows import User
from rules import Phase
from tests.bot.club import DAY, HOUR
from tests.playing import random_move


async def pragma(club, text):
    await club.database._writer.execute_fetchall(f"PRAGMA {text}")


@asynccontextmanager
async def locked(club):
    await pragma(club, "busy_timeout = 20")
    with closing(sqlite3.connect(club.database.path, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def read_only(club):
    await pragma(club, "query_only = ON")
    yield
    await pragma(club, "query_only = OFF")


@asynccontextmanager
async def full(club):
    """SQLite reports a full disk when a write needs a page past its limit. The trigger makes a move need some."""
    async with club.database.write() as tx:
        await tx.run(
            "CREATE TRIGGER ballast AFTER INSERT ON log BEGIN REPLACE INTO facts VALUES ('x', zeroblob(99999)); END"
        )
    await pragma(club, "max_page_count = 1")
    yield
    await pragma(club, "max_page_count = 1000000")


@pytest.mark.parametrize(("fault", "logged"), [(locked, "locked"), (read_only, "readonly"), (full, "disk is full")])
async def test_a_move_that_cannot_be_saved_is_said_so_and_play_goes_on_afterwards(club, errors, fault, logged):
    await club.begin()
    state = await club.play_until(Phase.TURN)
    move, posts = random_move(state, club.rng), len(club.sent())
    async with fault(club):
        assert "not saved" in (await club.type_move(move)).content
        assert (await club.say(club.eve, "board")).attachments
    assert (await club.state(), len(club.sent())) == (state, posts)
    assert logged in errors.pop()
    await club.type_move(move)
    assert (await club.exported()).plays[-1].move == move


async def test_a_post_that_cannot_be_struck_off_is_not_sent_again(club):
    await club.begin()
    club.refuse_posts(503, times=1)
    await club.pass_play()
    posts = len(club.channel.history())
    async with read_only(club):
        await club.wait(HOUR / 6)
    await club.wait(HOUR / 6)
    assert (len(club.channel.history()), (await club.dump())["outbox"]) == (posts + 1, [])


async def test_a_worker_that_crashes_is_logged_and_restarted(club, errors, monkeypatch):
    await club.begin()
    await club.play_until(lambda state: state.phase is Phase.CROWNS and not state.laying)
    mover = await club.actor()
    pings = club.pings(mover)
    with monkeypatch.context() as broken:
        broken.delattr(timers, "earliest")
        await club.wait(NUDGE_SECONDS + 10)
    assert ("The timer worker failed" in errors[0], club.pings(mover)) == (True, pings)
    await club.wait(60)
    assert club.pings(mover) == pings + 1
    errors.clear()


async def test_the_health_check_fails_while_the_outbox_is_stuck_but_not_for_a_parked_game(club):
    await club.begin()
    await club.wait(HOUR)
    assert club.bot.trouble() is None
    club.refuse_posts(503)
    await club.pass_play()
    await club.wait(Limits().stuck_seconds + 60)
    assert "outbox is stuck" in club.bot.trouble()
    club.allow_posts()
    club.refuse_posts(403, 50013)
    await club.wait(HOUR / 2)
    assert club.bot.trouble() is None


async def test_past_the_limits_on_open_games_a_new_one_is_refused(club):
    club.limits = replace(club.limits, games_per_user=1, games_per_server=2)
    await club.restart()
    second, third = await club.new_channel(), await club.new_channel()
    await club.begin()
    assert "You are in 1 open games" in (await club.say(club.ada, "new", second)).content
    await club.say(club.cy, "new", second)
    assert "You are in 1 open games" in (await club.say(club.bob, "join", second)).content
    assert "This server has 2 open games" in (await club.say(club.di, "new", third)).content


async def test_past_the_limit_on_commands_only_that_user_waits(club):
    club.limits = replace(club.limits, commands_per_user=3, commands_per_server=5)
    await club.restart()
    replies = [(await club.say(member, "games")).content for member in [club.ada] * 6 + [club.bob] * 3]
    assert [reply.split(" reached")[0] for reply in replies if "limit" in reply] == ["You have"] * 3 + [
        "This server has"
    ]
    await club.wait(61)
    assert "limit" not in (await club.say(club.ada, "games")).content


async def test_a_flood_from_one_user_queues_behind_itself_and_not_in_front_of_others():
    throttle, served = Throttle(Limits(), lambda: 1.0), []

    async def interact(user):
        async with throttle.turn(Caller(User(user, "", ""), 99, 1)):
            await asyncio.sleep(0)
            served.append(user)

    await asyncio.gather(*(interact(1) for _ in range(100)), interact(2))
    assert served.index(2) <= 3


async def test_automatic_copies_are_deleted_after_thirty_days_and_the_hosts_own_are_not(club):
    copy, own = automatic_copy(club.database.path, "schema-1", club.now()), club.database.path.with_suffix(".db.1.bak")
    copy.touch()
    own.touch()
    await club.restart()
    await club.wait(KEPT_SECONDS - DAY)
    assert copy.exists()
    await club.wait(2 * DAY)
    assert (copy.exists(), own.exists()) == (False, True)
