"""A game's posts as the outbox sees them: what to send next, and what became of it."""

from dataclasses import replace

from bot.game.clocks import deadlines
from bot.game.telling import GamePost, Receipt, note_sent
from bot.services.posting import happening_of
from bot.services.repository import Repository, UnitOfWork
from bot.services.tables import introduce
from bot.store import listings, outbox
from bot.values.posts import game_lane
from bot.values.rows import GameId, PlayerId


async def next_post(repository: Repository, game_id: GameId, reader: PlayerId | None = None) -> GamePost | None:
    """The rows and the table are read together, so that neither is ahead of the other."""
    async with repository.database.read() as tx:
        if not (rows := await outbox.of_lane(tx, game_lane(game_id, reader))):
            return None
        table, happenings = await repository.tables.get(tx, None, game_id), list(map(happening_of, rows))
        await introduce(tx, table, (player for each in happenings for player in (reader, each.by, *each.whom)))
        post = GamePost.first(table, happenings)
        return replace(post, rows=tuple(rows[: len(rows) - len(post.later)]), reader=table.person(reader))


async def reminding(repository: Repository, player: PlayerId) -> list[GameId]:
    """The games that have an unsent reminder of this player's move."""
    async with repository.database.read() as tx:
        return await listings.reminding(tx, player)


async def sent(post: GamePost, receipt: Receipt, work: UnitOfWork) -> None:
    """Most posts change nothing at their table."""
    seen = post.table
    caught_up = seen.game.clock != seen.stored.clock or seen.now - seen.game.clock.began > deadlines.POSTING_SECONDS
    reached_again = receipt.in_channel and any(c.shut_out and c.person == post.reader for c in seen.chairs)
    if seen.game.parked or reached_again or receipt.lobby_message or receipt.asleep or caught_up:
        async with work.change(None, seen.game.id) as table:
            note_sent(table, post, receipt)
