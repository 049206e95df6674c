"""What falls due at a table, and when. It all follows from the table, so an alarm lapses with its cause."""

from collections.abc import Callable

from bot.store.rows import Status
from bot.tables import lobby
from bot.tables.table import Table

Alarm = tuple[float, Callable[[Table], None]]


def next_due(table: Table) -> float | None:
    return min((at for at, _ in _alarms(table)), default=None)


def ring(table: Table) -> None:
    """Do whatever is due."""
    while due := [action for at, action in _alarms(table) if at <= table.now]:
        due[0](table)


def _alarms(table: Table) -> list[Alarm]:
    game = table.game
    if game.status is Status.LOBBY:
        return [(lobby.closes_at(table), lobby.close)]
    if game.status is Status.PLAYING and game.ping_due:
        return [(game.ping_due, Table.post_board)]
    return []
