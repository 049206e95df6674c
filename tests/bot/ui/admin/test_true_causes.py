"""What keeps the bot from posting is named as what it is."""

from datetime import UTC, datetime
from unittest.mock import patch

import pytest

from bot.outbox.refusals import PROBE_SECONDS
from tests.bot.club import DAY


async def time_the_bot_out(club, seconds=DAY):
    until = datetime.fromtimestamp(club.now() + seconds, UTC).isoformat() if seconds else None
    # Discord tells a bot of changes to itself whatever its intents. simcord does not.
    with patch("simcord.intents.required_intent", return_value=None):
        club.env.backend.edit_member(club.guild.id, club.bot.user.id, {"timed_out_until": until})
    await club.env.settle()


@pytest.mark.parametrize(
    ("setting", "what"), [("club_channel", "in the club channel"), ("daily_puzzle", "the daily puzzle")]
)
async def test_check_names_a_channel_of_the_settings_that_is_shut(club, setting, what):
    moderator, hall = await club.moderator(), await club.new_channel()

    async def check():
        return (await club.say(moderator, "carolus-admin check")).content

    assert what not in await check()
    await club.say(moderator, "carolus-admin settings", **{setting: hall})
    assert f"✅ I may post {what}." in await check()
    await club.deny(club.bot.user.id, hall, attach_files=False)
    shut = await check()
    assert f"❌ I cannot post {what}. I lack **Attach Files** in <#{hall.id}>." in shut
    assert "Everything" not in shut
    await club.delete_channel(hall)
    assert f"❌ I cannot post {what}. That channel was deleted." in await check()


async def test_a_bot_that_is_timed_out_says_so_and_asks_for_no_permission(club):
    moderator, hall, room = await club.moderator(), await club.new_channel(), await club.new_channel()
    await club.say(moderator, "carolus-admin settings", club_channel=hall)
    await club.begin(channel=room)
    await time_the_bot_out(club)
    replies = [
        await club.say(moderator, "carolus-admin check"),
        await club.say(moderator, "carolus-admin settings"),
        await club.say(moderator, "carolus-admin settings", daily_puzzle=hall),
        await club.say(moderator, "carolus-admin pair", player=club.cy, player2=club.di),
        await club.say(moderator, "carolus-admin tournament new", name="Cup"),
        await club.say(club.cy, "new"),
        await club.say(club.cy, "new", thread=True),
        await club.say(club.cy, "carolus-club seek"),
        await club.move(room),
    ]
    for reply in replies:
        assert "I am timed out in this server until <t:" in reply.content
        assert not any(word in reply.content for word in ("I lack", "Allow me", "allow me"))
    await time_the_bot_out(club, 0)
    assert "Everything that I tried works" in (await club.say(moderator, "carolus-admin check")).content


async def test_a_game_is_paused_by_the_bots_time_out_and_goes_on_when_that_runs_out(club):
    await club.begin()
    await time_the_bot_out(club)
    await club.pass_play()
    assert "Paused, because a moderator has timed the bot out." in (await club.say(club.ada, "games")).content
    await club.wait(DAY + PROBE_SECONDS)
    assert not (await club.table()).game.parked
