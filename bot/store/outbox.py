"""The posts that are still to be sent."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.store.database import Row, Transaction
from bot.values.posts import REOPENING, Place, Post, game_lane
from bot.values.rows import Game, PlayerId, PostKind


@dataclass(frozen=True, slots=True)
class PostAdded:
    post: Post


async def add(tx: Transaction, *posts: Post) -> None:
    await tx.run_many(
        "INSERT INTO outbox (kind, lane, guild_id, channel_id, player_id, made_at, json, game_id, due_at, refused_at,"
        " nonce) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            [
                *(p.kind, p.lane, p.place.guild_id, p.place.channel_id, p.place.player, p.made_at),
                *(json.dumps(p.values), p.game_id, p.due_at, p.refused_at, p.nonce),
            ]
            for p in posts
        ),
    )
    for post in posts:
        tx.tell(PostAdded(post))


def _post(row: Row) -> Post:
    place = Place(row["guild_id"], row["channel_id"], row["player_id"])
    plain = ("kind", "lane", "made_at", "game_id", "due_at", "refused_at", "nonce", "id")
    return Post(place=place, values=json.loads(row["json"]), **{name: row[name] for name in plain})


async def waiting(tx: Transaction) -> list[Post]:
    """All of them, the oldest first."""
    return list(map(_post, await tx.run("SELECT * FROM outbox ORDER BY id")))


async def of_lane(tx: Transaction, lane: str) -> list[Post]:
    return list(map(_post, await tx.run("SELECT * FROM outbox WHERE lane = ? ORDER BY id", [lane])))


async def holds_the_call(tx: Transaction, game: Game, reader: PlayerId | None) -> bool:
    """Whether the post that first calls the player to act, or says that the game goes on, is still unsent."""
    return any(
        post.kind in (PostKind.RESTORED, PostKind.RESUMED, PostKind.MOVED)
        or (post.kind == PostKind.BOARD and post.values["first_seq"] <= game.waiting_seq <= post.values["last_seq"])
        for post in await of_lane(tx, game_lane(game.id, reader))
    )


async def shut_lanes(tx: Transaction, guild_id: int | None = None, channel_id: int | None = None) -> list[str]:
    """Everywhere, in a server, or in a channel and its games' threads. Those with something to say come first."""
    rows = await tx.run(
        "SELECT lane FROM outbox o INDEXED BY outbox_refused LEFT JOIN games g ON g.id = game_id"
        " WHERE refused_at IS NOT NULL AND (:guild IS NULL OR o.guild_id = :guild)"
        " AND (:channel IS NULL OR :channel IN (o.channel_id, parent_id))"
        " GROUP BY lane ORDER BY min(kind = :reopening), min(o.id)",
        {"guild": guild_id, "channel": channel_id, "reopening": REOPENING},
    )
    return [row["lane"] for row in rows]


async def note_refusal(tx: Transaction, post: Post, now: float) -> None:
    """What stands in one post's way stands in the way of its lane's others for that place."""
    await tx.run(
        "UPDATE outbox SET refused_at = ? WHERE lane = ? AND channel_id = ? AND player_id IS ? AND refused_at IS NULL",
        [now, post.lane, post.place.channel_id, post.place.player],
    )


async def redirect(tx: Transaction, posts: Iterable[Post], lane: str, place: Place) -> None:
    """They get new nonces, since a nonce holds across channels."""
    for post in posts:
        await tx.run(
            "UPDATE outbox SET lane = ?, guild_id = ?, channel_id = ?, player_id = ?, refused_at = NULL,"
            " nonce = hex(randomblob(12)) WHERE id = ?",
            [lane, place.guild_id, place.channel_id, place.player, post.id],
        )
        tx.tell(PostAdded(replace(post, lane=lane, place=place, refused_at=None)))


async def remove(tx: Transaction, posts: Iterable[Post]) -> None:
    await tx.run_many("DELETE FROM outbox WHERE id = ?", ([post.id] for post in posts))


async def clear(tx: Transaction, lane: str) -> None:
    await tx.run("DELETE FROM outbox WHERE lane = ?", [lane])
