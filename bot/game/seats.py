"""Seats in a game that has started: resigning, absence, substitutes and claims."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game import disc_plans, forfeits, play
from bot.game.clocks import deadlines, excuses
from bot.game.refusals import TableError
from bot.game.table import NotNowError, Table
from bot.values.rows import Absence, Chair, EntryKind, Motion, Origin, Person, PlayerId, PostKind, SeatChange, Status
from rules import Seat, Side
from rules.endings import forfeit, rivals
from rules.state import Ending, Result
from rules.strategy import Level

MOST_CHANGES = 100
"""Every change lengthens the log, which is replayed whenever the game is loaded."""
_BY_THE_OTHERS = (Origin.VOTE, Origin.SILENCE, Origin.DISPUTE)


class SeatNotOpenError(TableError):
    pass


class LastPersonError(TableError):
    pass


@dataclass
class SeatChangeLimitError(TableError):
    most: int


class AlreadySeatedError(NotNowError):
    pass


class ResignedError(TableError):
    pass


class RemovedError(TableError):
    pass


class NotOwnSeatError(TableError):
    pass


class ApplicantGoneError(TableError):
    pass


def absence(table: Table, seat: Seat) -> Absence | None:
    """Why the other players may decide about a seat."""
    chair = table.chair(seat)
    if chair.person is None:
        return Absence.EMPTY if chair.is_open else None
    if table.game.strict:
        return None
    if chair.person.gone:
        return Absence.GONE
    if chair != table.acting or not deadlines.has_run_out(table):
        return None
    if excuses.is_timed_out(table, chair):
        return Absence.TIMED_OUT
    return Absence.LATE if table.game.pace else Absence.SILENT


def open_seats(table: Table) -> list[Seat]:
    return [chair.seat for chair in table.chairs if chair.is_open]


def check_open(table: Table, seat: Seat) -> None:
    if seat not in open_seats(table):
        raise SeatNotOpenError


def deserted(table: Table) -> list[Side]:
    """The sides for which nobody is left to play."""
    manned = {table.seating.side(seat) for seat in table.humans()}
    manned |= {table.seating.side(chair.seat) for chair in table.chairs if chair.computer}
    return [side for side in table.seating.sides if side not in manned]


def resignation(table: Table) -> Result | None:
    """The result if the caller resigns; None where that only opens their seat."""
    seat, earlier = table.player().seat, _resigned(table)
    if stands_in(table):
        return None if any(c.person for c in table.chairs if c.seat != seat) else Result(Ending.ABANDONED)
    if len(rivals(table.state, seat)) > 1 and not earlier and table.humans(besides=seat):
        return None
    return _without(table, [seat, *earlier], Ending.RESIGNED)


def stands_in(table: Table) -> bool:
    """Whether the caller is a substitute among three or four players, and so cannot give up for anyone else."""
    chair = table.player()
    return table.game.players > 2 and chair.person is not None and chair.person.id != chair.starter_id


def resign(table: Table) -> None:
    seat = table.player().seat
    if result := resignation(table):
        play.end(table, result, Origin.HUMAN, seat)
    else:
        open_seat(table, seat, Origin.HUMAN, SeatChange.RESIGNED)


def claimed(table: Table, seat: Seat) -> Result:
    """The result if the others claim the game against this seat."""
    resigned = _resigned(table)
    return _without(table, [seat, *resigned], Ending.RESIGNED if seat in resigned else Ending.CLAIMED)


def claim(table: Table, seat: Seat, origin: Origin) -> None:
    play.end(table, claimed(table, seat), origin, seat, absence(table, seat))


def give_up_seat(table: Table) -> None:
    table.check_not_strict()
    seat = table.player().seat
    if not table.humans(besides=seat):
        raise LastPersonError
    if len(table.history.seat_changes) >= MOST_CHANGES:
        raise SeatChangeLimitError(MOST_CHANGES)
    open_seat(table, seat, Origin.HUMAN)


def open_seat(table: Table, seat: Seat, origin: Origin, change: SeatChange = SeatChange.OPENED) -> None:
    _vacate(table, seat, origin, change)
    _post(table, seat)


def remove(table: Table, seat: Seat, origin: Origin) -> None:
    """Open a seat without a vote. A game that this would leave with no person ends with no result."""
    if table.game.strict:
        forfeits.forfeit(table, [seat], Absence.WITHDRAWN)
    elif table.replayed and any(chair.person for chair in table.chairs if chair.seat != seat):
        open_seat(table, seat, origin)
    else:
        play.end(table, Result(Ending.ABANDONED), origin)


def take(table: Table, seat: Seat) -> None:
    """Seat the caller, or else ask the players whether to."""
    table.check_running()
    if table.own_chair:
        raise AlreadySeatedError(table)
    check_open(table, seat)
    if _is_returning(table, seat):
        _log(table, replace(table.chair(seat), person=table.caller), SeatChange.TAKEN, Origin.HUMAN)
        _post(table, seat)
    elif _needs_a_yes(table):
        table.announce(PostKind.SEAT_ASKED, detail=str(seat))
    else:
        _substitute(table, seat, table.caller, Origin.HUMAN)


def admit(table: Table, seat: Seat, applicant: PlayerId) -> None:
    """The caller lets someone have the seat that they asked for."""
    table.player()
    check_open(table, seat)
    person = table.person(applicant)
    if not person or not person.user or held_by(table, person):
        raise ApplicantGoneError
    _substitute(table, seat, person, Origin.HUMAN)


def give_to_computer(table: Table, seat: Seat, origin: Origin) -> None:
    if table.chair(seat).person:
        _vacate(table, seat, origin, SeatChange.OPENED)
    _substitute(table, seat, None, origin)


def held_by(table: Table, person: Person | None) -> Seat | None:
    """The seat that someone has, or has had, in this game."""
    player = person.id if person else 0
    return next((c.seat for c in table.chairs if any(stint.player == player for stint in table.stints(c.seat))), None)


def left_open(table: Table) -> Chair | None:
    """The seat that the caller has opened, as long as they may take it back."""
    seat = held_by(table, table.caller)
    if seat is None or seat not in open_seats(table):
        return None
    try:
        return table.chair(seat) if _is_returning(table, seat) else None
    except (ResignedError, RemovedError, NotOwnSeatError):
        return None


def _needs_a_yes(table: Table) -> bool:
    """A player who has erased themselves cannot be known again, so any newcomer could be them."""
    players = (table.person(stint.player) for chair in table.chairs for stint in table.stints(chair.seat))
    return bool(table.humans()) and any(person and person.user is None for person in players)


def _is_returning(table: Table, seat: Seat) -> bool:
    """Whether the caller comes back to a seat that they opened. Any other way back is refused."""
    own_seat = held_by(table, table.caller)
    if own_seat is None or table.caller is None:
        return False
    stints = table.stints(own_seat)
    own = next(stint for stint in reversed(stints) if stint.player == table.caller.id)
    if own.left and own.left.body == SeatChange.RESIGNED:
        raise ResignedError
    if own.was_removed:
        raise RemovedError
    if own_seat != seat or own is not stints[-1]:
        raise NotOwnSeatError
    return True


def _resigned(table: Table) -> list[Seat]:
    """The seats that were resigned by whoever began the game in them, and have not been filled since."""
    last = {chair: table.stints(chair.seat)[-1] for chair in table.chairs}
    return [
        chair.seat
        for chair, stint in last.items()
        if stint.left and stint.left.body == SeatChange.RESIGNED and stint.player == chair.starter_id
    ]


def _without(table: Table, seats: Sequence[Seat], reason: Ending) -> Result:
    """These seats lose, and so does a side with nobody left. If that is all of them, there is no result."""
    empty = [seat for side in deserted(table) for seat in table.seating.seats_of(side)]
    result = forfeit(table.state, [*seats, *empty], reason)
    return result if result.winners else Result(Ending.ABANDONED)


def _vacate(table: Table, seat: Seat, origin: Origin, change: SeatChange) -> None:
    """The clock runs on and the excuses stay used, since whoever left may come back."""
    chair, why = table.chair(seat), absence(table, seat) if origin in _BY_THE_OTHERS else None
    if chair.person:
        table.former[chair.person.id] = chair.person
    empty = replace(chair, person=None, computer=None, draft="", plan="", ping_owed=False, shut_out=False)
    _log(table, empty, change, origin, why)


def _substitute(table: Table, seat: Seat, person: Person | None, origin: Origin) -> None:
    """A new player, or else the computer, gets a clock of their own, and meets no vote or plan meant for another."""
    old, level = table.chair(seat), None if person else Level.NORMAL
    _log(table, Chair(seat, person, old.starter_id, old.team, computer=level), level or SeatChange.TAKEN, origin)
    table.votes = set()
    if seat == table.game.to_act:
        play.begin_wait(table)
    _post(table, seat, disc_plans.drop_all(table))


def _log(table: Table, chair: Chair, change: SeatChange | Level, origin: Origin, why: Absence | None = None) -> None:
    """Nobody shakes off a question about an absent player by leaving, or earns the right to ask again."""
    kept = {vote for vote in table.votes if vote.spent or vote.motion in (Motion.OPEN, Motion.CLAIM)}
    table.put(chair)
    table.append(EntryKind.SEAT, chair.seat, change, origin, why, by=chair.person)
    table.votes = kept


def _post(table: Table, seat: Seat, planners: Sequence[Person] = ()) -> None:
    if table.game.status is Status.DORMANT:  # Its channel may hold another game. Resuming posts the change.
        return
    if seat == table.game.to_act:
        play.post_afresh(table, planners)
    else:
        table.post_board(PostKind.PICTURE, planners)
