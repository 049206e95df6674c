"""Games that get a thread of their own by themselves. The order is stored, so neither a crash nor a limit loses it.

``place`` an order in the transaction that decides on the game. ``bot.outbox.threads`` asks Discord for the
thread, and ``fulfil`` opens the game in the transaction that strikes the order off, so it is opened only once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.game import relocating
from bot.game.table import Table
from bot.services.opening import arranged_games
from bot.services.opening.arranged_games import PlayerBusyError, Start
from bot.services.opening.new_game import Place, ServerLimitError, Terms
from bot.services.repository import Repository, UnitOfWork
from bot.services.shut_channels import Obstacle
from bot.store import games, orders, outbox, people
from bot.store.database import Transaction
from bot.values import posts
from bot.values.orders import Order
from bot.values.rows import Game, PlayerId, Status, User
from rules.notation import read_house_rules, write_house_rules

THREAD, THREAD_IN_BULK = "thread", "thread-in-bulk"
"""The kinds of post that carry out an order."""
GAP_SECONDS = 1.0
"""Between a server's threads. Each brings a board to draw, and other servers' boards must not queue behind them."""
THREADS, THREADS_IN_BULK, WINDOW_SECONDS = 50, 45, 305.0
"""Discord allows a server about 50 threads in five minutes. Orders in bulk leave a few for other games."""
LOST = (Obstacle.DELETED, Obstacle.LOCKED)
_RETRY_SECONDS = 10.0
"""Long enough for a request whose answer was lost to have taken effect."""


class WhyNot(StrEnum):
    """What stands in an order's way, other than Discord. The values are stored."""

    ERASED = "erased"
    """One of its players has erased their data."""
    BUSY = "busy"
    """One of them has as many games as the host allows."""
    FULL = "full"
    """The server has."""


@dataclass(frozen=True, slots=True)
class OrderEnded:
    """Published once for each order: with its game, already written, or with why it was given up."""

    order: Order
    table: Table | None = None
    why_not: str | None = None
    """An ``Obstacle`` or a ``WhyNot``."""


@dataclass(frozen=True, slots=True)
class OrderStuck:
    """Published for one of a channel's orders, when they are first refused."""

    order: Order
    why_not: str


async def place(
    tx: Transaction,
    key: str,
    *,
    guild_id: int,
    channel_id: int,
    players: Sequence[PlayerId],
    terms: Terms,
    start: Start,
    greeting: tuple[str, str] | None = None,
    patience: float = 86_400,
    bulk: bool = False,
) -> None:
    """Order a game in a new thread under a text channel. ``greeting`` is a post's kind and detail."""
    kind, detail = greeting or (None, "")
    order = Order(
        key=key,
        guild_id=guild_id,
        channel_id=channel_id,
        players=tuple(players),
        start=start.name,
        rules=write_house_rules(terms.rules),
        pace=terms.pace,
        hints=terms.hints,
        language=terms.language,
        strict=terms.strict,
        greeting=kind,
        detail=detail,
        patience=patience,
        bulk=bulk,
    )
    await _add(tx, order)


async def replace_thread(tx: Transaction, prefix: str, game: Game, channel_id: int, patience: float) -> None:
    """Order a new thread for a game that has lost its own. The order's key begins with ``prefix``."""
    key = f"{prefix}lost/{game.id}/{game.channel_id}"
    players = tuple(chair.person.id for chair in await games.chairs(tx, game) if chair.person)
    await _add(tx, Order(key, game.guild_id, channel_id, players, bulk=True, game_id=game.id, patience=patience))


async def _add(tx: Transaction, order: Order) -> None:
    """Each channel has its lanes, so that one which is shut holds up no other."""
    if order_id := await orders.add(tx, order):
        kind, where = THREAD_IN_BULK if order.bulk else THREAD, posts.Place(order.guild_id, order.channel_id)
        await outbox.add(tx, posts.Post(kind, f"{kind}/{order.channel_id}", where, 0, {"order": order_id}))


def has_lost_its_thread(game: Game) -> bool:
    return game.status is Status.PLAYING and game.parked in LOST


async def of_post(repository: Repository, post: posts.Post) -> Order | None:
    """None if it has ended or been cancelled."""
    async with repository.database.read() as tx:
        return await orders.waiting(tx, post.values["order"])


async def pause(repository: Repository, order: Order) -> float:
    """How many seconds it must wait for its server's turn."""
    async with repository.database.read() as tx:
        return await _pause(tx, order, repository.clock())


async def take_turn(repository: Repository, order: Order) -> bool:
    """Call it before asking Discord, so that after a crash the thread is looked for before it is made."""
    async with repository.work() as work:
        if await _pause(work.tx, order, repository.clock()):
            return False
        await orders.note_try(work.tx, order, repository.clock())
    return True


async def prepare(repository: Repository, order: Order) -> list[User] | WhyNot | None:
    """The players, if its game could be opened; or why it must wait. None if the thread is no longer wanted."""
    async with repository.work() as work:
        return await _players(work, order)


async def is_unused(repository: Repository, thread_id: int) -> bool:
    async with repository.database.read() as tx:
        return not await games.in_channel(tx, thread_id) and not await games.latest_in_channel(tx, thread_id)


async def fulfil(repository: Repository, order: Order, thread_id: int) -> list[User] | WhyNot | None:
    """Open its game, if ``prepare`` would still give its players. Returns the same as that."""
    async with repository.work() as work:
        users = await _players(work, order)
        if not isinstance(users, list):
            return users
        if order.game_id:
            async with work.change(None, order.game_id) as table:
                relocating.rehouse(table, thread_id, order.channel_id)
        else:
            table = await arranged_games.open_game(
                work,
                place=Place(order.guild_id, thread_id, order.channel_id),
                players=users,
                terms=_terms(order),
                start=Start[order.start],
                greeting=(order.greeting, order.detail) if order.greeting else None,
            )
        await _end(work, OrderEnded(order, table))
    return users


async def refused(work: UnitOfWork, post: posts.Post, why: str, seconds: float) -> bool:
    """Returns whether the order has ended."""
    if (order := await orders.waiting(work.tx, post.values["order"])) is None:
        return True
    if why is Obstacle.DELETED or seconds >= order.patience:
        await _end(work, OrderEnded(order, why_not=why))
        return True
    if post.refused_at is None:
        await work.publish(OrderStuck(order, why))
    return False


async def _players(work: UnitOfWork, order: Order) -> list[User] | WhyNot | None:
    if await orders.waiting(work.tx, order.id) is None:
        return None
    persons = [await people.get(work.tx, player, order.guild_id) for player in order.players]
    users = [person.user for person in persons if person.user]
    if order.game_id:
        game = await games.get(work.tx, order.game_id)
        if game and has_lost_its_thread(game):
            return users
        await orders.cancel(work.tx, [order.key])
    elif len(users) < len(persons):
        await _end(work, OrderEnded(order, why_not=WhyNot.ERASED))
    else:
        try:
            await arranged_games.check_room(
                work.repository, work.tx, order.guild_id, users, _terms(order), Start[order.start]
            )
        except PlayerBusyError:
            await _end(work, OrderEnded(order, why_not=WhyNot.BUSY))
        except ServerLimitError:
            return WhyNot.FULL
        else:
            return users
    return None


async def _end(work: UnitOfWork, ended: OrderEnded) -> None:
    await orders.end(work.tx, ended.order, work.repository.clock())
    await work.publish(ended)


async def _pause(tx: Transaction, order: Order, now: float) -> float:
    tries, most = (
        await orders.latest_tries(tx, order.guild_id, now, THREADS),
        THREADS_IN_BULK if order.bulk else THREADS,
    )
    allowed_at = max(
        now,
        tries[0] + GAP_SECONDS if tries else 0,
        tries[most - 1] + WINDOW_SECONDS if len(tries) >= most else 0,
        order.tried_at + _RETRY_SECONDS if order.tried_at and order.tried_at <= now else 0,
    )
    return allowed_at - now


def _terms(order: Order) -> Terms:
    return Terms(
        len(order.players),
        read_house_rules(order.rules),
        order.pace,
        bool(order.hints),
        language=order.language,
        strict=bool(order.strict),
    )
