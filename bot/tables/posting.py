"""The outbox as delivery sees it: what to send next, and what became of it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from bot.store import games, outbox
from bot.store.rows import GameId, Post, PostKind, Status, User
from bot.tables import clocks
from bot.tables.alarms import DORMANT_SECONDS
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
        game = self.table.game
        return hashlib.sha256(f"{game.id}/{game.channel_id}/{self.post}".encode()).hexdigest()[:25]

    @property
    def summons(self) -> bool:
        """Whether it is the kind of post that calls the player to act."""
        return self.post.kind in (PostKind.BOARD, PostKind.REMINDER)

    @property
    def current(self) -> bool:
        """Whether the decision that was due when the post was made still is."""
        return self.post.last_seq >= self.table.game.waiting_seq

    @property
    def repeated(self) -> bool:
        """Whether a later post of the same kind will say it better."""
        return any(later.kind is self.post.kind for later in self.later)


@dataclass(frozen=True, slots=True)
class Receipt:
    """What delivery learned in sending a post."""

    in_channel: bool = False
    """Whether anything reached the game's channel, which shows that it is open."""
    lobby_message: int | None = None
    asleep: Sequence[User] = ()
    """Those who were not notified, because of their quiet hours."""


async def next_due(hall: Hall, game_id: GameId) -> Due | None:
    async with hall.database.read() as tx:
        posts, game = await outbox.of_game(tx, game_id), await games.get(tx, game_id)
        if not posts or not game:
            return None
        table = await hall.load(tx, game)
    boards = list(takewhile(lambda post: post.kind in (PostKind.BOARD, PostKind.PICTURE), posts))
    if len(boards) >= BACKLOG:
        pings = any(post.kind is PostKind.BOARD and Due(table, post, ()).current for post in boards)
        whole = replace(boards[-1], first_seq=boards[0].first_seq, kind=PostKind.BOARD if pings else PostKind.PICTURE)
        return Due(table, whole, tuple(posts[len(boards) :]))
    return Due(table, posts[0], tuple(posts[1:]))


async def sent(hall: Hall, due: Due, receipt: Receipt) -> None:
    game_id, news = due.table.game.id, due.table.game.parked or receipt.lobby_message or receipt.asleep
    async with hall.transaction() as (tx, saved):
        await outbox.remove_through(tx, game_id, due.post)
        if news and (game := await games.get(tx, game_id)):
            table = await hall.load(tx, game)
            async with hall.saving(tx, table, saved):
                _note(table, due, receipt)


def _note(table: Table, due: Due, receipt: Receipt) -> None:
    game = table.game
    game.lobby_message = receipt.lobby_message or game.lobby_message
    if receipt.in_channel and due.table.game.parked:
        game.parked = None
    elif game.parked and table.acting and not due.later:
        table.post_board()  # A parked game needs a post to try its channel with.
    for chair in [chair for chair in table.chairs if chair.user in receipt.asleep]:
        if chair.seat != game.to_act or not due.summons:
            table.put(replace(chair, ping_owed=True))
        elif game.waiting_seq == due.table.game.waiting_seq:
            game.ping_due = table.now


async def park(hall: Hall, due: Due, why: str) -> None:
    """Note that Discord refuses this game's posts. They stay in the outbox."""
    game = due.table.game
    if game.status is not Status.PLAYING and due.table.now > max(game.active_at, game.opened_at) + DORMANT_SECONDS:
        async with hall.database.write() as tx:  # Nobody is waiting for these any more.
            await outbox.remove_through(tx, game.id, (due.post, *due.later)[-1])
    elif game.parked != why:
        async with hall.change(None, game.id) as table:
            if table.game.channel_id == game.channel_id:
                table.game.parked = why
                if due.post.kind is PostKind.DEADLINE and clocks.has_run_out(table):
                    clocks.start_afresh(table)  # Nobody knows for how long the player has been shut out.
