"""Leaving a game that has started."""

from bot.tables import play
from bot.tables.table import Table
from rules.endings import forfeit
from rules.state import Ending


def resign(table: Table) -> None:
    seat = table.player().seat
    play.end(table, forfeit(table.state, seat, Ending.RESIGNED), seat)
