"""What a server's settings mean for its club."""

from bot.features.club.model.rows import Lapse
from bot.features.club.model.settings import club_channel
from bot.features.club.services import noticeboard, seeking
from bot.features.club.store import seeks
from bot.services.events import SettingsChanged
from bot.services.repository import UnitOfWork


async def follow(work: UnitOfWork, change: SettingsChanged) -> None:
    """What is shown moves with the club channel, and seeks lapse where games are no longer allowed."""
    before, after = club_channel(change.before), club_channel(change.after)
    if before and before != after:
        await noticeboard.redirect(work, change.guild_id, before, after)
    seekers = await seeks.of_server(work.tx, change.guild_id)
    await seeking.lapse(
        work.tx,
        [one for one in seekers if not change.after.allows(one.seek.channel_id)],
        Lapse.CHANNEL,
        work.repository.clock(),
    )
