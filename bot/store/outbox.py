"""What is still to be announced, in order within each game."""

from collections.abc import Sequence

from bot.store import games, renamings
from bot.store.database import Row, Transaction
from bot.values.rows import Game, GameId, PlayerId, Post, PostKind

_OF_GAME = "SELECT * FROM outbox WHERE game_id = ? ORDER BY id"


async def add(tx: Transaction, game_id: GameId, posts: Sequence[Post]) -> None:
    await renamings.add(tx, [(game_id, int(p.detail or 0)) for p in posts if p.kind is PostKind.RETITLE])
    await tx.each(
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


async def with_game(tx: Transaction, game_id: GameId) -> tuple[list[Post], Game | None]:
    """The same and the game itself, in one trip."""
    rows, found = await tx.together((_OF_GAME, [game_id]), ("SELECT * FROM games WHERE id = ?", [game_id]))
    return list(map(_post, rows)), games.from_row(found[0]) if found else None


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
    await tx.each("DELETE FROM outbox WHERE game_id = ? AND id <= ?", [[game_id, post.id]])
