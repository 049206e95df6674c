"""What holds for every kind of post, shown on one that only this file knows, and on a game's."""

import discord
import pytest

from bot.app import FEATURES
from bot.feature import Feature
from bot.outbox.kinds import Kind
from bot.outbox.messages import Message
from bot.simulation import Simulation
from bot.store import outbox, people
from bot.store.errors import StorageError
from bot.ui.messages.screens import Screen
from bot.values.posts import Place, Post
from bot.values.rows import User
from render.words.language import ENGLISH
from tests.bot.club import DAY, HOUR


async def say(attempt):
    await attempt.send(Message(Screen(attempt.post.values["words"]), ENGLISH))


@pytest.fixture(autouse=True)
def _one_more_kind(monkeypatch):
    monkeypatch.setattr(Simulation, "features", [*FEATURES, Feature(posts=[Kind("test.say", say)])])


async def post(club, *words, place=None, kind="test.say", **more):
    place = place or Place(club.guild.id, club.channel.id)
    async with club.bot.repository.work() as work:
        await outbox.add(work.tx, *(Post(kind, str(place), place, club.now(), {"words": w}, **more) for w in words))
    await club.env.settle()


def said(channel):
    return [message.content for message in channel.history() if not message.flags.ephemeral]


def let_the_bot_read(club, monkeypatch):
    compute, history = club.env.backend.compute_permissions, discord.Permissions(read_message_history=True).value
    monkeypatch.setattr(club.env.backend, "compute_permissions", lambda *where: compute(*where) | history)


async def dying(club, monkeypatch, doing, *, arrives):
    """The bot dies before it can strike a post off, and stays down for an hour."""

    async def crash(*_):
        raise StorageError("the process is gone")

    with monkeypatch.context() as patched:
        patched.setattr(outbox, "remove", crash)
        if not arrives:
            club.refuse_posts(503)
        await doing
        await club.bot.rest()
    club.allow_posts()
    await club.restart(HOUR)


async def test_a_lane_keeps_its_order_through_faults_and_only_a_post_that_is_not_due_is_overtaken(club):
    await post(club, "tomorrow", due_at=club.now() + DAY)
    club.refuse_posts(503, times=2)
    await post(club, "one", "two")
    await club.wait(5)
    assert said(club.channel) == ["one", "two"]
    await club.restart()
    await club.wait(DAY)
    assert said(club.channel) == ["one", "two", "tomorrow"]


async def test_a_shut_place_is_tried_when_its_permissions_change_and_given_up_after_a_week(club):
    await club.deny(club.bot.user.id, send_messages=False)
    await post(club, "kept")
    await club.wait(DAY)
    assert club.bot.trouble() is None
    await club.deny(club.bot.user.id)
    assert said(club.channel) == ["kept"]
    await club.deny(club.bot.user.id, send_messages=False)
    await post(club, "too", "late")
    await club.restart(7 * DAY - HOUR / 2)
    assert len(await club.waiting()) == 2
    await club.wait(2 * HOUR)
    assert await club.waiting() == []


async def test_one_players_closed_direct_messages_hold_up_nobody_else(club):
    (_, closed), (_, open_) = await club.in_dm(club.ada), await club.in_dm(club.bob)
    club.env.inject_error("POST", f"/channels/{closed.id}/messages", status=403, code=50007, times=None)
    for member in (club.ada, club.bob):
        async with club.bot.repository.work() as work:
            person = await people.enrol(work.tx, User(member.id, "x", "x"), club.guild.id)
        await post(club, "news", place=Place(club.guild.id, player=person.id))
    await club.wait(30)
    assert (len(club.sent(closed)), said(open_)[-1], await club.waiting()) == (1, "news", ["test.say"])


async def test_the_health_check_notices_any_kind_of_message_that_is_stuck(club):
    club.refuse_posts(503)
    await post(club, "stuck")
    await club.wait(club.limits.stuck_seconds + 1)
    assert "outbox is stuck" in club.bot.trouble()


async def test_a_post_of_an_unknown_kind_holds_up_nothing_and_no_name_is_given_twice(club):
    await post(club, "lost", kind="unheard-of")
    await post(club, "next")
    assert (said(club.channel), await club.waiting()) == (["next"], [])
    with pytest.raises(ValueError, match="board"):
        club.bot.outbox.register(Kind("board", say))


@pytest.mark.parametrize(("arrives", "reads", "times"), [(True, True, 1), (False, True, 1), (True, False, 2)])
async def test_a_post_is_looked_for_after_a_long_outage(club, monkeypatch, arrives, reads, times):
    if reads:
        let_the_bot_read(club, monkeypatch)
    await post(club, "again")
    await club.wait(60)
    await dying(club, monkeypatch, post(club, "again"), arrives=arrives)
    assert said(club.channel) == ["again"] * (1 + times)


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_turn_post_is_found_again_though_the_outage_has_moved_its_deadline(club, monkeypatch, arrives):
    let_the_bot_read(club, monkeypatch)
    await club.begin(pace="2d")
    before = len(said(club.channel))
    await dying(club, monkeypatch, club.pass_play(), arrives=arrives)
    (text,) = said(club.channel)[before:]
    assert (text.startswith((await club.actor()).mention), "<t:" in text, await club.waiting()) == (True, True, [])


async def test_a_turn_post_that_was_never_sent_is_not_mistaken_for_the_one_before_it(club, monkeypatch):
    let_the_bot_read(club, monkeypatch)
    await club.begin()
    for _ in range(6):
        before = len(said(club.channel))
        await dying(club, monkeypatch, club.pass_play(), arrives=False)
        assert len(said(club.channel)) > before
        assert club.post().content.startswith((await club.actor()).mention)
