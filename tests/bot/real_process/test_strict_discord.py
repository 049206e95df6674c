"""The real process against Discord's limits and refusals. The cases share a process, each in its own server."""

import asyncio
import contextlib
import json
import random
import sqlite3
import time

import pytest
import pytest_asyncio

from rules import Phase, replay
from tests.loopback_discord import LOADING, Allowance, LoopbackDiscord, controls
from tests.playing import random_move
from tests.process import BotProcess, answer, begin, button, export, play_until, say, type_move

pytestmark = pytest.mark.asyncio(loop_scope="module")
POST, THREADS = "POST /channels/{channel}/messages", "POST /channels/{channel}/threads"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    async with (
        LoopbackDiscord(channels=60, guilds=60, keep_pictures=False) as server,
        BotProcess(server, tmp_path_factory.mktemp("strict")) as bot,
    ):
        server.limits.routes[POST] = Allowance(5, 0.5)  # Tests play faster than people.
        bot.rooms, bot.draws = iter(server.channel_ids), False
        await bot.start()
        yield bot
    assert (server.unhandled, server.rejected) == ([], [])
    assert "Traceback" not in bot.log.read_text()


@pytest.fixture
def server(bot):
    return bot.server


@pytest.fixture
def room(bot):
    return next(bot.rooms)


def guild_of(server, channel):
    return server.channels[channel]["guild_id"]


def last_words(server, channel):
    return server.history(channel)[-1]["content"]


async def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:  # noqa: ASYNC110 - neither side has an event for it
        await asyncio.sleep(0.02)
    return condition()


async def actor(server, channel):
    record = await export(server, channel)
    return record.names[replay(record).to_act - 1]


async def started(bot, channel, users=("alice", "bob")):
    """Up to the first disc, with all its posts out. The dice decide whether crowns must be named before it."""
    await begin(bot.server, channel, users)
    await play_until(bot.server, channel, choose, lambda state: state.phase is Phase.DISC)
    assert await all_posted(bot, channel)


def all_posted(bot, channel):
    waiting = "SELECT 1 FROM outbox JOIN games g ON g.id = game_id WHERE g.channel_id = ?"
    return eventually(lambda: not stored(bot, waiting, int(channel)))


def choose(state):
    return random_move(state, random.Random(0))


async def move(server, channel):
    """A game's first disc passes play. Returns the reply, and a coroutine function that awaits the ping."""
    record, seen = await export(server, channel), len(server.posts[channel])
    state = replay(record)
    reply = await type_move(server, channel, record.names[state.to_act - 1], choose(state))
    return reply, lambda: server.until(channel, lambda: any(post.pings for post in server.posts[channel][seen:]), 20)


def stored(bot, sql, *values):
    with contextlib.closing(sqlite3.connect(bot.database)) as connection, connection:
        return connection.execute(sql, values).fetchall()


def parked(bot, channel):
    return stored(bot, "SELECT parked FROM games WHERE channel_id = ?", int(channel))[0][0]


@contextlib.asynccontextmanager
async def while_down(bot):
    assert await bot.stop() == 0
    yield
    await bot.start()


def owe_reminder(bot, channel):
    ((game, guild, version),) = stored(
        bot, "SELECT id, guild_id, version FROM games WHERE channel_id = ?", int(channel)
    )
    values = json.dumps({"first_seq": version, "last_seq": version, "whom": []})
    sql = (
        "INSERT INTO outbox (kind, lane, guild_id, channel_id, made_at, json, game_id, nonce)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, hex(randomblob(12)))"
    )
    stored(bot, sql, "reminder", f"game/{game}", guild, int(channel), time.time(), values, game)


async def started_with_reminders_by_dm(bot, name):
    """A game of its own, with players of its own. Returns its channel and the id of the player to act."""
    server, room = bot.server, next(bot.rooms)
    await started(bot, room, (f"{name}1", f"{name}2"))
    user = await actor(server, room)
    await say(server, room, user, "me reminders", where="dm")
    return room, server.user_id(user)


def reminded(server, channel):
    return server.until(channel, lambda: any("Reminder" in m["content"] for m in server.history(channel)), 20)


def threads_of(server, channel):
    return [thread for thread in server.channels.values() if thread.get("parent_id") == channel]


# ---- Rate limits


async def test_a_route_that_resets_in_five_minutes_is_used_while_it_has_requests_left(bot, server, room):
    for user in ("alice", "bob"):
        assert "Your game is in" in (await say(server, room, user, "new", thread=True))["content"]
    assert len(threads_of(server, room)) == 2


async def test_whoever_waits_for_a_thread_is_told_and_the_next_is_refused_at_once(bot, server, room):
    server.inject("POST", f"/channels/{room}/threads", 429, held_until=(asked_again := asyncio.Event()))
    reply = await server.slash(room, "carolus new", thread=True)
    assert "on its way" in (await answer(server, room, reply))["content"]
    assert "no more threads" in (await say(server, room, "bob", "new", thread=True))["content"]
    asked_again.set()
    assert await server.until(room, lambda: "Your game is in" in reply.message["content"], 20)
    assert len(threads_of(server, room)) == 1


async def test_a_channels_bucket_is_kept_to_without_a_429(bot, server, room, monkeypatch):
    monkeypatch.setitem(server.limits.routes, POST, Allowance(1, 0.7))
    refused = server.limits.refused[POST]
    await started(bot, room)
    _, ping = await move(server, room)
    assert await ping()
    assert server.limits.refused[POST] == refused


async def test_posts_go_on_after_the_global_limit_was_hit(bot, server, room, monkeypatch):
    monkeypatch.setattr(server.limits, "a_second", 1)
    await started(bot, room)
    _, ping = await move(server, room)
    assert await ping()
    assert server.limits.refused["global"]


async def test_a_post_that_must_wait_long_is_not_repeated_and_holds_up_no_other_game(bot, server, room):
    other = next(bot.rooms)
    await asyncio.gather(started(bot, room), started(bot, other))
    server.inject("POST", f"/channels/{room}/messages", 429, retry_after=600)
    posts, calls = len(server.posts[room]), server.calls[POST]
    await move(server, room)
    assert await eventually(lambda: server.calls[POST] > calls)
    await move(server, room)
    _, ping = await move(server, other)
    assert await ping()
    assert (len(server.posts[room]), server.calls[POST]) == (posts, calls + 2)


async def test_cloudflares_retry_after_holds_back_every_post(bot, server, room):
    other = next(bot.rooms)
    await asyncio.gather(started(bot, room), started(bot, other))
    server.inject("POST", f"/channels/{room}/messages", 429, retry_after=2, scope="cloudflare")
    began = time.monotonic()
    _, first = await move(server, room)
    assert await eventually(lambda: "429 Too Many Requests" in bot.log.read_text())
    _, second = await move(server, other)
    assert await second()
    assert time.monotonic() - began >= 2
    assert await first()


# ---- Threads and permissions


async def test_a_private_thread_needs_the_bot_in_it_and_says_how_to_add_it(bot, server, room):
    thread = await server.open_thread(room, private=True)
    assert f"Mention <@{server.bot_user['id']}>" in (await say(server, thread, "alice", "new"))["content"]
    await server.add_bot_to(thread)
    await started(bot, thread)
    await server.remove_bot_from(thread)
    assert await eventually(lambda: parked(bot, thread))
    refusals = bot.log.read_text().count("its posts are parked")
    reply, ping = await move(server, thread)
    assert "to add me" in reply["content"]
    assert await eventually(lambda: bot.log.read_text().count("its posts are parked") > refusals)
    await server.add_bot_to(thread)
    assert await ping()


async def test_an_archived_thread_is_reopened_by_a_new_lobby_post_and_by_a_board(bot, server, room):
    thread = await server.open_thread(room)
    await say(server, thread, "alice", "new", players=3)
    for user, words in (("bob", "bob"), ("cy", "The game begins")):
        assert await server.until(thread, lambda: server.posts[thread], 20)
        await server.edit_thread(thread, archived=True)
        await say(server, thread, user, "join")
        assert await server.until(thread, lambda w=words: w in last_words(server, thread), 20)
        assert not server.channels[thread]["thread_metadata"]["archived"]


async def test_a_thread_whose_name_is_refused_gets_a_plain_one(bot, server, room):
    server.banned_words.add("scoundrel")
    assert "Your game is in" in (await say(server, room, "scoundrel", "new", thread=True))["content"]
    assert [thread["name"] for thread in threads_of(server, room)] == ["Carolus Magnus"]


async def test_a_post_goes_out_as_soon_as_its_permission_is_back(bot, server, room):
    await started(bot, room)
    await server.deny(room, "send_messages")
    reply, ping = await move(server, room)
    assert "**Send Messages**" in reply["content"]
    assert await eventually(lambda: parked(bot, room))
    await server.deny(room)
    assert await ping()


async def test_an_app_without_its_bot_user_gives_the_invite_link(bot, server, room):
    await server.kick_bot(guild_of(server, room))
    for command in ("carolus new", "carolus-admin games"):
        assert "oauth2/authorize" in (await answer(server, room, await server.slash(room, command)))["content"]
    await server.invite_bot(guild_of(server, room))
    await started(bot, room)


async def test_games_go_on_whose_obstacles_went_while_the_bot_was_down(bot, server, room):
    thread, elsewhere = await server.open_thread(room), next(bot.rooms)
    await asyncio.gather(started(bot, thread), started(bot, elsewhere))
    await server.edit_thread(thread, locked=True)
    await server.kick_bot(guild_of(server, elsewhere))
    assert await eventually(lambda: parked(bot, thread) and parked(bot, elsewhere))
    seen = {channel: len(server.posts[channel]) for channel in (thread, elsewhere)}
    async with while_down(bot):
        await server.edit_thread(thread, locked=False)
        await server.invite_bot(guild_of(server, elsewhere))
    assert await eventually(lambda: not parked(bot, thread) and not parked(bot, elsewhere))
    assert all(any(post.pings for post in server.posts[channel][count:]) for channel, count in seen.items())


# ---- Reminders: direct messages, and members who leave


async def test_a_reminder_goes_by_dm_if_it_can_and_tells_of_a_player_who_has_left(bot, server):
    games = [await started_with_reminders_by_dm(bot, name) for name in ("open", "closed", "gone")]
    (open_room, reachable), (closed_room, closed), (left_room, left) = games
    seen = len(server.posts[left_room])
    async with while_down(bot):
        server.closed_dms.add(closed)
        del server.members[left]
        for room, _ in games:
            owe_reminder(bot, room)
    assert await reminded(server, server.dm_id(reachable))
    assert await reminded(server, closed_room)
    assert await server.until(left_room, lambda: server.posts[left_room][seen:], 20)
    assert "left the server" in last_words(server, left_room)
    assert (server.posts[closed_room][-1].pings, "Reminder" in last_words(server, open_room)) == ({closed}, False)


@pytest.mark.parametrize(("scope", "seconds"), [("user", 600), ("global", 4)])
async def test_a_dm_that_is_rate_limited_gives_way_to_the_channel(bot, server, scope, seconds):
    """The wait outlasts the bot's patience. Had it cancelled the call, the global gate would never open again."""
    room, user = await started_with_reminders_by_dm(bot, scope)
    async with while_down(bot):
        server.inject("POST", f"/channels/{server.dm_id(user)}/messages", 429, retry_after=seconds, scope=scope)
        owe_reminder(bot, room)
    assert await reminded(server, room)
    assert server.posts[room][-1].pings == {user}


# ---- Uploads, tokens, nonces and taps


async def test_where_uploads_are_limited_posts_and_replies_bring_the_board_as_text(bot, server, room):
    await started(bot, room)
    user, seen = await actor(server, room), len(server.posts[room])
    server.without_uploads.add(guild_of(server, room))
    await say(server, room, user, "disc", number=1)
    assert await server.until(room, lambda: any(p.pings and controls(p.message) for p in server.posts[room][seen:]), 20)
    as_text = (await say(server, room, "alice", "board", text=True))["content"]
    a_territory = max(as_text.split("\n")[2:8], key=len)
    reply = await server.slash(room, "carolus board")
    assert await server.until(room, lambda: any(a_territory in message["content"] for message in reply.shown), 20)
    assert any(a_territory in message["content"] for message in server.history(room))
    assert "refused my upload" in (await say(server, room, "alice", "export"))["content"]
    assert parked(bot, room) is None


async def test_a_move_whose_token_has_expired_is_kept_and_posted(bot, server, room, monkeypatch):
    await started(bot, room)
    user, seen = await actor(server, room), len(server.posts[room])
    with monkeypatch.context() as patch:
        patch.setattr(server, "token_seconds", 0)
        reply = await server.slash(room, "carolus disc", as_user=user, number=1)
        assert await eventually(lambda: "Invalid Webhook Token" in bot.log.read_text())
    assert reply.message["flags"] & LOADING
    assert await server.until(room, lambda: server.posts[room][seen:], 20)
    assert (await export(server, room)).plays[-1].move.number == 1


@pytest.mark.parametrize(("nonce_seconds", "copies"), [(120, 1), (0, 2)])
async def test_a_post_whose_answer_is_lost_is_repeated_only_once_its_nonce_has_expired(
    bot, server, room, monkeypatch, nonce_seconds, copies
):
    await started(bot, room)
    monkeypatch.setattr(server, "nonce_seconds", nonce_seconds)
    server.inject("POST", f"/channels/{room}/messages", 503, after=True)
    seen = len(server.posts[room])
    await move(server, room)
    assert await all_posted(bot, room)
    assert len(server.posts[room]) == seen + copies


async def test_of_two_different_taps_at_once_exactly_one_counts(bot, server, room):
    async def at_once(*taps):
        replies = await asyncio.gather(*(server.click(on, button(on, label), as_user=who) for who, on, label in taps))
        return [await answer(server, room, reply) for reply in replies]

    await say(server, room, "alice", "new")
    assert await server.until(room, lambda: server.posts[room], 20)
    await at_once(*((user, dict(server.history(room)[0]), "Join") for user in ("bob", "cy")))
    assert await server.until(room, lambda: any(post.pings for post in server.posts[room]), 20)
    assert set((await export(server, room)).names) in ({"alice", "bob"}, {"alice", "cy"})
    before = await play_until(server, room, choose, lambda state: state.phase is Phase.DISC)
    user = await actor(server, room)
    replies = await at_once(*[(user, await say(server, room, user, "board"), f"Disc {n}") for n in (1, 2)])
    assert sum("already done" in reply["content"] for reply in replies) == 1
    assert len((await export(server, room)).plays) == len(before.plays) + 1


# ---- /carolus-admin check


async def checked(server, channel):
    reply = await server.slash(channel, "carolus-admin check")
    return (await answer(server, channel, reply))["content"]


async def test_the_check_really_posts_edits_and_opens_a_thread_and_clears_up(bot, server, room):
    report = await checked(server, room)
    assert (report.count("✅"), report.count("❌")) == (7, 0)
    assert server.history(server.dm_id(server.user_id("alice")))[-1]["attachments"][0]["size"] > 0
    (thread,) = threads_of(server, room)
    picture = server.posts[room][-1].message
    assert (picture["attachments"][0]["size"] > 0, "edited" in picture["content"]) == (True, True)
    assert (len(server.posts[thread["id"]]), server.history(thread["id"]), server.history(room)) == (1, [], [])
    assert (thread["thread_metadata"]["archived"], f"<#{thread['id']}>" in report) == (True, True)


@pytest.mark.parametrize(
    ("denied", "line"),
    [
        ("view_channel", "I cannot post. Allow me **View Channel**"),
        ("send_messages", "I cannot post. Allow me **Send Messages** in"),
        ("attach_files", "I cannot post a picture. Allow me **Attach Files** in"),
        ("create_public_threads", "allow me **Create Public Threads**"),
        ("send_messages_in_threads", "I cannot post in a thread. Allow me **Send Messages in Threads** in"),
    ],
)
async def test_the_check_names_each_permission_of_the_invite_when_it_is_missing(bot, server, room, denied, line):
    await server.deny(room, denied)
    report = await checked(server, room)
    assert ("Not everything works" in report, line in report, server.history(room)) == (True, True, [])


async def test_the_check_names_what_no_permission_would_mend(bot, server, room):
    assert "to add me" in await checked(server, await server.open_thread(room, private=True))
    server.without_uploads.add(guild_of(server, room))
    assert "I cannot post a picture. Discord has limited" in await checked(server, room)
