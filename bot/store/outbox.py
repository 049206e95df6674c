"""What is still to be announced, in order within each game."""

from collections.abc import Sequence

from bot.store import renamings
from bot.store.database import Row, Transaction
from bot.values.rows import Game, GameId, PlayerId, Post, PostKind

_OF_GAME = "SELECT * FROM outbox WHERE game_id = ? ORDER BY id"


async def add(tx: Transaction, game_id: GameId, posts: Sequence[Post]) -> None:
    await renamings.add(tx, [(game_id, int(p.detail or 0)) for p in posts if p.kind is PostKind.RETITLE])
    await tx.run_many(
        "INSERT INTO outbox (game_id, kind, first_seq, last_seq, detail, by_id, by_moderator, whom)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            [game_id, p.kind, p.first_seq, p.last_seq, p.detail, p.by, p.by_moderator, " ".join(map(str, p.whom))]
            for p in posts
            if p.kind is not PostKind.RETITLE
        ),
    )


async def of_game(tx: Transaction, game_id: GameId) -> list[Post]:
    return list(map(_post, await tx.run(_OF_GAME, [game_id])))


async def holds_the_call(tx: Transaction, game: Game) -> bool:
    """Whether the post that first calls the player to act, or says that the game goes on, is still unsent."""
    row = await tx.first(
        "SELECT 1 FROM outbox WHERE game_id = ? AND"
        " (kind = 'board' AND ? BETWEEN first_seq AND last_seq OR kind IN ('restored', 'resumed', 'moved'))",
        [game.id, game.waiting_seq],
    )
    return row is not None


def _post(row: Row) -> Post:
    whom = tuple(PlayerId(int(player)) for player in row["whom"].split())
    kind, by, by_moderator = PostKind(row["kind"]), row["by_id"], bool(row["by_moderator"])
    return Post(kind, row["first_seq"], row["last_seq"], row["detail"], row["id"], by, by_moderator, whom)


async def waiting(tx: Transaction) -> list[tuple[GameId, int, PostKind, bool]]:
    """For every row, oldest first: the game, its server, the kind, and whether the game is parked."""
    rows = await tx.run(
        "SELECT game_id, guild_id, kind, parked FROM outbox JOIN games ON games.id = game_id ORDER BY outbox.id"
    )
    return [(row["game_id"], row["guild_id"], PostKind(row["kind"]), bool(row["parked"])) for row in rows]


async def remove_through(tx: Transaction, game_id: GameId, post: Post) -> None:
    """Remove a row, and the game's earlier ones, which it stood for."""
    await tx.run("DELETE FROM outbox WHERE game_id = ? AND id <= ?", [game_id, post.id])
