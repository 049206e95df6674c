"""A strict game decides by itself: a warning, then a forfeit. Nobody votes, and nobody takes over a seat."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game import play
from bot.game.clocks import deadlines, excuses
from bot.game.table import Table
from bot.values.rows import Absence, Origin, Person
from rules import Seat, Side
from rules.state import Ending, Result


def miss_deadline(table: Table) -> None:
    chair = table.chair(table.state.actor.seat)
    if chair.warned:
        forfeit(table, [chair.seat], Absence.TIMED_OUT if excuses.is_timed_out(table, chair) else Absence.LATE)
    else:
        table.put(replace(chair, warned=True))
        deadlines.warn(table)


def settle(table: Table) -> None:
    """Whoever has left the server loses."""
    gone = [chair.seat for chair in table.chairs if chair.person and chair.person.gone]
    if gone and table.acting and table.game.strict:
        forfeit(table, gone, Absence.GONE)


def forfeit(table: Table, seats: Sequence[Seat], why: Absence) -> None:
    """If both drop out, there is no result. This works on a damaged game too."""
    if winners := _others(table, seats):
        play.end(table, Result(Ending.CLAIMED, winners), Origin.STRICT, seats[0], why)
    else:
        play.end(table, Result(Ending.ABANDONED), Origin.STRICT, absence=why)


def remove(table: Table, seat: Seat, opponent: Person) -> None:
    """The seat's own opponent has withdrawn them, as a moderator. The log names them, so the game is unrated."""
    table.caller = opponent
    result = Result(Ending.CLAIMED, _others(table, [seat]))
    play.end(table, result, Origin.MODERATOR, seat, Absence.WITHDRAWN)


def give_up(table: Table) -> None:
    """Its channel has been shut, or its log damaged, for too long."""
    play.end(table, Result(Ending.ABANDONED), Origin.STRICT)


def release(table: Table) -> None:
    """Its result is no longer awaited, so it goes on as an ordinary game."""
    table.game.strict, table.game.active_at = False, table.now
    table.chairs = [replace(chair, excused_since=None) for chair in table.chairs]


def _others(table: Table, seats: Sequence[Seat]) -> tuple[Side, ...]:
    return tuple(table.seating.side(seat) for seat in table.seating.seats if seat not in seats)
