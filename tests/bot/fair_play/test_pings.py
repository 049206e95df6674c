"""Pings come once, while a player is awake and at home, and in time to be of use. It begins at midnight UTC."""

import pytest

from rules import Phase
from rules.engine import next_hand
from tests.bot.club import DAY, HOUR
from tests.bot.fair_play.doing import deadline, moment, name, wait_until


def heard(club, member):
    """When they were pinged aloud, and whether it was a last call."""
    posts = zip(club.channel.history(), club.sent(), strict=True)
    return [
        (message.created_at.strftime("%d %H:%M"), "Last call" in sent.content)
        for message, sent in posts
        if member.id in sent.pings and not sent.silent
    ]


@pytest.mark.parametrize(
    ("start", "end", "passes", "morning", "last_call", "due"),
    [
        ("20:00", "09:00", "21:00", "02 09:00", "02 19:00", "03 10:00"),
        ("18:00", "08:00", "21:00", "02 08:00", "02 17:00", "03 09:00"),
        ("22:00", "07:00", "23:00", "02 07:00", "02 21:00", "03 08:00"),
        ("12:00", "10:00", "21:00", "02 10:00", "02 11:00", "03 11:00"),
    ],
)
async def test_the_last_call_comes_before_the_quiet_hours_and_the_deadline_an_hour_after_them(
    club, start, end, passes, morning, last_call, due
):
    await wait_until(club, f"2026-01-01 {passes}")
    await club.begin(pace="1 day")
    sleeper = await club.other()
    assert "an hour after they end" in (await club.say(sleeper, "me quiet", start=start, end=end, zone="UTC")).content
    await club.pass_play()
    assert await deadline(club) == moment(f"2026-01-{due}")
    await club.wait(await deadline(club) - club.now() - 1)
    assert heard(club, sleeper) == [(morning, False), (last_call, True)]


async def test_a_morning_brings_one_ping_however_much_was_slept_through(club):
    await wait_until(club, "2026-01-01 17:00")
    await club.begin(3)
    sleeper, other, _ = await club.seated()
    await club.say(sleeper, "me quiet", start="18:00", end="08:00", zone="UTC")
    await club.say(sleeper, "me reminders", after="2h")
    await club.wait(2 * HOUR)
    await club.confirm(other, "substitute")
    await club.say(other, "substitute")
    await wait_until(club, "2026-01-02 09:00")
    assert [time for time, _ in heard(club, sleeper)] == ["01 17:00", "02 08:00"]


async def test_going_away_off_ones_move_is_posted_once_and_brings_no_ping_until_the_return(club):
    await club.begin(pace="1 day")
    mover, traveller = await club.seated()
    await club.say(traveller, "me quiet", start="00:00", end="07:00", zone="UTC")
    posted = len(club.sent())
    await club.say(traveller, "me away", until="3 days")
    (notice,) = club.sent()[posted:]
    assert (f"{name(traveller)} is away until" in notice.content, notice.pings) == (True, [])
    await club.pass_play()
    await club.confirm(mover, "end")
    await club.wait(3 * DAY - 60)
    assert heard(club, traveller) == []
    await club.wait(8 * HOUR)
    assert {time for time, _ in heard(club, traveller)} == {"04 07:00"}


async def test_whoever_planned_a_disc_that_is_taken_back_is_told(club):
    await club.begin(3)
    await club.play_until(lambda state: state.round == 2 and state.phase is Phase.DISC)
    state, seated = await club.state(), await club.seated()
    mover, planner, third = (seated[seat - 1] for seat in state.order)
    await club.say(planner, "plan", discs=" ".join(map(str, next_hand(state, state.order[1]))))
    await club.move()
    await club.say(mover, "takeback")
    question = club.post()
    for voter in (planner, third):
        await club.tap(voter, question, "Agree")
    assert (f"{name(planner)} must plan again" in club.post().content, planner.id in club.sent()[-1].pings) == (
        True,
        True,
    )


@pytest.mark.parametrize("deleted", [False, True])
async def test_the_channel_that_a_game_leaves_is_told_where_it_went(club, deleted):
    await club.begin()
    room, game = await club.new_channel(), (await club.table()).game.id
    if deleted:
        club.refuse_posts(404, 10003)
    await club.confirm(await club.moderator(), "carolus-admin move", room, game=game)
    assert (f"/{room.id}" in club.post().content, (await club.table(room)).game.parked) == (not deleted, None)
