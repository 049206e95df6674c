"""The outbox as delivery sees it: what to send next, and what became of it."""

import hashlib
from dataclasses import dataclass, replace
from itertools import takewhile

from bot.store import games, outbox
from bot.store.rows import GameId, Post, PostKind
from bot.tables.hall import Hall
from bot.tables.table import Table

BACKLOG = 4
"""So many unsent boards in a row are sent as one."""


@dataclass(frozen=True, slots=True)
class Due:
    """A game's oldest unsent post, and those behind it."""

    table: Table
    post: Post
    later: tuple[Post, ...]

    @property
    def nonce(self) -> str:
        """The same on every attempt, so that Discord drops a repeat; new once the post covers more."""
        return hashlib.sha256(f"{self.table.game.id}/{self.post}".encode()).hexdigest()[:25]

    @property
    def current(self) -> bool:
        """Whether the decision that was due when the post was made still is."""
        return self.post.last_seq >= self.table.game.waiting_seq


@dataclass(frozen=True, slots=True)
class Receipt:
    """What delivery learned in sending a post."""

    lobby_message: int | None = None


async def next_due(hall: Hall, game_id: GameId) -> Due | None:
    async with hall.database.read() as tx:
        posts, game = await outbox.of_game(tx, game_id), await games.get(tx, game_id)
        if not posts or not game:
            return None
        table = await hall.load(tx, game)
    boards = list(takewhile(lambda post: post.kind in (PostKind.BOARD, PostKind.PICTURE), posts))
    if len(boards) >= BACKLOG:
        return Due(table, replace(boards[-1], first_seq=boards[0].first_seq), tuple(posts[len(boards) :]))
    return Due(table, posts[0], tuple(posts[1:]))


async def sent(hall: Hall, due: Due, receipt: Receipt) -> None:
    game_id = due.table.game.id
    async with hall.transaction() as (tx, saved):
        await outbox.remove_through(tx, game_id, due.post)
        if (due.table.game.parked or receipt != Receipt()) and (game := await games.get(tx, game_id)):
            table = await hall.load(tx, game)
            async with hall.saving(tx, table, saved):
                game.parked = None
                game.lobby_message = receipt.lobby_message or game.lobby_message


async def park(hall: Hall, due: Due, why: str) -> None:
    """Note that Discord refuses this game's posts. They stay in the outbox."""
    if due.table.game.parked != why:
        async with hall.change(None, due.table.game.id) as table:
            table.game.parked = why
