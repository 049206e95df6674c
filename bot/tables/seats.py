"""Seats in a game that has started: resigning, absence, substitutes and claims."""

from dataclasses import replace

from bot.store.rows import Chair, EntryKind, PostKind, SeatChange, Status
from bot.tables import clocks, plans, play
from bot.tables.refusals import NotNowError, TableError
from bot.tables.table import Table
from rules import Seat
from rules.endings import forfeit, rivals
from rules.state import Ending, Result
from rules.strategy import Level


def absence(table: Table, seat: Seat) -> str | None:
    """Why a seat's player counts as absent, to follow their name."""
    chair = table.chair(seat)
    if chair.person is None:
        return None
    if chair.person.gone:
        return "has left the server"
    if chair != table.acting or not clocks.has_run_out(table):
        return None
    return "has run out of time" if table.game.pace else "has not moved for seven days"


def check_absent(table: Table, seat: Seat) -> None:
    if not absence(table, seat):
        raise TableError("That player is not absent: gone from the server, past a deadline, or seven days to act.")


def open_seats(table: Table) -> list[Seat]:
    return [chair.seat for chair in table.chairs if chair.is_open]


def check_open(table: Table, seat: Seat) -> None:
    if seat not in open_seats(table):
        raise TableError("That seat is not open any more, so nothing changed.")


def resignation(table: Table) -> Result | None:
    """The result if the caller resigns; None where two other sides are left to decide how it goes on."""
    seat, earlier = table.player().seat, table.history.resigned()
    if len(rivals(table.state, seat)) > 1 and not earlier and table.humans(besides=seat):
        return None
    return forfeit(table.state, [seat, *earlier], Ending.RESIGNED)


def resign(table: Table) -> None:
    seat = table.player().seat
    if result := resignation(table):
        play.end(table, result, seat)
    else:
        open_seat(table, seat, SeatChange.RESIGNED)


def claim(table: Table, seat: Seat) -> None:
    resigned = table.history.resigned()
    reason = Ending.RESIGNED if seat in resigned else Ending.CLAIMED
    play.end(table, forfeit(table.state, [seat, *resigned], reason), seat)


def give_up_seat(table: Table) -> None:
    seat = table.player().seat
    if not table.humans(besides=seat):
        raise TableError("A table needs at least one person. `/carolus end` ends the game with no result.")
    open_seat(table, seat)


def open_seat(table: Table, seat: Seat, change: SeatChange = SeatChange.OPENED) -> None:
    _change(table, replace(table.chair(seat), person=None, computer=None), change)


def remove(table: Table, seat: Seat) -> None:
    """Open a seat without a vote. A game that this would leave with no person ends with no result."""
    if table.replayed and any(chair.person for chair in table.chairs if chair.seat != seat):
        open_seat(table, seat)
    else:
        play.end(table, Result(Ending.ABANDONED))


def take(table: Table, seat: Seat) -> None:
    table.check_running()
    if table.own_chair:
        raise NotNowError(table, "You already have a seat in this game.")
    check_open(table, seat)
    _change(table, replace(table.chair(seat), person=table.caller), SeatChange.TAKEN)


def give_to_computer(table: Table, seat: Seat, level: Level) -> None:
    _change(table, replace(table.chair(seat), computer=level), level)


def _change(table: Table, chair: Chair, change: SeatChange | Level) -> None:
    table.put(chair)
    table.append(EntryKind.SEAT, chair.seat, change)
    plans.drop_all(table)
    if table.game.status is Status.DORMANT:  # Its channel may hold another game. Resuming posts the change.
        return
    if chair.seat == table.game.to_act:
        play.post_afresh(table)
    else:
        table.post_board(PostKind.PICTURE)
