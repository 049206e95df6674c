"""Whoever cannot move loses no time, for at most 14 days a game."""

import pytest

from bot.values.rows import Status
from tests.bot.club import DAY, HOUR, labels
from tests.bot.fair_play.doing import all_take_a_turn, can_be_claimed, hours_left, name, ratings


async def private_thread(club, *members):
    backend = club.env.backend
    made = backend.create_thread(club.channel.id, "private", backend.bot_user.id, type=12)
    for member in members:
        backend.add_thread_member(made.id, member.id)
    await club.env.settle()
    return club.channel.threads[-1]


async def test_a_time_out_stops_the_clock_and_its_end_calls_the_player(club):
    await club.begin(pace="8h")
    silenced, other = await club.seated()
    await club.time_out(silenced, 2 * DAY)
    await club.wait(2 * DAY - 60)
    assert (await hours_left(club), await can_be_claimed(club)) == (8, False)
    assert [sent.pings for sent in club.sent() if "is timed out until" in sent.content] == [[other.id]]
    pings = club.pings(silenced)
    await club.wait(61)
    assert (await hours_left(club), club.pings(silenced)) == (8, pings + 1)


async def test_a_time_out_that_came_and_went_unseen_is_given_back_once(club):
    await club.begin(pace="8h")
    await club.time_out(await club.actor(), 5 * HOUR)
    await club.wait(7 * HOUR)
    assert await hours_left(club) == 7
    await club.wait(7 * HOUR + 60)
    assert await can_be_claimed(club)


async def test_a_lifted_time_out_ends_with_the_players_next_command(club):
    await club.begin(pace="8h")
    silenced = await club.actor()
    await club.time_out(silenced, 7 * DAY)
    await club.wait(7 * HOUR)
    await club.time_out(silenced, 0)
    await club.confirm(silenced, "end")
    await club.wait(HOUR)
    assert await hours_left(club) == 7


@pytest.mark.parametrize("archived", [False, True])
async def test_a_player_who_is_put_out_of_a_private_thread_loses_no_time(club, archived):
    thread = await private_thread(club, club.ada, club.bob)
    await club.begin(channel=thread, pace="8h")
    outsider = await club.actor(thread)
    club.env.backend.remove_thread_member(thread.id, outsider.id)
    await club.edit_thread(thread, archived=archived)
    await club.wait(3 * DAY)
    assert (await hours_left(club, thread), await can_be_claimed(club, thread)) == (8, False)


@pytest.mark.parametrize("reminders", ["1 hour", "off"])
async def test_hiding_shelters_for_fourteen_days_with_the_time_given_back_and_the_claim_is_rated(club, reminders):
    await club.begin(pace="2 days")
    await all_take_a_turn(club)
    hider, other = await club.actor(), await club.other()
    await club.say(hider, "me reminders", after=reminders)
    await club.deny(hider.id, view_channel=False)
    await club.wait(16 * DAY - HOUR)
    assert not await can_be_claimed(club)
    await club.wait(2 * HOUR)
    await club.decide(other, club.post(), "Claim")
    assert (await ratings(club))[name(other)] > (await ratings(club))[name(hider)]


async def test_leaving_and_retaking_the_seat_does_not_renew_the_days(club):
    await club.begin(pace="1 day")
    hider = await club.actor()
    for days in (10, 6):
        await club.deny(hider.id, view_channel=False)
        await club.wait(days * DAY)
        await club.deny(hider.id)
        await club.confirm(hider, "substitute")
        await club.say(hider, "substitute")
    assert await can_be_claimed(club)


async def test_time_away_uses_up_none_of_the_days(club):
    await club.begin(pace="1 day")
    traveller = await club.actor()
    await club.say(traveller, "me away", until="20 days")
    await club.deny(traveller.id, view_channel=False)
    await club.wait(34 * DAY)
    assert not await can_be_claimed(club)


@pytest.mark.parametrize("by_way_of_the_open_seat", [False, True])
async def test_a_claim_against_a_player_who_is_still_timed_out_is_unrated(club, by_way_of_the_open_seat):
    await club.begin(pace="1 day")
    await all_take_a_turn(club)
    silenced, other = await club.actor(), await club.other()
    await club.time_out(silenced, 28 * DAY)
    await club.wait(15 * DAY + HOUR)
    assert "would not be rated" in club.post().content
    if by_way_of_the_open_seat:
        await club.decide(other, club.post(), "Open seat")
    await club.decide(other, club.post(), "Claim")
    assert ((await club.table()).game.status, await ratings(club)) == (Status.OVER, {})


async def test_a_channel_that_is_hidden_from_the_bot_parks_the_game_and_blames_no_player(club):
    await club.begin(pace="8h")
    for member_id in (club.env.backend.bot_user.id, club.ada.id, club.bob.id):  # As Discord sends such a channel.
        await club.deny(member_id, view_channel=False)
    await club.wait(DAY)
    table = await club.table()
    assert (table.game.parked, await hours_left(club)) == ("hidden", 8)
    assert not any(chair.shut_out for chair in table.chairs)


async def test_an_invitation_in_a_channel_that_is_hidden_from_the_bot_names_the_bots_lack(club):
    await club.deny(club.env.backend.bot_user.id, view_channel=False)
    await club.deny(club.bob.id, view_channel=False)
    reply = await club.say(club.ada, "new", invite=club.bob)
    assert ("I lack **View Channel**" in reply.content, "Bob" in reply.content) == (True, False)


async def test_nobody_keeps_a_game_asleep_by_hiding_from_its_channel(club):
    await club.begin()
    await club.wait(31 * DAY)
    hider, other = await club.seated()
    await club.deny(hider.id, view_channel=False)
    await club.say(other, "resume")
    assert "Claim the game" in labels(await club.say(other, "substitute"))
