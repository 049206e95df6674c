"""Results, their delivery, the leaderboard and archiving."""

import re

import discord
import pytest

from bot.store import outbox
from bot.store.errors import StorageError
from tests.bot.club import DAY, HOUR, controls, labels
from tests.bot.features.club.doing import is_archived, let_the_bot_archive, lose, settings, texts


async def quick_result(club, channel=None):
    await club.say(club.ada, "new", channel, invite=club.bob)
    await club.say(club.bob, "join", channel)
    await club.confirm(club.bob, "resign", channel)


async def test_results_show_each_ratings_change_and_the_leaderboard_can_be_posted(club, hall):
    ratings = {"Ada": 1000, "Bob": 1000}
    for _ in range(2):
        await club.say(club.ada, "new", invite=club.bob)
        await club.say(club.bob, "join")
        await lose(club, club.bob)
        changes = re.findall(r"(\w+) \*\*(\d+)\*\* \(([-+]\d+)\)", club.post(hall).content)
        assert {name: int(now) - int(change) for name, now, change in changes} == ratings
        ratings = {name: int(now) for name, now, _ in changes}
    await quick_result(club)
    assert club.post(hall).content.endswith("The game is unrated.")
    assert [sent.pings for sent in club.sent(hall)] == [[]] * 3

    board = await club.tap(club.eve, club.post(hall), "Leaderboard")
    assert f"**{ratings['Ada']}** Ada · 2 won, 0 lost\n2\\. **{ratings['Bob']}** Bob · 0 won, 2 lost" in board.content
    assert (await board.attachments[0].read()).decode().splitlines()[2].endswith(",2,0,0,2")
    await settings(club, language="de")
    share = controls(board)[0]["custom_id"]
    await club.eve.click(board, custom_id=share)
    public = [message for message in hall.history()[3:] if not message.flags.ephemeral]
    assert [message.content.split()[0] for message in public] == ["**Rangliste**"]
    stats = await club.say(club.eve, "stats", player=club.bob)
    await club.eve.click(stats, custom_id=controls(stats)[0]["custom_id"])
    assert any(m.content.startswith("**Bob**: 0 ") and not m.flags.ephemeral for m in club.channel.history())
    assert labels(await club.say(club.eve, "stats")) == []


async def test_a_game_against_computers_alone_is_not_announced(club, hall):
    await club.say(club.ada, "new", computer="easy")
    await club.confirm(club.ada, "resign")
    assert texts(hall) == []


@pytest.mark.parametrize("downtime", [5, HOUR])
@pytest.mark.parametrize("arrived", [False, True])
async def test_a_result_survives_a_crash_and_is_posted_once(club, hall, monkeypatch, arrived, downtime):
    compute, history = club.env.backend.compute_permissions, discord.Permissions(read_message_history=True).value
    monkeypatch.setattr(club.env.backend, "compute_permissions", lambda *where: compute(*where) | history)

    remove = outbox.remove

    async def crash(tx, posts):
        if posts[0].lane.startswith("club/"):
            raise StorageError("the process is gone")
        await remove(tx, posts)

    with monkeypatch.context() as dying:
        dying.setattr(outbox, "remove", crash)
        if not arrived:
            club.env.inject_error("POST", f"/channels/{hall.id}/messages", status=503, times=None)
        await quick_result(club)
        await club.bot.rest()
    assert len(hall.history()) == arrived
    club.allow_posts()
    await club.restart(downtime)
    nonces = [
        r.json["nonce"]
        for r in club.env.http_requests
        if (r.method, r.path) == ("POST", f"/channels/{hall.id}/messages")
    ]
    assert len(set(nonces)) == 1
    # Discord itself drops a nonce that is repeated soon.
    assert len(nonces) == (1 if arrived and downtime == HOUR else 2)
    assert "resign" in club.post(hall).content
    assert (await club.dump())["outbox"] == []


async def test_a_shut_or_deleted_club_channel_holds_up_no_game_and_loses_no_result(club, hall):
    bot = club.bot.user.id
    await club.deny(bot, hall, send_messages=False)
    await quick_result(club)
    assert "Nothing reaches the club channel: I lack" in (await settings(club)).content
    await club.deny(bot, hall)
    assert len(hall.history()) == 1

    await club.delete_channel(hall)
    await quick_result(club)
    assert "resign" in club.post().content
    assert f"shown in {club.channel.mention}" in (await club.say(club.cy, "carolus-club seek")).content
    await club.wait(DAY)
    other = await club.new_channel()
    await settings(club, club_channel=other)
    assert len(other.history()) == 1

    await club.delete_channel(other)
    await quick_result(club)
    await club.wait(8 * DAY)
    assert (await club.dump())["outbox"] == []


async def test_the_bots_thread_is_archived_a_day_after_its_last_game(club):
    await let_the_bot_archive(club)
    await club.say(club.ada, "new", thread=True)
    (thread,) = club.channel.threads
    await club.say(club.bob, "join", thread)
    await club.confirm(club.bob, "resign", thread)
    await club.wait(DAY - HOUR)
    for member in (club.ada, club.bob):
        await club.say(member, "rematch", thread)
    await club.wait(2 * HOUR)
    assert not is_archived(club, thread)
    await club.confirm(club.bob, "resign", thread)
    await club.restart(DAY - HOUR)
    assert not is_archived(club, thread)
    await club.wait(HOUR + 1)
    assert is_archived(club, thread)
    assert (await club.dump())["outbox"] == []


async def test_somebody_elses_thread_is_left_alone(club):
    club.env.backend.create_thread(club.channel.id, "ours", club.ada.id)
    await club.env.settle()
    (thread,) = club.channel.threads
    await quick_result(club, thread)
    await club.wait(2 * DAY)
    assert not [
        request
        for request in club.env.http_requests
        if (request.method, request.path) == ("PATCH", f"/channels/{thread.id}")
    ]
