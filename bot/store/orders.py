"""Orders for threads. One that has ended is kept for a while, for its key and for the count of recent threads."""

from collections.abc import Iterable
from dataclasses import fields

from bot.store.database import Row, Transaction
from bot.values.orders import Order
from bot.values.rows import PlayerId

_COLUMNS = [field.name for field in fields(Order) if field.name not in ("id", "players")]
_KEPT_SECONDS = 30 * 86_400


class OrderPlaced:
    pass


async def add(tx: Transaction, order: Order) -> None:
    await tx.run_many(
        f"INSERT INTO thread_orders (players, {', '.join(_COLUMNS)}) SELECT ?{', ?' * len(_COLUMNS)}"
        " WHERE NOT EXISTS (SELECT 1 FROM thread_orders WHERE key = ?)",
        [[" ".join(map(str, order.players)), *(getattr(order, name) for name in _COLUMNS), order.key]],
    )
    tx.tell(OrderPlaced())


async def waiting(tx: Transaction) -> list[Order]:
    rows = await tx.run("SELECT * FROM thread_orders INDEXED BY thread_orders_waiting WHERE due_at IS NOT NULL")
    return sorted(map(_order, rows), key=lambda order: order.id)


async def still_waiting(tx: Transaction, order: Order) -> Order | None:
    row = await tx.first("SELECT * FROM thread_orders WHERE id = ? AND due_at IS NOT NULL", [order.id])
    return _order(row) if row else None


def _order(row: Row) -> Order:
    players = tuple(PlayerId(int(player)) for player in row["players"].split())
    return Order(id=row["id"], players=players, **{name: row[name] for name in _COLUMNS})


async def latest_tries(tx: Transaction, guild_id: int, now: float, most: int) -> list[float]:
    """When a server's threads were asked for, the latest first. A clock that was set back leaves some in the future."""
    rows = await tx.run(
        "SELECT tried_at FROM thread_orders WHERE guild_id = ? AND tried_at <= ? ORDER BY tried_at DESC LIMIT ?",
        [guild_id, now, most],
    )
    return [row["tried_at"] for row in rows]


async def note_try(tx: Transaction, order: Order, at: float, again_at: float) -> None:
    await tx.run(
        "UPDATE thread_orders SET tried_at = ?, due_at = ? WHERE id = ? AND due_at IS NOT NULL",
        [at, again_at, order.id],
    )


async def postpone_channel(tx: Transaction, order: Order, until: float, now: float) -> None:
    """What stands in one order's way stands in the way of the channel's others."""
    await tx.run(
        "UPDATE thread_orders SET due_at = ?, stuck_since = coalesce(stuck_since, ?)"
        " WHERE due_at IS NOT NULL AND channel_id = ?",
        [until, now, order.channel_id],
    )


async def end(tx: Transaction, order: Order, now: float) -> None:
    await tx.run("UPDATE thread_orders SET due_at = NULL, players = '', detail = '' WHERE id = ?", [order.id])
    await tx.run(
        "DELETE FROM thread_orders WHERE guild_id = ? AND tried_at < ? AND due_at IS NULL",
        [order.guild_id, now - _KEPT_SECONDS],
    )


async def cancel(tx: Transaction, keys: Iterable[str]) -> None:
    """An order that is still waiting is forgotten, so its key is free again."""
    await tx.run_many("DELETE FROM thread_orders WHERE key = ? AND due_at IS NOT NULL", ([key] for key in keys))


async def cancel_tournament(tx: Transaction, tournament_id: int) -> None:
    await tx.run("DELETE FROM thread_orders WHERE due_at IS NOT NULL AND tournament_id = ?", [tournament_id])
