"""Time counts only while you could have moved, and nobody winds their own clock back. It begins at midnight UTC."""

import pytest

from bot.store.backups import back_up, restore
from bot.values.rows import Status
from rules import Phase
from tests.bot.club import DAY, HOUR, labels
from tests.bot.fair_play.doing import (
    can_be_claimed,
    deadline,
    hours_left,
    moment,
    name,
    stop_bot,
    wait_until,
)


async def test_a_deadline_in_the_night_comes_an_hour_after_an_audible_ping(club):
    await wait_until(club, "2026-01-01 22:15")
    await club.begin(pace="8h")
    sleeper = await club.other()
    await club.say(sleeper, "me quiet", start="22:00", end="07:00", zone="UTC")
    await club.pass_play()
    assert await deadline(club) == moment("2026-01-02 08:00")
    await wait_until(club, "2026-01-02 06:59")
    assert (club.pings(sleeper), await can_be_claimed(club)) == (0, False)
    await wait_until(club, "2026-01-02 07:59")
    assert (club.pings(sleeper), await can_be_claimed(club)) == (1, False)
    await wait_until(club, "2026-01-02 08:01")
    assert await can_be_claimed(club)


async def test_quiet_hours_set_on_ones_own_move_leave_its_deadline(club):
    await club.begin(pace="8h")
    await club.say(await club.actor(), "me quiet", start="01:00", end="12:00", zone="UTC")
    assert await deadline(club) == moment("2026-01-01 08:00")


@pytest.mark.parametrize(("reminders", "calls"), [("1 day", 1), ("off", 0)])
async def test_a_last_call_comes_with_a_quarter_of_the_time_left(club, reminders, calls):
    await club.begin(pace="1 day")
    slow = await club.actor()
    await club.say(slow, "me reminders", after=reminders)
    heard = []
    for hours in (17.9, 0.2, 5.8, 0.2):
        before = club.pings(slow)
        await club.wait(hours * HOUR)
        heard.append(club.pings(slow) - before)
    assert heard == [0, calls, 0, 1]


async def test_time_in_which_nothing_could_be_saved_is_given_back(club, errors):
    await club.begin(pace="2h")
    before = await club.state()
    await club.database._writer.execute_fetchall("PRAGMA query_only = ON")
    await club.move()
    await club.wait(3 * HOUR)
    assert (await club.state(), await can_be_claimed(club)) == (before, False)
    await club.database._writer.execute_fetchall("PRAGMA query_only = OFF")
    await club.wait(60)
    await club.restart()
    assert (await hours_left(club), await can_be_claimed(club)) == (2, False)
    assert all("readonly database" in error for error in errors)
    errors.clear()


async def test_time_in_which_the_host_was_suspended_is_given_back(club):
    club.pulse_seconds = 30
    await club.restart()
    await club.begin(pace="8h")
    await club.wait(HOUR / 10)
    club.env.backend.advance_clock(9 * HOUR)  # A suspended process sees the wall clock jump, and no timer fire.
    assert not await can_be_claimed(club)
    await club.wait(60)
    await club.restart()
    assert (await hours_left(club), len(club.sent())) == (7.9, 2)


async def test_time_in_a_deleted_channel_and_in_dormancy_does_not_count(club):
    room = await club.new_channel()
    await club.begin(channel=room, pace="8h")
    other = await club.other(room)
    await club.wait(HOUR)
    await club.delete_channel(room)
    await club.wait(31 * DAY)
    assert (await club.table(room)).game.status is Status.DORMANT
    await club.say(other, "resume")
    assert (await hours_left(club), await can_be_claimed(club), club.pings(await club.actor())) == (7, False, 1)


async def test_a_game_is_not_resumed_where_its_opponent_cannot_see_it(club):
    await club.begin()
    await club.wait(31 * DAY)
    hideout = await club.new_channel()
    await club.deny(club.bob.id, hideout, view_channel=False)
    assert "Bob cannot see" in (await club.say(club.ada, "resume", hideout)).content
    assert ((await club.table()).game.status, club.sent(hideout)) == (Status.DORMANT, [])


async def test_a_player_who_is_shut_out_later_loses_no_time_and_is_called_when_let_in(club):
    await club.begin(pace="8h")
    player = await club.actor()
    await club.deny(player.id, view_channel=False)
    await club.wait(DAY)
    assert (await hours_left(club), await can_be_claimed(club)) == (8, False)
    pings = club.pings(player)
    await club.deny(player.id)
    await club.wait(6 * HOUR)
    assert (club.pings(player), await hours_left(club) >= 2) == (pings + 1, True)


async def test_leaving_and_retaking_a_seat_keeps_the_clock_the_votes_and_the_plans(club):
    await club.begin(3, pace="2h")
    await club.play_until(lambda state: state.round == 2 and state.phase is Phase.DISC)
    late = await club.actor()
    first, second = (member for member in await club.seated() if member is not late)
    await club.tap(first, await club.say(first, "plan"), "Plan ")
    await club.wait(3 * HOUR)
    await club.tap(first, club.post(), "Score it")
    question, before = club.post(), await club.table()
    await club.tap(late, await club.say(late, "substitute"), "Open my seat")
    await club.tap(late, club.post(), "Take seat")
    after = await club.table()
    assert (await hours_left(club), after.votes, after.chairs) == (0, before.votes, before.chairs)
    assert any(chair.plan for chair in after.chairs)
    await club.tap(second, question, "Agree")
    assert (await club.table()).game.status is Status.OVER


@pytest.mark.parametrize("how", ["removed", "voted out", "resigned"])
async def test_a_removal_or_a_resignation_holds(club, how):
    await club.begin(3, pace="2h")
    out, second, third = await club.seated()
    if how == "removed":
        await club.confirm(await club.moderator(), "carolus-admin open-seat", seat=1)
    elif how == "resigned":
        await club.confirm(out, "resign")
    else:
        await club.wait(3 * HOUR)
        await club.tap(second, club.post(), "Open seat")
        await club.tap(third, club.post(), "Agree")
    await club.tap(out, club.post(), "Take seat")
    await club.say(out, "substitute")
    assert await club.seated() == [None, second, third]


async def test_going_away_after_the_deadline_does_not_lift_it_and_both_players_are_told(club):
    await club.begin(pace="2h")
    late, other = await club.seated()
    await club.wait(3 * HOUR)
    assert "can still claim" in (await club.say(late, "me away", until="3 days")).content
    offer = await club.say(other, "substitute")
    assert (f"<t:{int(club.now()) + 3 * DAY}:" in offer.content, "Claim the game" in labels(offer)) == (True, True)


async def test_going_and_returning_on_ones_own_move_are_posted_with_the_new_deadline(club):
    await club.begin(pace="12h")
    traveller, back_at = await club.actor(), int(club.now()) + 5 * HOUR + 3 * DAY
    await club.wait(5 * HOUR)
    await club.say(traveller, "me away", until="3 days")
    assert (f"<t:{back_at}:" in club.post().content, await deadline(club)) == (True, None)
    await club.wait(3 * DAY + 1)
    assert (f"<t:{back_at + 7 * HOUR}:" in club.post().content, club.sent()[-1].pings) == (True, [traveller.id])


async def test_each_day_away_is_charged_to_its_own_year(club):
    await club.say(club.ada, "me away", until="21 days")
    await wait_until(club, "2026-12-27")
    reply = await club.say(club.ada, "me away", until="7 jan")
    assert ("have 4 of" in reply.content, "have 24." in reply.content) == (True, True)
    await wait_until(club, "2026-12-30")
    assert "have 28 of" in (await club.say(club.bob, "me away", until="29 days")).content
    await wait_until(club, "2027-01-02")
    assert "have 3 of" in (await club.say(club.bob, "me away")).content


async def test_asking_how_many_days_are_left_writes_nothing(club):
    await club.begin(pace="1 day")
    await club.wait(HOUR)
    written = club.database.last_write
    for member in (club.ada, club.eve):
        assert "have 30 of" in (await club.say(member, "me away")).content
    assert club.database.last_write == written


@pytest.mark.parametrize("ended", [False, True])
async def test_a_restored_game_posts_its_position_and_has_a_fresh_clock(club, tmp_path, ended):
    await club.begin(pace="8h")
    (mover, other), position = await club.seated(), await club.state()
    await club.wait(7 * HOUR)
    await back_up(club.database.path, tmp_path / "backup.db")
    await club.pass_play()
    if ended:
        await club.confirm(other, "resign")
    await club.wait(5 * HOUR)
    await stop_bot(club)
    await restore(club.database.path, tmp_path / "backup.db")
    posted = len(club.sent())
    await club.restart()
    await club.restart()
    notice, board = club.sent()[posted:]
    assert (notice.pings, (await club.table()).dice.hash in notice.content) == ([other.id], True)
    assert (board.pings, board.pictures, name(other) in board.content) == ([mover.id], 1, True)
    assert (await club.state(), await hours_left(club)) == (position, 8)
