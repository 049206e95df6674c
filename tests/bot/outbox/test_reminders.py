"""Reminders, quiet hours, absence, deadlines and dormancy, on a simulated clock that starts at midnight UTC."""

from datetime import UTC, datetime

import pytest

from bot.game.clocks import deadlines
from bot.values.rows import Status
from rules import Side
from rules.state import Ending, Result
from tests.bot.club import DAY, HOUR, labels


def reminders(club):
    return [sent for sent in club.sent() if "Reminder" in sent.content]


def notices(club):
    return [sent for sent in club.sent() if "run out of time" in sent.content and sent not in reminders(club)]


async def wait_until(club, moment):
    await club.wait(datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp() - club.now())


async def test_reminders_come_at_widening_intervals_and_then_stop(club):
    await club.begin()
    await club.wait(HOUR)
    days = []
    for day in range(1, 29):
        before = len(reminders(club))
        await club.wait(DAY)
        days += [day] * (len(reminders(club)) - before)
    assert days == [1, 3, 7, 15]
    assert {tuple(sent.pings) for sent in reminders(club)} == {((await club.actor()).id,)}


async def test_a_restart_after_three_days_sends_one_reminder_and_moving_cancels_the_next(club):
    await club.begin()
    slow = await club.actor()
    await club.restart(downtime=3 * DAY + HOUR)
    await club.wait(DAY)
    assert len(reminders(club)) == 1
    await club.pass_play()
    await club.wait(2 * DAY)
    assert [sent.pings for sent in reminders(club)] == [[slow.id], [(await club.actor()).id]]


async def test_a_reminder_waits_for_the_end_of_quiet_hours_across_a_change_of_the_clocks(club):
    await wait_until(club, "2026-03-27 23:30")
    await club.begin()
    await club.say(await club.actor(), "me quiet", start="10pm", end="7", zone="berlin")
    await wait_until(club, "2026-03-29 04:59")
    assert reminders(club) == []
    await wait_until(club, "2026-03-29 05:01")
    assert len(reminders(club)) == 1


async def test_a_turn_post_in_quiet_hours_is_silent_and_one_ping_follows(club):
    await club.begin()
    sleeper = await club.other()
    await club.say(sleeper, "me quiet", start="23:00", end="08:00", zone="UTC+2")
    await club.pass_play()
    assert (club.sent()[-1].silent, club.pings(sleeper)) == (True, 0)
    await club.restart()
    await wait_until(club, "2026-01-01 05:59")
    assert club.pings(sleeper) == 0
    await wait_until(club, "2026-01-01 20:00")
    assert club.pings(sleeper) == 1


@pytest.mark.parametrize(
    ("command", "option", "taken"),
    [("me reminders", "after", "reminders"), ("me away", "until", "days left"), ("new", "pace", None)],
)
async def test_every_usual_time_that_autocomplete_offers_is_accepted(club, command, option, taken):
    choices = await club.suggest(club.ada, command, option)
    assert len(choices) == 5
    for choice in choices:
        channel = await club.new_channel()
        reply = await club.say(club.ada, command, channel=channel, **{option: choice["value"]})
        assert taken in reply.content if taken else (await club.table(channel)).game.pace


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("3", ["3 hours", "3 days"]), ("1 ", ["1 hour", "1 day"]), ("1 W", ["1 week"]), ("36h", ["36h"]), ("x" * 101, [])],
)
async def test_autocomplete_gives_a_bare_number_its_units_and_keeps_other_text(club, typed, offered):
    assert [choice["value"] for choice in await club.suggest(club.ada, "new", "pace", typed)] == offered


async def test_quiet_hours_need_a_zone_which_autocomplete_finds(club):
    assert "time zone" in (await club.say(club.ada, "me quiet", start="22", end="7")).content
    (choice,) = await club.suggest(club.ada, "me quiet", "zone", "berl")
    assert choice["name"] == "Europe/Berlin · now 01:00"
    assert "22:00 to 07:00" in (await club.say(club.ada, "me quiet", start="22", end="7", zone=choice["name"])).content
    assert "no quiet hours" in (await club.say(club.ada, "me quiet", start="off")).content


async def test_reminders_go_by_direct_message_and_fall_back_to_the_channel(club):
    await club.begin()
    slow = await club.actor()
    await club.say(slow, "me reminders", after="6h", where="dm")
    await club.wait(7 * HOUR)
    assert ("Reminder" in slow.user.dm_channel.last_message.content, reminders(club)) == (True, [])
    club.env.inject_error("POST", f"/channels/{slow.user.dm_channel.id}/messages", status=403, code=50007)
    await club.wait(12 * HOUR)
    assert [sent.pings for sent in reminders(club)] == [[slow.id]]
    await club.say(slow, "me reminders", after="off")
    await club.wait(10 * DAY)
    assert (len(reminders(club)), len(slow.user.dm_channel.history())) == (1, 1)


async def test_a_missed_deadline_brings_one_notice_and_nobody_loses(club):
    await club.begin(pace="36h")
    assert f"<t:{int(club.now()) + 36 * HOUR}:R>" in club.post().content
    await club.wait(2 * DAY)
    notice, late, other = club.post(), await club.actor(), await club.other()
    await club.restart()
    await club.wait(5 * DAY)
    assert [other.id in sent.pings for sent in notices(club)] == [True]
    assert labels(notice) == ["Wait", "Open seat 1", "Claim the game"]
    assert "other players" in (await club.tap(late, notice, "Wait")).content
    await club.pass_play()
    await club.tap(other, notice, "Claim")
    assert not (await club.state()).result


async def test_waiting_gives_as_long_again_and_then_the_game_can_be_claimed(club):
    await club.begin(pace="12h")
    await club.wait(13 * HOUR)
    notice, other = club.post(), await club.other()
    await club.tap(other, notice, "Wait")
    await club.wait(11 * HOUR)
    assert "not absent" in (await club.tap(other, notice, "Claim")).content
    await club.wait(2 * HOUR)
    assert len(notices(club)) == 2
    await club.decide(other, club.post(), "Claim")
    assert (await club.exported()).ended == Result(Ending.CLAIMED, (Side.BLACK,))


async def test_a_clock_stopped_with_five_hours_left_resumes_at_five_hours(club):
    await club.begin(pace="12h")
    await club.wait(7 * HOUR)
    await club.say(await club.actor(), "me away", until="10 jan")
    assert "is away until" in (await club.say(await club.other(), "board")).content
    await wait_until(club, "2026-01-10 04:55")
    assert (notices(club), sum("Last call" in sent.content for sent in club.sent())) == ([], 1)
    await wait_until(club, "2026-01-10 05:05")
    assert len(notices(club)) == 1


async def test_time_away_has_an_allowance_and_coming_back_early_refunds_it(club):
    assert "10 of this year's 30" in (await club.say(club.ada, "me away", until="20 days")).content
    await club.wait(5 * DAY)
    assert "25 of this year's 30" in (await club.say(club.ada, "me away", until="back")).content
    assert "have 25 left" in (await club.say(club.ada, "me away", until="4 weeks")).content
    assert "4 March or 3 April" in (await club.say(club.ada, "me away", until="03/04")).content


async def test_downtime_across_a_deadline_costs_nobody_time(club):
    await club.begin(pace="12h")
    await club.wait(7 * HOUR)
    await club.restart(downtime=3 * DAY)
    assert round(deadlines.deadline(await club.table()) - club.now()) == 5 * HOUR
    assert notices(club) == []


async def test_a_lost_gateway_is_downtime_too(club):
    await club.begin(pace="12h")
    await club.wait(7 * HOUR)
    await club.bot.on_shard_disconnect(0)
    await club.wait(DAY)
    assert "gateway" in club.bot.trouble()
    await club.bot.on_shard_resumed(0)
    await club.env.settle()
    assert round(deadlines.deadline(await club.table()) - club.now()) == 5 * HOUR
    assert (notices(club), club.bot.trouble()) == ([], None)


async def test_a_silent_game_goes_dormant_frees_its_channel_and_can_be_resumed(club):
    await club.begin()
    state, dormant = await club.pass_play(), (await club.table()).game.id
    await club.wait(30 * DAY + HOUR)
    notice, elsewhere = club.post(), await club.new_channel()
    assert "dormant" in (await club.say(club.ada, "games")).content
    assert "dice-secret" not in dict((await club.exported()).headers)
    await club.begin(members=[club.cy, club.di])
    assert "Only its players" in (await club.tap(club.eve, notice, "Resume")).content
    assert "already has a game" in (await club.tap(club.ada, notice, "Resume")).content
    assert [choice["value"] for choice in await club.suggest(club.ada, "resume", "game")] == [dormant]
    await club.say(club.ada, "resume", elsewhere)
    await club.wait(HOUR)
    table = await club.table(elsewhere)
    assert (table.game.id, table.game.status, table.state) == (dormant, Status.PLAYING, state)
    assert club.pings(await club.actor(elsewhere), elsewhere) == 1


async def test_my_games_lists_those_that_wait_for_me_first_also_in_a_direct_message(club):
    channels = [await club.new_channel() for _ in range(7)]
    for channel in channels:
        await club.begin(channel=channel)
        await club.wait(HOUR)
        if (await club.actor(channel) is club.ada) is not (channel is channels[5]):
            await club.pass_play(channel)
    await club.wait(3 * HOUR)
    await club.ada.send_dm("hello")
    listing = (await club.ada.user.slash("carolus games")).response
    title, first, *others = listing.content.splitlines()[::2]
    assert "1 of 7" in title
    assert ("**Your move** (" in first, first.endswith(f"/{club.guild.id}/{channels[5].id}")) == (True, True)
    assert all("waiting for Bob (" in line for line in others)
    assert (await club.ada.user.click(listing, label="More")).response.content.count("⏳") == 2


async def test_without_a_pace_the_others_are_told_once_after_seven_days_and_resuming_does_not_forget_it(club):
    await club.begin()
    waiting = await club.other()
    await club.wait(31 * DAY)
    assert club.pings(waiting) == 1
    await club.say(waiting, "resume")
    assert "Claim the game" in labels(club.post())


async def test_a_pace_of_more_than_a_week_is_honoured(club):
    await club.begin(pace="2 weeks")
    await club.wait(13 * DAY)
    assert labels(await club.say(await club.other(), "substitute")) == ["Open my seat"]


@pytest.mark.parametrize("pace", ["12h", "3 days"])
async def test_a_channel_that_shuts_unnoticed_never_costs_its_player_the_game(club, pace):
    """The first post to fail is the deadline's notice, or else a reminder."""
    await club.begin(pace=pace)
    club.refuse_posts(403, 50001)
    await club.wait(5 * DAY)
    assert "cannot see the channel" in (await club.say(club.ada, "games")).content
    club.allow_posts()
    await club.wait(2 * HOUR)
    assert (await club.table()).game.parked is None
    assert labels(await club.say(await club.other(), "substitute")) == ["Open my seat"]


@pytest.mark.parametrize(("matter", "button"), [("question", "Agree"), ("deadline", "Wait"), ("settled", None)])
async def test_what_needs_an_answer_in_quiet_hours_pings_once_afterwards_if_it_still_does(club, matter, button):
    await club.begin(**({"pace": "2h"} if matter == "deadline" else {}))
    mover, sleeper = await club.actor(), await club.other()
    await club.say(sleeper, "me quiet", start="23", end="7", zone="utc")
    if matter != "deadline":
        await club.confirm(mover, "end")
    if matter == "settled":
        await club.tap(mover, club.post(), "Decline")
    await wait_until(club, "2026-01-01 06:59")
    assert club.pings(sleeper) == 0
    await wait_until(club, "2026-01-01 20:00")
    assert (club.pings(sleeper), labels(club.post())[:1]) == ((1, [button]) if button else (0, []))
