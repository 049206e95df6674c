"""The club channel tells nothing of a place that its readers cannot look into."""

import discord
import pytest

from tests.bot.club import HOUR, labels
from tests.bot.features.club.doing import seek, settings, texts

SEES, BLIND = discord.PermissionOverwrite(view_channel=True), discord.PermissionOverwrite(view_channel=False)


async def room(club, overwrites):
    channel = club.guild.create_text_channel(f"room{len(club.guild.channels)}", overwrites=overwrites)
    await club.deny(club.bot.user.id, channel, view_channel=True)
    for member in (club.ada, club.bob, club.mod) if overwrites else ():
        await club.deny(member.id, channel, view_channel=True)
    return channel


async def everything_happens_in(club, channel):
    await club.say(club.ada, "new", channel)
    await club.say(club.bob, "join", channel)
    await club.tap(club.bob, await club.say(club.bob, "substitute", channel), "Open my seat")
    await club.say(club.bob, "substitute", channel)
    await club.confirm(club.bob, "resign", channel)
    return await seek(club, club.ada, channel)


@pytest.mark.parametrize(
    ("games", "club_channel", "told"),
    [
        ("open", "open", True),
        ("open", "members", True),
        ("members", "members", True),
        ("members", "open", False),
        ("staff", "members", False),
        ("not for guests", "open", False),
        ("not for guests", "not for guests", True),
    ],
)
async def test_lobbies_seats_results_and_seeks_are_told_only_to_those_who_could_look(
    club, mod, games, club_channel, told
):
    everyone, (members, staff, guests) = club.guild.default_role, map(club.guild.create_role, "msg")
    kinds = {
        "open": {},
        "members": {everyone: BLIND, members: SEES},
        "staff": {everyone: BLIND, staff: SEES},
        "not for guests": {guests: BLIND},
    }
    channel, hall = await room(club, kinds[games]), await room(club, kinds[club_channel])
    await settings(club, club_channel=hall)
    reply = await everything_happens_in(club, channel)
    assert [sent.content[0] for sent in club.sent(hall)] == (list("🪑🪑🏁🔎") if told else [])
    assert f"shown in {(hall if told else channel).mention}" in reply.content
    assert len((await club.dump())["adverts"]) == 1
    assert ("tells nothing of" in (await settings(club, allow=channel)).content) is not told


async def test_nothing_is_told_of_a_private_thread(club, hall):
    private = club.env.backend.create_thread(club.channel.id, "private", club.env.backend.bot_user.id, type=12)
    for member in (club.ada, club.bob):
        club.env.backend.add_thread_member(private.id, member.id)
    await club.env.settle()
    assert "outside this private thread" in (await everything_happens_in(club, club.channel.threads[0])).content
    assert club.sent(hall) == club.sent() == []


async def test_what_was_shown_leaves_at_its_next_change_once_its_channel_is_hidden(club, hall):
    await club.say(club.ada, "new", players=3)
    await seek(club, club.ada, players=3)
    await club.deny(club.eve.id, view_channel=False)
    await club.say(club.bob, "join")
    await seek(club, club.bob, players=3)
    assert texts(hall) == []
    assert "**Ada** and **Bob** are looking" in club.post().content


async def test_a_hidden_seek_does_not_follow_the_club_channel_into_the_open(club, mod):
    hidden = {club.guild.default_role: BLIND}
    channel, hall, open_hall = await room(club, hidden), await room(club, hidden), await club.new_channel()
    await settings(club, club_channel=hall)
    await seek(club, club.ada, channel)
    await settings(club, club_channel=open_hall)
    assert (texts(hall), club.sent(open_hall), len(texts(channel))) == ([], [], 1)


@pytest.mark.parametrize("hidden", [False, True])
async def test_a_tournaments_result_is_told_only_from_an_open_channel(club, hall, hidden):
    channel = await club.new_channel()
    if hidden:
        await club.deny(club.eve.id, channel, view_channel=False)
    await club.say(club.mod, "carolus-admin tournament new", channel, name="Cup")
    sign_up = club.post(channel)
    for member in (club.ada, club.bob, club.cy):
        await club.tap(member, sign_up, "Join")
    reply = await club.say(club.mod, "carolus-admin tournament start", channel)
    if labels(reply):
        await club.tap(club.mod, reply, labels(reply)[0])
    await club.wait(HOUR)
    thread = channel.threads[0]
    await club.confirm(await club.actor(thread), "resign", thread)
    assert ["Cup" in text for text in texts(hall)] == ([] if hidden else [True])
