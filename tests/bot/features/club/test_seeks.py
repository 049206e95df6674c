"""Seeks and vacant seats, through the real bot."""

import json

from bot.values.rows import Status
from tests.bot.club import DAY, HOUR
from tests.bot.features.club.doing import seek, settings, texts


async def players_in(club, thread):
    return {member.id for member in await club.seated(thread)}


async def test_a_seek_is_shown_where_it_was_made_and_accepted_after_a_restart(club):
    assert "Your seek is shown" in (await seek(club, club.ada, pace="36h")).content
    post = club.post()
    assert "**Ada** is looking for a game for 2" in post.content
    assert "36 hours for each move" in post.content
    assert "already seeking" in (await club.tap(club.ada, post, "Accept")).content
    await club.restart(HOUR)
    assert "You have a game with Ada" in (await club.tap(club.bob, post, "Accept")).content
    (thread,) = club.channel.threads
    game = (await club.table(thread)).game
    assert (game.status, game.pace) == (Status.PLAYING, 36 * HOUR)
    assert (club.pings(club.ada, thread), club.pings(club.bob, thread)) == (1, 1)
    assert not any("is looking" in text for text in texts(club.channel))
    stored = await club.dump()
    assert stored["seeks"] == stored["seekers"] == stored["adverts"] == []


async def test_those_who_want_the_same_share_a_post_and_any_pace_fits(club, hall):
    await settings(club, pace="3 days")
    await seek(club, club.ada, players=3)
    await club.tap(club.bob, club.post(hall), "Accept")
    assert "**Ada** and **Bob** are looking" in club.post(hall).content
    assert "not your seek" in (await club.tap(club.cy, club.post(hall), "Withdraw")).content
    await club.tap(club.ada, club.post(hall), "Withdraw")
    assert "**Bob** is looking" in club.post(hall).content
    await seek(club, club.cy, players=3, pace="off")
    await seek(club, club.di, players=3, pace="1 day")
    assert club.channel.threads == []
    await seek(club, club.eve, players=3, pace="1 day")
    await seek(club, club.ada)
    await seek(club, club.bob)
    three, two = club.channel.threads
    assert await players_in(club, three) == {club.bob.id, club.di.id, club.eve.id}
    assert [(await club.table(thread)).game.pace for thread in (three, two)] == [DAY, 3 * DAY]


async def test_a_seek_lapses_after_a_week_and_its_player_is_told(club, hall):
    await seek(club, club.ada)
    await club.restart(6 * DAY)
    assert "is looking" in texts(hall)[0]
    await club.wait(DAY)
    _offer, notice = texts(hall)
    assert "has lapsed" in notice
    assert club.sent(hall)[-1].pings == [club.ada.id]
    assert "Your seek is shown" in (await seek(club, club.bob)).content


async def test_seeks_are_limited_and_are_personal_data(club, hall):
    for pace in ("1d", "2d", "3d"):
        await seek(club, club.ada, pace=pace)
    before = await club.dump()
    assert "3 seeks" in (await seek(club, club.ada, pace="4d")).content
    assert "not a length of time" in (await seek(club, club.ada, pace="soon")).content
    assert await club.dump() == before
    data = json.loads(await (await club.say(club.ada, "me download")).attachments[0].read())
    assert [row["pace"] for row in data["seeks"]] == [DAY, 2 * DAY, 3 * DAY]
    await club.confirm(club.ada, "me erase")
    assert texts(hall) == []
    assert (await club.dump())["seekers"] == []


async def test_nobody_is_matched_who_has_left_or_into_a_channel_that_they_cannot_see(club, hall):
    await seek(club, club.eve)
    club.guild.remove_member(club.eve)
    hidden = await club.new_channel()
    assert "Your seek is shown" in (await seek(club, club.ada, hidden)).content
    await club.deny(club.bob.id, hidden, view_channel=False)
    assert "which you cannot see" in (await club.tap(club.bob, club.post(hall), "Accept")).content
    await seek(club, club.bob)
    assert hidden.threads == []
    assert await players_in(club, club.channel.threads[0]) == {club.ada.id, club.bob.id}


async def test_the_players_hear_if_their_thread_cannot_be_made(club, hall):
    shut = await club.new_channel(create_public_threads=False)
    assert "**Create Public Threads**" in (await seek(club, club.ada, shut)).content
    club.env.inject_error("POST", f"/channels/{club.channel.id}/threads", status=400, code=160006, times=None)
    await seek(club, club.ada)
    await seek(club, club.bob)
    await club.wait(3 * HOUR)
    assert "too many active threads" in club.post().content
    assert club.sent()[-1].pings == [club.ada.id, club.bob.id]


async def test_a_seek_ends_with_its_channels_permission_for_games(club, hall):
    await seek(club, club.ada)
    await settings(club, allow=await club.new_channel())
    assert "closed its channel" in club.post(hall).content
    assert club.sent(hall)[-1].pings == [club.ada.id]


async def test_free_and_open_seats_are_taken_from_the_club_channel(club, hall):
    await club.say(club.ada, "new", players=3)
    assert "2 seats are free in a new game for 3 with Ada" in club.post(hall).content
    await club.tap(club.bob, club.post(hall), "Take a seat")
    assert "already have a seat" in (await club.tap(club.bob, club.post(hall), "Take a seat")).content
    assert "1 seat is free in a new game for 3 with Ada and Bob" in club.post(hall).content
    await club.tap(club.cy, club.post(hall), "Take a seat")
    assert texts(hall) == []

    seat = (await club.seated()).index(club.cy) + 1
    await club.confirm(club.mod, "carolus-admin open-seat", seat=seat)
    offer = club.post(hall)
    assert "1 substitute is wanted" in offer.content
    await club.deny(club.eve.id, view_channel=False)
    assert "which you cannot see" in (await club.tap(club.eve, offer, "Take a seat")).content
    await club.deny(club.eve.id)
    await club.tap(club.cy, offer, "Take a seat")
    assert (await club.seated())[seat - 1] is None
    await club.tap(club.di, offer, "Take a seat")
    assert (await club.seated())[seat - 1] is club.di
    assert texts(hall) == []

    await club.confirm(club.di, "me erase")
    await club.wait(7 * DAY - 1)
    assert len(texts(hall)) == 1
    await club.wait(2)
    assert texts(hall) == []


async def test_no_seat_is_offered_that_is_kept_or_in_a_private_thread(club, hall):
    await club.say(club.ada, "new", invite=club.bob)
    private = club.env.backend.create_thread(club.channel.id, "private", club.env.backend.bot_user.id, type=12)
    club.env.backend.add_thread_member(private.id, club.cy.id)
    await club.env.settle()
    (thread,) = club.channel.threads
    assert "You have a seat" in (await club.say(club.cy, "new", thread)).content
    assert texts(hall) == []


async def test_a_game_that_waits_for_its_thread_is_in_its_players_downloads(club):
    club.env.inject_error("POST", f"/channels/{club.channel.id}/threads", status=403, code=50013)
    for member in (club.ada, club.bob, club.cy):
        await seek(club, member)
    for member, channels in ((club.bob, [club.channel.id]), (club.cy, [])):
        data = json.loads(await (await club.say(member, "me download")).attachments[0].read())
        assert [row["channel_id"] for row in data["games_on_order"]] == channels
