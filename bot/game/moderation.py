"""What a moderator can do to a game without asking its players."""

from dataclasses import dataclass

from bot.game import lobby, play, rated, seats
from bot.game.clocks import deadlines
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.values.rows import Origin, Status
from rules import Seat, Side
from rules.state import Ending, Result


class AlreadyOverError(TableError):
    pass


class WinnerInLobbyError(TableError):
    pass


@dataclass
class NoSuchSideError(TableError):
    side: Side


@dataclass
class DesertedSideError(TableError):
    side: Side


class SeatNotTakenError(TableError):
    pass


class NoClockError(TableError):
    pass


class OwnSidesClockError(TableError):
    pass


def check_can_end(table: Table, winner: Side | None) -> None:
    if table.game.status in (Status.OVER, Status.CANCELLED):
        raise AlreadyOverError
    if winner and table.game.status is Status.LOBBY:
        raise WinnerInLobbyError
    if winner and winner not in table.seating.sides:
        raise NoSuchSideError(winner)
    if winner in seats.deserted(table):
        raise DesertedSideError(winner)


def end(table: Table, winner: Side | None) -> None:
    """This works on a damaged game too."""
    check_can_end(table, winner)
    if table.game.status is Status.LOBBY:
        lobby.close(table)
    else:
        play.end(table, Result(Ending.AWARDED, (winner,)) if winner else Result(Ending.ABANDONED), Origin.MODERATOR)


def check_can_open(table: Table, seat: Seat) -> None:
    table.check_running()
    table.check_not_strict()
    if seat not in table.seating.seats or table.chair(seat).is_open:
        raise SeatNotTakenError


def open_seat(table: Table, seat: Seat) -> None:
    check_can_open(table, seat)
    seats.remove(table, seat, Origin.MODERATOR)


def extend(table: Table, seconds: int) -> None:
    """More time for the player to act. In a rated game no moderator gives it to a side whose result is theirs."""
    table.check_running()
    side = table.state.actor.side
    if not deadlines.keeps_others_waiting(table):
        raise NoClockError
    team = [table.chair(seat) for seat in table.seating.seats_of(side)]
    players = {mate.starter_id for mate in team} | {mate.person.id for mate in team if mate.person}
    if table.caller and table.caller.id in players and rated.is_played_for_ratings(table):
        raise OwnSidesClockError
    deadlines.grant(table, seconds)
    table.game.active_at = table.now  # So that it does not fall dormant in the time that was just granted.
