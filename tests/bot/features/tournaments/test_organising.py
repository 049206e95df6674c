"""Which tournament is meant, who may see it, moving its start, and the server's own settings."""

from unittest.mock import AsyncMock

import pytest

from bot.features.tournaments.model.rows import Phase
from bot.features.tournaments.services import organising
from tests.bot.club import DAY, HOUR, controls, labels

STANDINGS = "carolus-club standings"


@pytest.fixture
async def rooms(club, cup):
    """Cup is in the club's channel, the later League in the hall, and nothing in the lounge."""
    hall, lounge = await club.new_channel(), await club.new_channel()
    await cup.open(club.members[:3])
    await cup.admin("new", hall, name="League")
    for member in club.members[1:4]:
        await club.tap(member, club.post(hall), "Join")
    return hall, lounge


def offered(question):
    return {option["label"]: option["value"] for option in controls(question)[0]["options"]}


async def test_with_no_name_it_is_this_channels_or_threads_or_else_ones_own_or_else_asked(club, cup, rooms):
    hall, lounge = rooms
    for channel, meant in ((club.channel, "**Cup**"), (hall, "**League**")):
        await club.tap(cup.moderator, await cup.admin("start", channel), "Start it now")
        await club.wait(5)
        for where in (channel, channel.threads[0]):
            assert meant in (await club.say(club.di, STANDINGS, where)).content
            assert meant in (await cup.admin("remove", where, player=club.bob)).content
            assert meant in (await cup.admin("cancel", where)).content
        assert "already started" in (await cup.admin("start", channel)).content
    assert "**Cup**" in (await club.say(club.ada, STANDINGS, lounge)).content
    assert "**League**" in (await club.say(club.di, STANDINGS, lounge)).content
    for member in (club.bob, club.eve):
        question = await club.say(member, STANDINGS, lounge)
        assert "**Cup**" in (await club.pick(member, question, offered(question)["Cup"])).content


@pytest.mark.parametrize("command", ["start", "remove", "cancel"])
async def test_a_moderator_is_asked_which_and_then_whether(club, cup, rooms, command):
    before, options = await club.dump(), {"player": club.bob} if command == "remove" else {}
    question = await cup.admin(command, rooms[1], **options)
    assert list(offered(question)) == ["League", "Cup"]
    confirmation = await club.pick(cup.moderator, question, offered(question)["Cup"])
    assert ("**Cup**" in confirmation.content, await club.dump()) == (True, before)
    await club.tap(cup.moderator, confirmation, labels(confirmation)[0])
    after = await club.dump()
    assert (after != before, after["tournaments"][1]) == (True, before["tournaments"][1])


async def test_a_new_date_survives_both_questions(club, cup, rooms):
    when = await cup.admin("reschedule", rooms[1], starts="xqzzy")
    which = await club.tap(cup.moderator, when, "3 days")
    await club.pick(cup.moderator, which, offered(which)["Cup"])
    await club.wait(3 * DAY + HOUR)
    assert (len(cup.said("has begun")), cup.said("has begun", rooms[0])) == (1, [])


async def test_a_tournament_is_not_shown_to_whoever_cannot_see_its_channel(club, cup):
    lounge = await club.new_channel()
    await cup.open([club.ada])
    stale = [await club.say(club.eve, command, lounge) for command in (STANDINGS, "carolus-club tournaments")]
    for member in (club.ada, club.eve, cup.moderator):
        await club.deny(member.id, view_channel=False)
    for command in (STANDINGS, "carolus-club tournaments"):
        for options in ({}, {"tournament": "Cup"}, {"tournament": "#1"}):
            assert "none that you can see" in (await club.say(club.eve, command, lounge, **options)).content
        assert await club.suggest(club.eve, command, "tournament", channel=lounge) == []
    refusals = [
        await club.tap(club.eve, stale[0], "Join"),
        await club.pick(club.eve, stale[1], "1"),
        await club.tap(cup.moderator, await club.say(cup.moderator, STANDINGS, lounge), "Join"),
    ]
    assert {refusal.content for refusal in refusals} == {"That tournament is in a channel that you cannot see."}
    await club.tap(club.ada, await club.say(club.ada, STANDINGS, lounge), "Leave")
    assert (await cup.stored()).entrants == {}


async def test_a_moved_start_keeps_the_entrants_and_tells_them(club, cup):
    await cup.open(club.members[:4], starts="2 days")
    await cup.admin("reschedule", starts="10 days")
    assert cup.said("now starts")[0].pings == [member.id for member in club.members[:4]]
    assert f"<t:{int((await cup.stored()).starts_at)}:f>" in club.channel.history()[0].content
    await club.tap(club.di, club.post(), "Leave")
    await club.wait(9 * DAY)
    assert (await cup.stored()).phase is Phase.SIGN_UP
    await club.wait(DAY + HOUR)
    assert len(await cup.threads()) == 3
    assert "already started" in (await cup.admin("reschedule", starts="3 days")).content


@pytest.mark.parametrize(("by_button", "days"), [(True, 7), (False, 2)])
async def test_one_short_on_the_day_it_gets_a_new_date_with_its_entrants(club, cup, by_button, days):
    await cup.open([club.ada, club.bob])
    await club.wait(7 * DAY + HOUR)
    assert "tournament reschedule" in club.post().content
    await (club.tap(cup.moderator, club.post(), "Open it") if by_button else cup.admin("reschedule", starts="2 days"))
    assert [sent.pings for sent in cup.said("now starts")] == [[club.ada.id, club.bob.id]]
    await club.tap(club.cy, club.channel.history()[-2], "Join")
    await club.wait(days * DAY + HOUR)
    assert len(await cup.threads()) == 3


@pytest.mark.parametrize("noticed", [True, False])
async def test_the_entrants_are_told_when_the_sign_ups_channel_is_deleted(club, cup, monkeypatch, noticed):
    lounge = await club.new_channel()
    await cup.open(club.members[:3])
    _, closed = await club.in_dm(club.ada)
    club.env.inject_error("POST", f"/channels/{closed.id}/messages", status=403, code=50007, times=None)
    with monkeypatch.context() as patched:
        if not noticed:
            patched.setattr(organising, "lose_channel", AsyncMock())
        await club.delete_channel(club.channel)
    await club.wait(HOUR if noticed else 7 * DAY + HOUR)
    for member in (club.bob, club.cy):
        assert len(cup.said("**Cup** is called off. Its channel was deleted.", member.user.dm_channel)) == 1
    assert (len(club.sent(closed)), (await club.dump())["outbox"]) == (1, [])
    assert "Its channel was deleted." in (await club.say(club.ada, "games", lounge)).content


async def test_it_takes_the_servers_pace_unless_it_is_given_one(club, cup):
    await club.say(cup.moderator, "carolus-admin settings", pace="3 days")
    for name, options, pace in (("A", {}, 3 * DAY), ("B", {"pace": "12h"}, 12 * HOUR)):
        await cup.admin("new", name=name, **options)
        assert (await cup.stored()).pace == pace


@pytest.mark.parametrize("allowed", [True, False])
async def test_a_rematch_is_offered_only_where_it_works(club, cup, allowed):
    await club.say(cup.moderator, "carolus-admin settings", allow=club.channel if allowed else await club.new_channel())
    await cup.begin()
    (thread,) = await cup.threads(club.ada, club.bob)
    await cup.beat(club.ada, club.bob)
    assert ("Rematch" in labels(club.post(thread))) is allowed
    if allowed:
        assert "You have a seat" in (await club.tap(club.bob, club.post(thread), "Rematch")).content
