"""Archiving a thread a day after its game, or its lobby, has ended."""

from bot.features.club.model.rows import ClubPost
from bot.services.events import GameChanged
from bot.services.repository import Repository, UnitOfWork
from bot.store import games, outbox
from bot.values.posts import Place, Post
from bot.values.rows import Status

ARCHIVE_SECONDS = 86_400


async def note_end(work: UnitOfWork, change: GameChanged) -> None:
    game, now = change.table.game, change.table.now
    if game.parent_id and game.status in (Status.OVER, Status.CANCELLED) and game.status != change.game_before.status:
        lane, thread = f"archive/{game.channel_id}", Place(game.guild_id, game.channel_id)
        await outbox.clear(work.tx, lane)
        await outbox.add(work.tx, Post(ClubPost.ARCHIVE, lane, thread, now, due_at=now + ARCHIVE_SECONDS))


async def is_in_use(repository: Repository, thread_id: int) -> bool:
    """By a rematch, whose own end will bring the thread back here."""
    async with repository.database.read() as tx:
        return bool(await games.in_channel(tx, thread_id))
