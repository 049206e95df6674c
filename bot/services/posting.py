"""The way from a table's happenings to rows of the outbox, and back."""

from dataclasses import asdict

from bot.game.table import Table
from bot.store import outbox
from bot.store.database import Transaction
from bot.values.posts import REOPENING, Place, Post, game_lane, renaming, reopening_lane
from bot.values.rows import Game, Happening, PostKind, Status

_CORE_KINDS = {kind.value: kind for kind in PostKind}


def posts_of(table: Table, happening: Happening) -> list[Post]:
    """One for each place where it is told."""
    game = table.game
    if happening.kind is PostKind.RETITLE:
        return [renaming(game.id, Place(game.guild_id, int(happening.detail or game.channel_id)))]
    values = asdict(happening)
    return [Post(values.pop("kind"), game_lane(game.id), _place(game), table.now, values, game.id)]


def happening_of(post: Post) -> Happening:
    values = {**post.values, "whom": tuple(post.values["whom"])}
    return Happening(_CORE_KINDS.get(post.kind, post.kind), **values)


async def save(tx: Transaction, table: Table, before: Game) -> None:
    """Its unsent posts follow a game that has moved."""
    game, lane = table.game, game_lane(table.game.id)
    if game.channel_id != before.channel_id:
        await outbox.redirect(tx, await outbox.of_lane(tx, lane), lane, _place(game))
    await outbox.add(tx, *(post for happening in table.happenings for post in posts_of(table, happening)))
    if is_parked(game) and not is_parked(before):
        look = Post(REOPENING, reopening_lane(game.id), _place(game), table.now, game_id=game.id, refused_at=table.now)
        await outbox.add(tx, look)
    elif is_parked(before) and not is_parked(game):
        await outbox.clear(tx, reopening_lane(game.id))


def is_parked(game: Game) -> bool:
    """Whether it is running, and waits for its channel."""
    return game.status is Status.PLAYING and game.parked is not None


def _place(game: Game) -> Place:
    return Place(game.guild_id, game.channel_id)
