"""Many games with keen, forgetful, absent and departed players, over five weeks and several restarts."""

from collections import Counter, defaultdict
from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

from bot.values.rows import Status
from tests.bot.club import DAY, HOUR, labels

ZONES = ["Europe/Berlin", "America/New_York", "Asia/Tokyo", "Australia/Sydney"]
HABITS = ["keen", "keen", "forgetful", "keen", "absent", "forgetful", "keen", "departed", "keen", "away"]
GAMES, STEP = 14, 5 * HOUR


async def answer_a_stall(club, channel, habits, table):
    """Keen players claim the game from an absent one; the others let it lie."""
    keen = [m for m in await club.seated(channel) if m and habits[m] == "keen" and m.id != table.acting.user.discord_id]
    for member in keen:
        options = await club.say(member, "substitute", channel)
        if claim := next((label for label in labels(options) if label.startswith(("Claim", "Score"))), None):
            if "Yes, do it" in labels(reply := await club.tap(member, options, claim)):
                await club.tap(member, reply, "Yes")
            if (await club.table(channel)).game.status is Status.OVER:
                return


async def check_pings(club, channel, zones):
    """Returns how many reminders there were."""
    table, reminded = await club.table(channel), defaultdict(list)
    times = [message.created_at.timestamp() for message in channel.history()]
    posts = list(zip(times, club.sent(channel), strict=True))
    for at, sent in posts:
        for user in [] if sent.silent else sent.pings:
            assert 8 <= datetime.fromtimestamp(at, ZoneInfo(zones[user])).hour < 22
        if "Reminder" in sent.content:
            reminded[sent.content.splitlines()[1].partition(".")[0]].append(at)  # By when it began.
    for times in reminded.values():
        assert all(later - earlier >= 2 ** (n + 1) * DAY - 1 for n, (earlier, later) in enumerate(pairwise(times)))
    if table.game.status is Status.PLAYING:
        since = [sent for at, sent in posts if at >= table.game.clock.began - 1]
        told = any(table.acting.user.discord_id in sent.pings and not sent.silent for sent in since)
        assert told or any("has left the server" in sent.content for sent in since)
    return sum(map(len, reminded.values()))


async def test_every_game_ends_sleeps_or_waits_on_someone_who_was_told(club):
    await club.wait(66 * DAY)  # So that the clocks change in America, Europe and Australia on the way.
    club.members = [club.member(f"P{n}") for n in range(30)]
    habits = {member: HABITS[n % len(HABITS)] for n, member in enumerate(club.members)}
    zones = {member.id: ZONES[n % len(ZONES)] for n, member in enumerate(club.members)}
    for member in club.members:
        await club.say(member, "me quiet", start="22", end="8", zone=zones[member.id])
    channels = [await club.new_channel() for _ in range(GAMES)]
    for n, channel in enumerate(channels):
        players = (2, 2, 3, 4)[n % 4]
        await club.begin(
            players, channel, club.rng.sample(club.members, players), rounds=3, **({"pace": "2d"} if n % 3 else {})
        )
    for member in club.members:
        if habits[member] == "departed":
            club.guild.remove_member(member)
        elif habits[member] == "away":
            await club.say(member, "me away", until="12 days")
    began = club.now()

    for step in range(36 * DAY // STEP):
        await (club.restart(downtime=club.rng.choice([60, 9 * HOUR])) if step % 35 == 17 else club.wait(STEP))
        for n, channel in enumerate(channels):
            table = await club.table(channel)
            if table.game.status is not Status.PLAYING:
                continue
            habit = habits[await club.actor(channel)]
            chance = {"keen": 0.8, "forgetful": 0.06, "away": 0.5 * (club.now() > began + 12 * DAY)}.get(habit, 0)
            if club.rng.random() < chance:
                await club.pass_play(channel)
            elif n % 2 and step % 20 == 0:
                await answer_a_stall(club, channel, habits, table)

    await club.wait(DAY)
    fates = Counter([(await club.table(channel)).game.status for channel in channels])
    reminders = [await check_pings(club, channel, zones) for channel in channels]
    print(dict(fates), sum(reminders), "reminders")
    assert set(fates) == {Status.OVER, Status.DORMANT, Status.PLAYING}
    assert sum(reminders) > GAMES
