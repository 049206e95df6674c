"""A seek binds nobody to what they did not choose, and follows its player and the club channel."""

import pytest

from tests.bot.club import DAY, HOUR
from tests.bot.features.club.doing import seek, settings, texts


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(("pace", "paces"), [("1h", []), ("23h", []), ("1d", [DAY]), ("off", [None])])
async def test_a_seek_with_no_pace_accepts_a_day_or_longer(club, first, pace, paces):
    asked = [{}, {"pace": pace}]
    await seek(club, club.ada, **asked[first])
    await seek(club, club.bob, **asked[1 - first])
    assert [(await club.table(thread)).game.pace for thread in club.channel.threads] == paces


@pytest.mark.parametrize(("usual", "pace"), [("1h", DAY), ("2d", 2 * DAY), ("off", None)])
async def test_the_servers_pace_binds_it_to_no_less(club, mod, usual, pace):
    await settings(club, pace=usual)
    await seek(club, club.ada)
    await club.tap(club.bob, club.post(), "Accept")
    assert (await club.table(club.channel.threads[0])).game.pace == pace


async def test_a_seek_rests_while_its_player_is_away(club, hall):
    await seek(club, club.ada)
    await club.wait(DAY - 60)
    await club.say(club.ada, "me away", until="25 days")
    assert "Ada is away" in club.post(hall).content
    assert "You are away" in (await seek(club, club.ada, players=3)).content
    assert "is away" in (await club.tap(club.bob, club.post(hall), "Accept")).content
    assert "It needs 1 more player" in club.post(hall).content
    await seek(club, club.cy)
    (thread,) = club.channel.threads
    assert {member.id for member in await club.seated(thread)} == {club.bob.id, club.cy.id}
    await club.restart(20 * DAY)
    await club.wait(11 * DAY - HOUR)
    advert, offer = texts(hall)
    assert ("away" in advert, "has waited a day" in offer, club.pings(club.ada, hall)) == (False, True, 1)
    await club.wait(2 * HOUR)
    assert "has lapsed" in club.post(hall).content


@pytest.mark.parametrize("early", [False, True])
@pytest.mark.parametrize("other_stays", [False, True])
async def test_it_is_matched_on_their_return(club, hall, early, other_stays):
    await seek(club, club.ada)
    await club.say(club.ada, "me away", until="3 hours")
    await seek(club, club.bob, pace="2d")
    assert club.channel.threads == []
    if not other_stays:
        club.guild.remove_member(club.bob)
    if early:
        await club.say(club.ada, "me away", until="back")
    await club.wait(2 if early else 3 * HOUR)
    assert (len(club.channel.threads), len(texts(hall))) == ((1, 0) if other_stays else (0, 1))


@pytest.mark.parametrize("tapped", [False, True])
async def test_the_post_goes_when_its_player_has_left(club, hall, tapped):
    await seek(club, club.ada)
    club.guild.remove_member(club.ada)
    if tapped:
        assert "no longer open" in (await club.tap(club.bob, club.post(hall), "Accept")).content
    else:
        await club.wait(6 * HOUR)
    assert (texts(hall), (await club.dump())["seekers"]) == ([], [])


async def test_seeks_and_seats_move_with_the_club_channel(club, hall):
    await club.say(club.cy, "new")
    await seek(club, club.ada)
    shown, other = texts(hall), await club.new_channel()
    screen = await settings(club, club_channel=other)
    assert (texts(hall), texts(other)) == ([], shown)
    await club.pick(club.mod, screen, "club_channel")
    assert (texts(other), club.post().content) == ([], shown[1])
    assert "You have a game with Ada" in (await club.tap(club.bob, club.post(), "Accept")).content
    assert (await club.dump())["adverts"] == []


async def test_a_seek_outlives_a_deleted_club_channel(club, hall):
    await seek(club, club.ada)
    await club.delete_channel(hall)
    assert "**Ada** is looking" in club.post().content


async def test_a_seek_is_never_sent_to_a_forum(club, mod):
    forum = club.guild.create_forum_channel("forum")
    club.env.backend.create_thread(forum.id, "post", club.ada.id)
    await club.env.settle()
    await settings(club, allow=forum)
    for place in (forum.threads[0], club.channel):
        assert "Seeks do not work in this server" in (await seek(club, club.ada, place)).content
    games = await club.new_channel()
    await settings(club, allow=games)
    for place in (forum.threads[0], club.channel):
        assert f"games to {games.mention}. Use" in (await seek(club, club.ada, place)).content
    assert "is shown" in (await seek(club, club.ada, games)).content
