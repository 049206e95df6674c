"""One allowance for each member: it ends pestering, and no honest player meets it."""

import json
from dataclasses import replace

import pytest

from bot.values.rows import Status
from tests.bot.club import DAY, HOUR
from tests.bot.features.club.doing import seek, texts


async def invite_and_leave(club, times):
    for _ in range(times):
        reply = await club.say(club.ada, "new", invite=club.bob)
        await club.say(club.ada, "leave")
    return reply


async def downloaded(club, member):
    return json.loads(await (await club.say(member, "me download")).attachments[0].read())


async def open_seat(club, member):
    await club.tap(member, await club.say(member, "substitute"), "Open my seat")


async def test_a_member_invites_another_three_times_a_day_whatever_they_try(club):
    began = club.now()
    assert f"again only <t:{began + DAY:.0f}:R>" in (await invite_and_leave(club, 10)).content
    pinged = club.pings(club.bob)
    assert pinged == 6  # Each invitation, and the news that its lobby has closed.
    await club.restart(HOUR)
    await club.confirm(club.ada, "me erase")
    await invite_and_leave(club, 2)
    assert "not accepted" in (await club.say(club.ada, "new", invite=club.bob, thread=True)).content
    assert (club.pings(club.bob), club.channel.threads) == (pinged, [])

    assert "You have a seat" in (await club.say(club.ada, "new", invite=club.cy, thread=True)).content
    assert "You have a seat" in (await club.say(club.cy, "new", invite=club.bob, thread=True)).content
    await club.wait(DAY - HOUR + 1)
    assert "You have a seat" in (await invite_and_leave(club, 1)).content


async def test_two_friends_open_ten_games_in_an_evening(club):
    for _ in range(10):
        await club.say(club.ada, "new", invite=club.bob, thread=True)
        await club.say(club.bob, "join", club.channel.threads[-1])
    assert [(await club.table(thread)).game.status for thread in club.channel.threads] == [Status.PLAYING] * 10


async def test_one_member_takes_half_of_the_servers_threads_at_most_and_fifty_lobbies_a_day(club):
    for made, refusal in ((25, "25 threads in five minutes"), (50, "50 games and seeks"), (50, "50 games and seeks")):
        for _ in range(26):
            reply = await club.say(club.ada, "new", thread=True)
        assert (len(club.channel.threads), refusal in reply.content) == (made, True)
        assert refusal in (await club.say(club.ada, "carolus-club seek")).content
        await club.wait(306)
    assert "You have a seat" in (await club.say(club.bob, "new", thread=True)).content
    assert "The game begins" in (await club.say(club.ada, "join", club.channel.threads[-1])).content


async def test_seeks_draw_on_the_hosts_setting_and_pairings_and_direct_messages_do_not(club, hall):
    club.limits = replace(club.limits, openings_per_user=2)
    await club.restart()
    for _ in range(2):
        await club.tap(club.ada, await seek(club, club.ada), "Withdraw")
    before = await club.dump()
    for command in ("carolus-club seek", "new"):
        assert "2 games and seeks" in (await club.say(club.ada, command)).content
    assert await club.dump() == before
    user, _ = await club.in_dm(club.ada)
    assert "The game begins" in (await club.say(user, "new", computer="easy")).content
    await club.say(club.mod, "carolus-admin pair", player=club.ada, player2=club.bob)
    assert len(club.channel.threads) == 1


async def test_what_outlasts_erasure_names_nobody_can_be_downloaded_and_goes_within_a_day(club):
    await invite_and_leave(club, 1)
    assert [row["kind"] for row in (await downloaded(club, club.ada))["allowance"]] == ["opening", "invitation"]
    for member in (club.ada, club.bob):
        await club.confirm(member, "me erase")
        assert str(member.id) not in str(await club.dump())
    assert list(await downloaded(club, club.ada)) == ["allowance"]
    await club.restart(HOUR)
    await club.wait(DAY - HOUR + 1)
    assert (await club.dump())["draws"] == []
    assert "Nothing is stored" in (await club.say(club.ada, "me download")).content


async def test_going_away_always_takes_effect_but_is_announced_only_so_often_in_each_game(club):
    rooms = [await club.new_channel() for _ in range(6)]
    for room in rooms:
        await club.begin(channel=room, pace="1d")
        if await club.actor(room) is not club.ada:
            await club.pass_play(room)
    before = [len(club.sent(room)) for room in rooms]
    for until in ["2 days", "back"] * 30 + ["2 days"]:
        await club.say(club.ada, "me away", until=until)
    assert [len(club.sent(room)) - sent for room, sent in zip(rooms, before, strict=True)] == [4] * 6
    assert [(await club.table(room)).game.clock.deadline for room in rooms] == [None] * 6
    await club.wait(2 * DAY + 1)
    assert [club.sent(room)[-1].pings for room in rooms] == [[club.ada.id]] * 6


@pytest.mark.parametrize("own_move", [False, True])
@pytest.mark.parametrize("left_open", [False, True])
async def test_leaving_and_retaking_a_seat_is_merged_and_the_other_hears_if_it_stays_open(
    club, hall, own_move, left_open
):
    await club.begin()
    pest, victim = [await club.actor(), await club.other()][:: 1 if own_move else -1]
    posts, pings, offers = len(club.sent()), club.pings(victim), len(club.sent(hall))
    for _ in range(15):
        await open_seat(club, pest)
        assert pest not in await club.seated()
        await club.say(pest, "substitute")
        assert pest in await club.seated()
    if left_open:
        await open_seat(club, pest)
    assert (len(club.sent()) - posts, club.pings(victim) - pings, len(club.sent(hall)) - offers) == (4, 2, 2)
    await club.restart(60)
    await club.wait(HOUR)
    assert club.pings(victim) - pings == 2 + left_open
    assert ("is open** for a substitute" in club.post().content, len(texts(hall))) == (left_open, left_open)
    table = await club.table()
    assert table.game.unposted > table.game.version


async def test_past_the_allowance_a_move_still_calls_the_other_player(club):
    await club.begin()
    pest, victim = await club.actor(), await club.other()
    for _ in range(4):
        await open_seat(club, pest)
        await club.say(pest, "substitute")
    await club.pass_play()
    assert club.sent()[-1].pings == [victim.id]
    posts = len(club.sent())
    await club.wait(HOUR + 1)
    assert len(club.sent()) == posts


async def test_a_stranger_asks_for_a_seat_three_times_and_can_still_be_let_in(club):
    await club.begin()
    await club.confirm(club.bob, "me erase")
    pings = club.pings(club.ada)
    for _ in range(10):
        await club.say(club.eve, "substitute")
    assert club.pings(club.ada) - pings == 3
    await club.tap(club.ada, club.post(), "Let them play")
    assert club.eve in await club.seated()
