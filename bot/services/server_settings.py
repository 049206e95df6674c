"""Reading and changing what a server's moderators have set."""

from collections.abc import Callable

from bot.features.club.model.rows import Lapse
from bot.features.club.services import noticeboard, seeking
from bot.features.club.store import seeks
from bot.services.repository import Repository
from bot.store import servers
from bot.values.rows import ServerSettings


async def get(repository: Repository, guild_id: int) -> ServerSettings:
    async with repository.database.read() as tx:
        return await servers.get(tx, guild_id)


async def change(
    repository: Repository, guild_id: int, edit: Callable[[ServerSettings], ServerSettings]
) -> ServerSettings:
    """Returns the settings as they then stand. Nothing is stored unless they differ."""
    async with repository.work() as work:
        before = await servers.get(work.tx, guild_id)
        after = edit(before)
        if after == before:
            return after
        await servers.put(work.tx, guild_id, after)
        if before.club_channel and before.club_channel != after.club_channel:
            await noticeboard.redirect(work, guild_id, before.club_channel, after.club_channel)
        barred = [
            seeker for seeker in await seeks.of_server(work.tx, guild_id) if not after.allows(seeker.seek.channel_id)
        ]
        await seeking.lapse(work.tx, barred, Lapse.CHANNEL, repository.clock())
    return after
