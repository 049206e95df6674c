"""What these tests do and look up again and again."""

from datetime import UTC, datetime

from bot.features.ratings.services import standings
from bot.game.clocks import deadlines
from tests.bot.club import HOUR, labels


def moment(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


async def wait_until(club, text):
    await club.wait(moment(text) - club.now())


async def hours_left(club, channel=None):
    return round((await club.table(channel)).game.clock.left(club.now()) / HOUR, 1)


async def deadline(club, channel=None):
    return deadlines.deadline(await club.table(channel))


async def can_be_claimed(club, channel=None):
    """As the player who waits finds it."""
    offered = labels(await club.say(await club.other(channel), "substitute", channel))
    return any(label.startswith(("Claim", "Score")) for label in offered)


async def all_take_a_turn(club, channel=None):
    return await club.play_until(lambda state: state.round == 2, channel)


async def ratings(club):
    board = await standings.leaderboard(club.bot.repository, club.guild.id)
    return {standing.user.name: standing.rating for standing in board}


async def record_text(club, channel=None, **options):
    return (await (await club.say(club.eve, "export", channel, **options)).attachments[0].read()).decode()


async def stop_bot(club):
    """As a host does before they touch the file. ``club.restart`` starts it again."""
    await club.bot.rest()
    await club.database.close()


def name(member):
    return member.user.global_name
