"""The way from a table's happenings to rows of the outbox, and back."""

from collections.abc import Sequence
from dataclasses import asdict

from bot.game import readers
from bot.game.table import Table
from bot.game.telling import BOARDS
from bot.store import outbox
from bot.store import readers as stored_readers
from bot.store.database import Transaction
from bot.values.posts import REOPENING, Place, Post, game_lane, renaming, reopening_lane
from bot.values.rows import NO_SERVER, Chair, Game, Happening, PlayerId, PostKind, Status

_CORE_KINDS = {kind.value: kind for kind in PostKind}


async def _posts_of(tx: Transaction, table: Table, happening: Happening, chairs_before: Sequence[Chair]) -> list[Post]:
    """One for each place where it is told."""
    game = table.game
    if happening.kind is PostKind.RETITLE:
        return [renaming(game.id, Place(game.guild_id, int(happening.detail or game.channel_id)))]
    if not game.private:
        return [_post(table, happening, _place(game))]
    return [
        _post(table, await _for_reader(tx, table, happening, reader), Place(NO_SERVER, player=reader))
        for reader in readers.of(table, happening, chairs_before)
    ]


async def _for_reader(tx: Transaction, table: Table, happening: Happening, reader: PlayerId) -> Happening:
    if happening.kind not in BOARDS:
        return happening
    first = await stored_readers.advance(tx, reader, table.game.id, happening.last_seq + 1)
    return readers.since_their_last(table, happening, reader, first)


def _post(table: Table, happening: Happening, place: Place) -> Post:
    game, values = table.game, asdict(happening)
    return Post(values.pop("kind"), game_lane(game.id, place.player), place, table.now, values, game.id)


def happening_of(post: Post) -> Happening:
    values = {**post.values, "whom": tuple(post.values["whom"])}
    return Happening(_CORE_KINDS.get(post.kind, post.kind), **values)


async def save(tx: Transaction, table: Table, before: Game, chairs_before: Sequence[Chair]) -> None:
    """Its unsent posts follow a game that has moved."""
    game, lane = table.game, game_lane(table.game.id)
    if game.channel_id != before.channel_id:
        await outbox.redirect(tx, await outbox.of_lane(tx, lane), lane, _place(game))
    posts = [post for each in table.happenings for post in await _posts_of(tx, table, each, chairs_before)]
    await outbox.add(tx, *posts)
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
