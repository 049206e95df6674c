"""What is still to be announced, in order within each game."""

from collections.abc import Iterable

from bot.store.database import Transaction
from bot.store.rows import GameId, Post, PostKind


async def add(tx: Transaction, game_id: GameId, posts: Iterable[Post]) -> None:
    await tx.each(
        "INSERT INTO outbox (game_id, kind, first_seq, last_seq, detail) VALUES (?, ?, ?, ?, ?)",
        ([game_id, post.kind, post.first_seq, post.last_seq, post.detail] for post in posts),
    )


async def of_game(tx: Transaction, game_id: GameId) -> list[Post]:
    rows = await tx.run("SELECT * FROM outbox WHERE game_id = ? ORDER BY id", [game_id])
    return [Post(PostKind(r["kind"]), r["first_seq"], r["last_seq"], r["detail"], r["id"]) for r in rows]


async def waiting(tx: Transaction) -> list[tuple[GameId, int, PostKind, bool]]:
    """For every row, oldest first: the game, its server, the kind, and whether the game is parked."""
    rows = await tx.run(
        "SELECT game_id, guild_id, kind, parked FROM outbox JOIN games ON games.id = game_id ORDER BY outbox.id"
    )
    return [(row["game_id"], row["guild_id"], PostKind(row["kind"]), bool(row["parked"])) for row in rows]


async def remove_through(tx: Transaction, game_id: GameId, post: Post) -> None:
    """Remove a row, and the game's earlier ones, which it stood for."""
    await tx.each("DELETE FROM outbox WHERE game_id = ? AND id <= ?", [[game_id, post.id]])
