"""Games that get a thread of their own by themselves. The order is stored, so neither a crash nor a limit loses it.

``place`` an order in the transaction that decides on the game. ``bot.ui.outbox.thread_maker`` asks Discord for the
thread, and ``Orders.fulfil`` opens the game in the transaction that strikes the order off, so it is opened only once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from bot.game import relocating
from bot.game.table import Table
from bot.services import arranged_games
from bot.services.arranged_games import PlayerBusyError, Start
from bot.services.new_game import Place, ServerLimitError, Terms
from bot.services.repository import Repository, UnitOfWork
from bot.services.shut_channels import Obstacle
from bot.store import games, orders, people
from bot.store.database import Transaction
from bot.values.orders import Order
from bot.values.rows import Game, PlayerId, PostKind, Status, User
from rules.notation import read_house_rules, write_house_rules

GAP_SECONDS = 1.0
"""Between a server's threads. Each brings a board to draw, and other servers' boards must not queue behind them."""
THREADS, THREADS_FOR_TOURNAMENTS, WINDOW_SECONDS = 50, 45, 305.0
"""Discord allows a server about 50 threads in five minutes. A tournament leaves a few for other games."""
LOST = (Obstacle.DELETED, Obstacle.LOCKED)
_RETRY_SECONDS = 10.0
"""Long enough for a request whose answer was lost to have taken effect."""
_SOONEST, _LATEST = 60.0, 3600.0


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
    why_not: Obstacle | WhyNot | None = None


@dataclass(frozen=True, slots=True)
class OrderStuck:
    """Published for one of a channel's orders, when they are first refused."""

    order: Order
    why_not: Obstacle | WhyNot


async def place(
    tx: Transaction,
    key: str,
    *,
    guild_id: int,
    channel_id: int,
    players: Sequence[PlayerId],
    terms: Terms,
    start: Start,
    greeting: tuple[PostKind, str] | None = None,
    patience: float = 86_400,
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
        tournament_id=terms.tournament_id,
        greeting=kind,
        detail=detail,
        patience=patience,
    )
    await orders.add(tx, order)


async def replace_thread(tx: Transaction, table: Table, channel_id: int, patience: float) -> None:
    """Order a new thread for a game that has lost its own."""
    game, players = table.game, tuple(chair.person.id for chair in table.chairs if chair.person)
    key = f"lost/{game.id}/{game.channel_id}"
    await orders.add(
        tx,
        Order(
            key,
            game.guild_id,
            channel_id,
            players,
            tournament_id=game.tournament_id,
            game_id=game.id,
            patience=patience,
        ),
    )


def has_lost_its_thread(game: Game) -> bool:
    return game.status is Status.PLAYING and game.parked in LOST


class Orders:
    """The orders as the maker of threads sees them."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository

    def watch(self, placed: Callable[[], None]) -> None:
        self._repository.events.listen(orders.OrderPlaced, lambda _: placed())

    async def next_in_each_server(self) -> list[tuple[float, Order]]:
        """Each with the time from which it may be tried. Players who are waiting go before a tournament's games."""
        found = []
        async with self._repository.database.read() as tx:
            waiting = sorted(await orders.waiting(tx), key=lambda order: order.guild_id)
            now = self._repository.clock()
            for guild_id, own in groupby(waiting, key=lambda order: order.guild_id):
                tries = await orders.latest_tries(tx, guild_id, now, THREADS)
                timed = [(max(now, _allowed_at(order, tries, now)), order) for order in own]
                found.append(min(timed, key=lambda pair: (pair[0], pair[1].tournament_id is not None)))
        return found

    async def prepare(self, order: Order) -> list[User] | None:
        """The players, if the thread is still wanted and its game could be opened."""
        async with self._repository.work() as work:
            return await self._players(work, order)

    async def note_try(self, order: Order) -> None:
        """Call it before asking Discord, so that after a crash the thread is looked for before it is made."""
        now = self._repository.clock()
        async with self._repository.work() as work:
            await orders.note_try(work.tx, order, now, now + _RETRY_SECONDS)

    async def is_unused(self, thread_id: int) -> bool:
        async with self._repository.database.read() as tx:
            return not await games.in_channel(tx, thread_id) and not await games.latest_in_channel(tx, thread_id)

    async def fulfil(self, order: Order, thread_id: int) -> bool:
        """False if the thread is not wanted after all."""
        repository, where = self._repository, Place(order.guild_id, thread_id, order.channel_id)
        async with repository.work() as work:
            users = await self._players(work, order)
            if users is None:
                return False
            if order.game_id:
                async with work.change(None, order.game_id) as table:
                    relocating.rehouse(table, thread_id, order.channel_id)
            else:
                greeting = (PostKind(order.greeting), order.detail) if order.greeting else None
                terms, start = _terms(order), Start[order.start]
                table = await arranged_games.open_game(
                    work, place=where, players=users, terms=terms, start=start, greeting=greeting
                )
            await self._end(work, OrderEnded(order, table))
        return True

    async def refused(self, order: Order, why: Obstacle) -> None:
        async with self._repository.work() as work:
            if current := await orders.still_waiting(work.tx, order):
                await self._postpone(work, current, why)

    async def _players(self, work: UnitOfWork, asked: Order) -> list[User] | None:
        order = await orders.still_waiting(work.tx, asked)
        if order is None:
            return None
        persons = [await people.get(work.tx, player, order.guild_id) for player in order.players]
        users = [person.user for person in persons if person.user]
        if order.game_id:
            game = await games.get(work.tx, order.game_id)
            if game and has_lost_its_thread(game):
                return users
            await orders.cancel(work.tx, [order.key])
        elif len(users) < len(persons):
            await self._end(work, OrderEnded(order, why_not=WhyNot.ERASED))
        else:
            try:
                await arranged_games.check_room(
                    self._repository, work.tx, order.guild_id, users, _terms(order), Start[order.start]
                )
            except PlayerBusyError:
                await self._end(work, OrderEnded(order, why_not=WhyNot.BUSY))
            except ServerLimitError:
                await self._postpone(work, order, WhyNot.FULL)
            else:
                return users
        return None

    async def _postpone(self, work: UnitOfWork, order: Order, why: Obstacle | WhyNot) -> None:
        """The wait doubles, from a minute to an hour."""
        now = self._repository.clock()
        stuck_for = 0 if order.stuck_since is None else now - order.stuck_since
        if why is Obstacle.DELETED or stuck_for >= order.patience:
            await self._end(work, OrderEnded(order, why_not=why))
            return
        await orders.postpone_channel(work.tx, order, now + min(_LATEST, max(_SOONEST, stuck_for)), now)
        if order.stuck_since is None:
            await work.publish(OrderStuck(order, why))

    async def _end(self, work: UnitOfWork, ended: OrderEnded) -> None:
        await orders.end(work.tx, ended.order, self._repository.clock())
        await work.publish(ended)


def _allowed_at(order: Order, tries: Sequence[float], now: float) -> float:
    longest = _RETRY_SECONDS if order.stuck_since is None else _LATEST
    due_at = order.due_at if order.due_at <= now + longest else now  # The clock has been set back.
    most = THREADS if order.tournament_id is None else THREADS_FOR_TOURNAMENTS
    after_the_last = tries[0] + GAP_SECONDS if tries else 0
    return max(due_at, after_the_last, tries[most - 1] + WINDOW_SECONDS if len(tries) >= most else 0)


def _terms(order: Order) -> Terms:
    return Terms(
        len(order.players),
        read_house_rules(order.rules),
        order.pace,
        bool(order.hints),
        language=order.language,
        tournament_id=order.tournament_id,
    )
