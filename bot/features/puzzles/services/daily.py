"""When each server's daily puzzle is due. The next one waits in the outbox."""

from bot.features.puzzles import store
from bot.features.puzzles.model.levels import Daily
from bot.services.repository import Repository, UnitOfWork
from bot.store import outbox, servers
from bot.values.posts import Place, Post

KIND = "puzzles.daily"
DAY = 86_400


async def channel(repository: Repository, guild_id: int) -> int | None:
    async with repository.database.read() as tx:
        return await store.daily_channel(tx, guild_id)


async def post_in(work: UnitOfWork, guild_id: int, channel_id: int | None, language: str | None = None) -> None:
    """None turns it off. The language is for a server that has set none."""
    await _queue(work, await store.put_daily(work.tx, guild_id, channel_id, language, work.repository.clock()))


def time_of(post: Post, now: float) -> float:
    """When it was last due. Days on which the bot was down are left out."""
    return post.due_at + max(0, now - post.due_at) // DAY * DAY


async def language_of(repository: Repository, post: Post) -> str | None:
    async with repository.database.read() as tx:
        return (await servers.get(tx, post.place.guild_id)).language or post.values["language"]


async def go_on(guild_id: int, after: float, work: UnitOfWork) -> None:
    """Queue the next day's, by the setting as it now stands."""
    await _queue(work, await store.put_daily_time(work.tx, guild_id, after + DAY))


async def lose_channel(work: UnitOfWork, place: Place) -> None:
    if await store.daily_channel(work.tx, place.guild_id) == place.channel_id:
        await store.put_daily(work.tx, place.guild_id, None, None, 0)


async def _queue(work: UnitOfWork, daily: Daily) -> None:
    lane, now = f"puzzle/{daily.guild_id}", work.repository.clock()
    await outbox.clear(work.tx, lane)
    if daily.channel_id:
        place, values = Place(daily.guild_id, daily.channel_id), {"language": daily.language}
        await outbox.add(work.tx, Post(KIND, lane, place, now, values, due_at=daily.due_at))
