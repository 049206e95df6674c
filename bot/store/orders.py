"""Orders for threads. One that has ended is kept for a while, for its key and for the count of recent threads."""

from collections.abc import Iterable
from dataclasses import fields

from bot.store.database import Row, Transaction
from bot.values.orders import Order
from bot.values.rows import PlayerId

_COLUMNS = [field.name for field in fields(Order) if field.name not in ("id", "players")]
_KEPT_SECONDS = 30 * 86_400


async def add(tx: Transaction, order: Order) -> int | None:
    """Returns its id, unless its key is known already."""
    row = await tx.first(
        f"INSERT INTO thread_orders (players, {', '.join(_COLUMNS)}) SELECT ?{', ?' * len(_COLUMNS)}"
        " WHERE NOT EXISTS (SELECT 1 FROM thread_orders WHERE key = ?) RETURNING id",
        [" ".join(map(str, order.players)), *(getattr(order, name) for name in _COLUMNS), order.key],
    )
    return row["id"] if row else None


async def waiting(tx: Transaction, order_id: int) -> Order | None:
    row = await tx.first("SELECT * FROM thread_orders WHERE id = ? AND ended = 0", [order_id])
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


async def note_try(tx: Transaction, order: Order, at: float) -> None:
    await tx.run("UPDATE thread_orders SET tried_at = ? WHERE id = ?", [at, order.id])


async def end(tx: Transaction, order: Order, now: float) -> None:
    await tx.run("UPDATE thread_orders SET ended = 1, players = '', detail = '' WHERE id = ?", [order.id])
    await tx.run(
        "DELETE FROM thread_orders WHERE guild_id = ? AND tried_at < ? AND ended",
        [order.guild_id, now - _KEPT_SECONDS],
    )


async def cancel(tx: Transaction, keys: Iterable[str]) -> None:
    """An order that is still waiting is forgotten, so its key is free again."""
    await tx.run_many("DELETE FROM thread_orders WHERE key = ? AND ended = 0", ([key] for key in keys))


async def cancel_under(tx: Transaction, prefix: str) -> None:
    """The same for every key that begins like this."""
    await tx.run("DELETE FROM thread_orders WHERE ended = 0 AND key GLOB ?", [f"{prefix}*"])
