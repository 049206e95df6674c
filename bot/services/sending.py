"""The outbox as delivery sees it: what to send next, and what became of it."""

from dataclasses import replace

from bot.features.tutorial.services import progress
from bot.game import deadlines, relocating
from bot.game.alarms import DORMANT_SECONDS
from bot.game.telling import Due, Receipt, note_sent
from bot.services.repository import Repository
from bot.services.tables import introduce
from bot.store import listings, outbox
from bot.values.rows import GameId, PlayerId, PostKind, Status


async def waiting(repository: Repository) -> list[tuple[GameId, int, PostKind, bool]]:
    """For every unsent post, oldest first: its game, the server, its kind, and whether the game is parked."""
    async with repository.database.read() as tx:
        return await outbox.waiting(tx)


async def next_due(repository: Repository, game_id: GameId) -> Due | None:
    async with repository.database.read() as tx:
        if not (posts := await outbox.of_game(tx, game_id)):
            return None
        table = await repository.tables.get(tx, None, game_id)
        await introduce(tx, table, (player for post in posts for player in (post.by, *post.whom)))
        return replace(Due.first(table, posts), newcomer=await progress.awaits_a_newcomer(tx, table))


async def reminding(repository: Repository, player: PlayerId) -> list[GameId]:
    """The games that have an unsent reminder of this player's move."""
    async with repository.database.read() as tx:
        return await listings.reminding(tx, player)


async def sent(repository: Repository, due: Due, receipt: Receipt) -> None:
    seen = due.table
    caught_up = seen.game.clock != seen.stored.clock or seen.now - seen.game.clock.began > deadlines.POSTING_SECONDS
    news = seen.game.parked or receipt.lobby_message or receipt.asleep or caught_up
    async with repository.work() as work:
        if news:
            async with work.change(None, seen.game.id) as table:
                note_sent(table, due, receipt)
        await outbox.remove_through(work.tx, seen.game.id, due.post)


async def park(repository: Repository, due: Due, why: str) -> None:
    """Note that Discord refuses this game's posts. They stay in the outbox."""
    game = due.table.game
    if game.status is not Status.PLAYING and due.table.now > max(game.active_at, game.opened_at) + DORMANT_SECONDS:
        async with repository.work() as work:  # Nobody is waiting for these any more.
            await outbox.remove_through(work.tx, game.id, (due.post, *due.later)[-1])
    elif game.parked != why:
        async with repository.change(None, game.id) as table:
            if table.game.channel_id == game.channel_id:
                relocating.shut(table, why, just_now=False)
