"""Replies that explain: why the bot cannot post, and why two records differ."""

from tests.bot.fair_play.doing import all_take_a_turn
from tests.bot.ui.admin.test_true_causes import time_the_bot_out


async def visit_a_shut_club_channel_and_a_time_out(club):
    moderator, hall = await club.moderator(), await club.new_channel()
    await club.say(moderator, "carolus-admin settings", club_channel=hall, daily_puzzle=hall)
    club.beyond.close_dms(moderator)
    await club.say(moderator, "carolus-admin check")
    await club.say(moderator.user, "carolus-club tournaments")
    await club.begin()
    await club.deny(club.bot.user.id, hall, send_messages=False)
    await club.say(moderator, "carolus-admin check")
    await time_the_bot_out(club)
    await club.say(moderator, "carolus-admin check")
    await club.pass_play()
    await club.say(club.ada, "games")


async def visit_rated_and_unrated_results(club):
    for hints in (True, False):
        await club.begin(hints=hints)
        await all_take_a_turn(club)
        await club.confirm(club.bob, "resign")
        await club.say(club.ada, "stats")
    await club.say(club.ada, "history", game="v")
