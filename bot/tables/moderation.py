"""What a moderator can do to a game without asking its players."""

from bot.store.rows import Status
from bot.tables import lobby, play, seats
from bot.tables.refusals import TableError
from bot.tables.table import Table
from rules import Seat, Side
from rules.state import Ending, Result


def end(table: Table, winner: Side | None) -> None:
    """This works on a damaged game too."""
    if table.game.status is Status.LOBBY:
        lobby.close(table)
    elif table.game.status in (Status.OVER, Status.CANCELLED):
        raise TableError("That game is already over.")
    elif winner and winner not in table.seating.sides:
        raise TableError(f"No side is {winner} in that game.")
    else:
        play.end(table, Result(Ending.AWARDED, (winner,)) if winner else Result(Ending.ABANDONED))


def open_seat(table: Table, seat: Seat) -> None:
    table.check_running()
    if seat not in table.seating.seats or table.chair(seat).is_open:
        raise TableError("That game has no such taken seat. Pick one from the list that is offered.")
    seats.remove(table, seat)
