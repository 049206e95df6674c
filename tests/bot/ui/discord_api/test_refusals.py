"""What each of Discord's refusals does to a post or a reply, on the simulated clock."""

import asyncio

import discord
import pytest

from bot.outbox import lanes
from bot.outbox.refusals import PROBE_SECONDS
from bot.services.shut_channels import Obstacle
from bot.ui.discord_api import permissions
from bot.ui.interaction import respond
from bot.ui.messages import screens
from bot.ui.messages.screens import MAX_TEXT, Attachment, Screen
from render.words.language import ENGLISH
from tests.bot.club import DAY

REPLY = "/webhooks/*/*/messages/@original"


async def locked_game(club):
    await club.say(club.ada, "new", thread=True)
    (thread,) = club.channel.threads
    await club.say(club.bob, "join", thread)
    await club.edit_thread(thread, locked=True)
    return thread


async def test_the_simulated_bot_has_exactly_what_the_invite_asks_for(club):
    granted = club.env.backend.compute_permissions(club.guild.id, club.bot.user.id, club.channel.id)
    assert discord.Permissions(granted) == permissions.INVITED_WITH


@pytest.mark.parametrize("code", [40333, 0])
async def test_a_passing_403_is_retried_within_seconds(club, code):
    await club.begin()
    club.refuse_posts(403, code, times=2)
    await club.pass_play()
    assert (await club.table()).game.parked is None
    await club.wait(4)
    assert club.post().content.startswith((await club.actor()).mention)


async def test_a_403_of_no_known_cause_that_lasts_parks_the_game_and_is_tried_every_five_minutes(club):
    await club.begin()
    club.refuse_posts(403, 40333)
    await club.pass_play()
    await club.wait(90)
    tries = len(club.sent())
    await club.wait(600)
    assert ((await club.table()).game.parked, len(club.sent())) == (Obstacle.REFUSED, tries + 2)
    club.allow_posts()
    await club.wait(300)
    assert (await club.table()).game.parked is None


async def test_a_locked_thread_is_looked_at_but_not_posted_to_until_it_opens_unannounced(club):
    thread = await locked_game(club)
    tries = len(club.sent(thread))
    await club.wait(DAY)
    assert ((await club.table(thread)).game.parked, len(club.sent(thread))) == (Obstacle.LOCKED, tries)
    club.env.backend.get_channel(thread.id).thread_metadata.locked = False
    await club.wait(PROBE_SECONDS)
    assert (await club.table(thread)).game.parked is None
    assert [sent.pings for sent in club.sent(thread)[tries:]] == [[(await club.actor(thread)).id]]


async def test_a_role_that_gets_its_permission_back_revives_the_game_at_once(club):
    await club.begin()
    club.refuse_posts(403, 50013)
    await club.pass_play()
    club.allow_posts()
    club.env.backend.edit_role(club.guild.id, club.guild.id, {"permissions": discord.Permissions.text().value | 1024})
    await club.env.settle()
    assert (await club.table()).game.parked is None


async def test_posts_that_wait_for_a_rate_limit_make_room_for_other_games(club, monkeypatch):
    other, gate, sender = await club.new_channel(), asyncio.Event(), club.bot.outbox.sender
    await club.begin()
    await club.begin(channel=other)
    send = sender.send

    async def slow_in_one_channel(channel_id, *rest):
        if channel_id == club.channel.id:
            await club.env.external_wait(gate.wait(), reason="a rate limit")
        return await send(channel_id, *rest)

    monkeypatch.setattr(sender, "send", slow_in_one_channel)
    monkeypatch.setattr(lanes, "AT_ONCE", 1)
    await club.pass_play()
    await club.pass_play(other)
    assert not club.post(other).content.startswith((await club.actor(other)).mention)
    await club.wait(6)
    assert club.post(other).content.startswith((await club.actor(other)).mention)
    gate.set()
    await club.env.settle()
    assert club.post().content.startswith((await club.actor()).mention)


@pytest.mark.parametrize(
    ("status", "code", "times", "words"),
    [(403, 40333, 3, "disc"), (503, 0, 4, "could not show"), (400, 50035, 1, "could not show"), (413, 0, 1, "disc")],
)
async def test_a_refused_reply_leaves_nobody_on_thinking(club, monkeypatch, status, code, times, words):
    await club.begin()
    monkeypatch.setattr(respond, "_PAUSES", (0, 0, 0))
    club.env.inject_error("PATCH", REPLY, status=status, code=code, times=times)
    assert words in (await club.say(club.ada, "board")).content


async def test_a_reply_that_cannot_be_built_leaves_nobody_on_thinking(club, errors, monkeypatch):
    await club.begin()
    view = screens.view
    monkeypatch.setattr(screens, "view", lambda screen: 1 / 0 if screen.attachments else view(screen))
    assert "could not show" in (await club.say(club.ada, "board")).content
    assert "ZeroDivisionError" in errors.pop()


def test_a_text_board_that_does_not_fit_goes_before_the_message_with_the_buttons():
    def parts(length):
        return [
            s.text
            for s in screens.in_words(
                Screen("ping", attachments=[Attachment("", bytes, "", lambda: "x" * length)]), ENGLISH
            )
        ]

    assert (parts(10), parts(MAX_TEXT)) == (["ping\n" + "x" * 10], ["x" * MAX_TEXT, "ping"])
